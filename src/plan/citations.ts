// A migration changes no file but the instructions, so a line elsewhere that cites a section would go stale if it moved.
import type {Section} from '../document/sections.js'
import {shortTitle, listWords} from '../document/titles.js'
import {findReaders, type Mention} from '../layout/mentions.js'
import type {Package, Source} from '../layout/sources.js'
import {folderOf} from '../workspace/paths.js'
import {aboutProject, fileAt, type Snapshot} from '../workspace/snapshot.js'

type Place = Pick<Mention, 'file' | 'line'>
export type Citations = Map<Section, Place>

/** The lines in which the instructions of a folder speak of the root's. */
function findMentionsOfRoot(snapshot: Snapshot): Place[] {
  return snapshot
    .files()
    .filter((file) => /\/(?:CLAUDE|AGENTS)\.md$/.test(file))
    .flatMap((file) =>
      (fileAt(snapshot, file)?.text.split('\n') ?? []).flatMap((text, at) =>
        /\broot\b|\.\.\/(?:CLAUDE|AGENTS)\.md/i.test(text) ? {file, line: at + 1} : []
      )
    )
}

/** A title of one word is cited only as it is written or as an anchor, since it may be an everyday word. */
function cites(text: string, title: string): boolean {
  const words = listWords(title)
  if (words.length > 1) return ` ${listWords(text).join(' ')} `.includes(` ${words.join(' ')} `)
  return title.length > 3 && (text.includes(`#${words[0]}`) || text.split(/[^\p{L}\p{N}]+/u).includes(title))
}

/** Plans and notes speak of the instructions in passing, so there only an anchor or a quoted title is a citation. */
function takeCitingWords(file: string, text: string): string {
  const isNote = /\.mdx?$/.test(file) && !/(?:^|\/)\.\w+\/|\/(?:CLAUDE|AGENTS)\.md$/.test(file)
  return isNote ? (text.match(/#[\w-]+|§[^.,;)]+|["“][^"”]+["”]/g) ?? []).join(' ') : text
}

/** For each section that another file cites beside the name of its source, the first such place. */
export function findCitations({afterUpkeep, sources}: Package, {name, document}: Source): Citations {
  const below = folderOf(name) === '' ? aboutProject(afterUpkeep, findMentionsOfRoot) : []
  const places = [...findReaders(afterUpkeep, name), ...below]
    .filter(({file}) => !sources.some((source) => source.name === file))
    .map(({file, line}) => {
      const lines = fileAt(afterUpkeep, file)?.text.split('\n', line + 1) ?? []
      const text = lines.slice(line - 1).join(' ')
      return {file, line, text: takeCitingWords(file, text.slice(0, 600))}
    })
  return new Map(
    document.sections.flatMap((section) => {
      const place = places.find(({text}) => cites(text, shortTitle(section.title)))
      return place ? [[section, place] as const] : []
    })
  )
}
