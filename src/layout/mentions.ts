// Finds the lines of a project that name one of its instruction files.
import {groupBy} from '../collections.js'
import {splitTarget} from '../document/links.js'
import {listFoldersDownTo, folderOf, join, nameOf} from '../workspace/paths.js'
import {aboutProject, fileAt, kindOf, type Snapshot} from '../workspace/snapshot.js'

/** A line that names a file by its path, or all files of that name by a glob. */
export interface Mention {
  file: string
  line: number
  target: string
  /** What follows the `#`, in a link to a heading. */
  anchor?: string
}

const usualNames = ['CLAUDE.md', 'AGENTS.md']
/** Instruction files speak of each other, and these others of the past. */
const noReader = /^(?:(?:claude|agents|gemini)(?:\.local)?\.md|change(?:log|s)\b.*|history\b.*)$/i

/** A path counts from its file or from a folder above, and a bare name means the nearest such file. */
function findTargets(snapshot: Snapshot, file: string, folder: string, name: string): string[] {
  if (folder.endsWith('*/')) return snapshot.files().filter((path) => nameOf(path) === name)
  const starts = listFoldersDownTo(folderOf(file)).toReversed()
  const paths = [
    ...starts.map((start) => join(start, folder.replace(/^\//, ''), name)),
    ...(/^[./]*$/.test(folder) ? starts.map((start) => join(start, name)) : [])
  ]
  return paths.filter((path) => !path.startsWith('..') && kindOf(snapshot, path)).slice(0, 1)
}

function searchForNames(snapshot: Snapshot, names: string[]): Map<string, Mention[]> {
  // A program may write the name in a pattern of its own, with a backslash before the dot.
  const choice = names.map((name) => name.replace(/[^\w.]/g, '\\$&').replaceAll('.', '\\\\?\\.')).join('|')
  // The groups are a folder or the end of a glob, the name, and an anchor.
  const pattern = new RegExp(`(\\*/|(?<![\\w/.~-])(?:[\\w./-]{0,200}/)?)(${choice})\\b(#[^\\s()<>"'\`.,]+)?`, 'g')
  const isAnywhere = new RegExp(choice)
  const mentions = (snapshot.filesWith?.(names) ?? snapshot.files()).flatMap((file) => {
    const text = kindOf(snapshot, file) === 'file' ? (fileAt(snapshot, file)?.text ?? '') : ''
    return text.split('\n').flatMap((line, at) => {
      // A skill's note of where it came from is our own.
      const found = isAnywhere.test(line) && !/^ +skillshift: /.test(line) ? [...line.matchAll(pattern)] : []
      return found.flatMap(([, folder = '', name = '', hash]) =>
        findTargets(snapshot, file, folder, name.replaceAll('\\', '')).map((target) => ({
          file,
          line: at + 1,
          target,
          anchor: hash && splitTarget(hash).anchor
        }))
      )
    })
  })
  return groupBy(mentions, ({target}) => target)
}

/** A search of the project is slow, so each is made once, and one serves both of the usual names. */
function startSearches(disk: Snapshot): (name: string) => Map<string, Mention[]> {
  const search = (name: string): Map<string, Mention[]> => searchForNames(disk, name ? [name] : usualNames)
  return (name) => disk.cache.get(search, usualNames.includes(name) ? '' : name)
}

export function findMentions(snapshot: Snapshot, path: string): Mention[] {
  return aboutProject(snapshot, startSearches)(nameOf(path)).get(path) ?? []
}

/** Keeps the mentions in files that may read, cite, lint or protect the file that they name. */
export function findReaders(snapshot: Snapshot, path: string): Mention[] {
  return findMentions(snapshot, path).filter(({file}) => !noReader.test(nameOf(file)))
}

/** Reads the line of a mention and the next one, since its sentence may go on there. */
export function readMentionText(snapshot: Snapshot, {file, line}: Pick<Mention, 'file' | 'line'>): string {
  const lines = fileAt(snapshot, file)?.text.split('\n', line + 1) ?? []
  return lines.slice(line - 1).join(' ')
}
