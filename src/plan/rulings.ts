import type {Ruling} from '../classify/classify.js'
import {plainTitle} from '../classify/headings.js'
import type {Section} from '../document/sections.js'
import type {Options} from './plan.js'

/** `*` matches any run of characters, slashes too: a heading is not a path. */
function matches(glob: string, text: string): boolean {
  const [first = '', ...parts] = glob.toLowerCase().split('*')
  const last = parts.pop()
  if (last === undefined) return text === first
  let at = text.startsWith(first) ? first.length : -1
  for (const part of parts) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length
  return at >= 0 && text.slice(at).endsWith(last)
}

/** What the keep and move patterns say of a section. Keep wins. */
export function patternRuling({path}: Section, options: Options): Ruling | undefined {
  const forms = [path, path.map(plainTitle)].flatMap((titles) =>
    titles.map((_, at) => titles.slice(at).join(' > ').toLowerCase())
  )
  for (const decision of ['keep', 'move'] as const) {
    const glob = options[decision]?.find((pattern) => forms.some((form) => matches(pattern, form)))
    if (glob) return {decision, reason: `matches the ${decision} pattern "${glob}"`}
  }
  return undefined
}
