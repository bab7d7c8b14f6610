import {mistyped} from '../nearest.js'
import type {Block} from './blocks.js'
import {getLine, walk} from './markdown.js'

const known =
  /^(?:skillshift:\s*(?:keep|move)|\/?skillshift:(?:index|rules|guardrails|canary)|skillshift:(?:tool|stays|unlisted|moved) .+|skillshift:no-scripts|skillshift:\s*ignore(?:-file)?(?:\s.*)?)$/is

/** A comment that is meant for skillshift, and that it does not understand. */
export function findMistypedMarker({node, text, quoted}: Block): {comment: string; line: number} | undefined {
  let found: {comment: string; line: number} | undefined
  if (quoted || !text.includes('<!--')) return undefined
  walk(node, (inner) => {
    const [comment, said = '', word = ''] =
      (inner.type === 'html' && /<!--\s*(\/?([\w-]+)[^>]{0,40}?)\s*-->/.exec(inner.value)) || []
    const isOurs = mistyped(word, ['skillshift']) && (/^\/?[\w-]+\s*:/.test(said) || said.split(/\s+/).length < 3)
    if (comment && isOurs && !known.test(said)) found ??= {comment, line: getLine(inner)}
  })
  return found
}
