import type {InlineCode} from 'mdast'
import {findGeneratedBlocks, type Document} from './document.js'
import type {Fragment} from './fragments.js'

export const indexMarker = '<!-- skillshift:index -->'
/** In the index of a bot that has a tool in place of files. It names the skills folder, from the prompt's own. */
export const toolMarker = /<!-- skillshift:tool (\S+)( templates)? -->/
/** In the index of a root that was migrated with `--no-scripts`, so that later runs make none either. */
export const noScriptsMarker = '<!-- skillshift:no-scripts -->'
/** In an index: the skills that were there before it, and that their author had not listed. */
export const unlistedPattern = /<!-- skillshift:unlisted (?:.*: )?(.*) -->/
/** What an index line can lead to. Other code in one, such as `process.env`, is no path. */
export const pageName = /\.(?:mdx?|txt)$/i
export const toolName = 'read_skill'

export const mendIndexMarkers = `Put ${indexMarker} above it and <!-- /skillshift:index --> below it.`

/** Whether an index has lost one of its two markers. */
export function hasBrokenIndex(text: string): boolean {
  const count = (marker: RegExp): number => text.match(marker)?.length ?? 0
  return count(/^\uFEFF?<!-- skillshift:index -->/gm) !== count(/^<!-- \/skillshift:index -->/gm)
}

export interface IndexLine {
  fragment: Fragment
  /** Its last piece of code: a path or, for a bot, a skill's name. */
  code: InlineCode
}

export function findIndexLines(document: Document): IndexLine[] {
  const blocks = new Set(findGeneratedBlocks(document, 'index'))
  return document.fragments.flatMap((fragment) => {
    const [paragraph] = blocks.has(fragment.block) && fragment.node.type === 'listItem' ? fragment.node.children : []
    const codes = paragraph?.type === 'paragraph' ? paragraph.children.filter((node) => node.type === 'inlineCode') : []
    const code = codes.findLast(({value}) => value.endsWith('/SKILL.md')) ?? codes.at(-1)
    return code ? [{fragment, code}] : []
  })
}
