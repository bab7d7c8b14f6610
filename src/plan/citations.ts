// A migration changes no file but the instructions, so a line elsewhere that cites a section would go stale if it moved.
import type {Section} from '../document/sections.js'
import {shortTitle, listWords} from '../document/titles.js'
import {findReaders, readMentionText, type Mention} from '../layout/mentions.js'
import type {Package, Source} from '../layout/sources.js'
import {folderOf} from '../workspace/paths.js'
import {aboutProject, fileAt, type Snapshot} from '../workspace/snapshot.js'

type Place = Pick<Mention, 'file' | 'line'>
export type Citations = Map<Section, Place>

const linesRead = 15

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
function makeCitationTest(text: string): (title: string, words: string[]) => boolean {
  const [lowered, asWritten] = [` ${listWords(text).join(' ')} `, text.split(/[^\p{L}\p{N}]+/u)]
  return (title, words) =>
    words.length > 1
      ? lowered.includes(` ${words.join(' ')} `)
      : title.length > 3 && (text.includes(`#${words[0]}`) || asWritten.includes(title))
}

/** Plans and notes speak of the instructions in passing, so there only an anchor or a quoted title is a citation. */
function takeCitingWords(file: string, text: string): string {
  const isNote = /\.mdx?$/.test(file) && !/(?:^|\/)\.\w+\/|\/(?:CLAUDE|AGENTS)\.md$/.test(file)
  return isNote ? (text.match(/#[\w-]+|§[^.,;)]+|["“][^"”]+["”]/g) ?? []).join(' ') : text
}

/** A program that opens the file by its name may look for these words in it: the strings in the lines that follow. */
function listSoughtWords(snapshot: Snapshot, {file, line}: Place): string[] {
  const lines = /\.mdx?$/.test(file) ? [] : (fileAt(snapshot, file)?.text.split('\n', line + linesRead) ?? [])
  const isOpened = /["'/]\w+\.md["']|\bgrep\b/.test(lines[line - 1] ?? '')
  const strings = isOpened ? lines.slice(line - 1).flatMap((text) => text.match(/"[^"]*"|'[^']*'/g) ?? []) : []
  // One plain word is as likely to be a key or an encoding.
  return strings.map((text) => text.slice(1, -1)).filter((text) => text.length > 7 && !/^[a-z-]+$|^\w+\.md$/.test(text))
}

/** For each section that another file cites beside the name of its source or looks for, the first such place. */
export function findCitations({afterUpkeep, sources}: Package, {name, document}: Source): Citations {
  const below = folderOf(name) === '' ? aboutProject(afterUpkeep, findMentionsOfRoot) : []
  const places = [...findReaders(afterUpkeep, name), ...below]
    .filter(({file}) => !sources.some((source) => source.name === file))
    .map((place) => {
      const text = takeCitingWords(place.file, readMentionText(afterUpkeep, place).slice(0, 600))
      return {
        file: place.file,
        line: place.line,
        cites: makeCitationTest(text),
        sought: listSoughtWords(afterUpkeep, place)
      }
    })
  return new Map(
    document.sections.flatMap((section) => {
      const title = shortTitle(section.title)
      const words = listWords(title)
      const has = (text: string): boolean => section.blocks.some((block) => block.text.includes(text))
      const place = places.find(({cites, sought}) => cites(title, words) || sought.some(has))
      return place ? [[section, place] as const] : []
    })
  )
}
