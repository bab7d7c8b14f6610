import {groupBy} from '../collections.js'
import {chainOf, folderOf, join, nameOf, packageOf} from '../workspace/paths.js'
import {aboutProject, fileAt, kindOf, type Snapshot} from '../workspace/snapshot.js'

/** A line of another file that names an instruction file, or all of them by a glob. That file may read it, cite it, lint it or protect it. */
export interface Mention {
  file: string
  line: number
  target: string
}

const names = ['CLAUDE.md', 'AGENTS.md']
const pathToName = /(?<![\w/.~-])([\w./-]{0,200}\/)?(CLAUDE|AGENTS)\\?\.md\b/g
/** A skill's note of where it came from is our own. */
const isMention = /^(?! +skillshift: ).*(?:CLAUDE|AGENTS)/
/** Instruction files speak of each other, and these others of the past. */
const isNoReader = /^(?:(?:claude|agents|gemini)(?:\.local)?\.md|change(?:log|s)\b.*|history\b.*)$/i

/** A path counts from its file or from the root, and a bare name means the nearest such file. */
function targetOf(snapshot: Snapshot, file: string, folder: string, name: string): string | undefined {
  const starts = chainOf(folderOf(file)).toReversed()
  const paths = [
    ...starts.map((start) => join(start, folder, name)),
    ...(/^[./]*$/.test(folder) ? starts.map((start) => join(start, name)) : [])
  ]
  return paths.find((path) => !path.startsWith('..') && kindOf(snapshot, path))
}

function allMentions(snapshot: Snapshot): Map<string, Mention[]> {
  const files = (snapshot.filesWith?.(names) ?? snapshot.files()).filter((file) => !isNoReader.test(nameOf(file)))
  const mentions = files.flatMap((file) =>
    (kindOf(snapshot, file) === 'file' ? (fileAt(snapshot, file)?.text ?? '') : '').split('\n').flatMap((text, at) =>
      [...(isMention.test(text) ? text.matchAll(pathToName) : [])].flatMap(({1: folder = '', 2: name, index}) => {
        const isGlob = folder === '/' && text[index - 1] === '*'
        const targets = isGlob
          ? snapshot.files().filter((path) => nameOf(path) === `${name}.md`)
          : [targetOf(snapshot, file, folder.replace(/^\//, ''), `${name}.md`) ?? []].flat()
        return targets.map((target) => ({file, line: at + 1, target}))
      })
    )
  )
  return groupBy(mentions, ({target}) => target)
}

export function findMentions(snapshot: Snapshot, path: string): Mention[] {
  return aboutProject(snapshot, allMentions).get(path) ?? []
}

/** For each folder, an instruction file of a package below it. */
function filesBelow(snapshot: Snapshot): Map<string, string> {
  const files = snapshot.files().filter((path) => names.includes(nameOf(path)))
  return new Map(
    files.toReversed().flatMap((path) =>
      chainOf(packageOf(path))
        .slice(0, -1)
        .map((folder) => [folder, path] as const)
    )
  )
}

export function findInstructionsBelow(snapshot: Snapshot, folder: string): string | undefined {
  return aboutProject(snapshot, filesBelow).get(folder)
}
