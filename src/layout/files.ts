// Finds and reads the instruction files of a folder.
import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import {limitPassed} from '../document/limits.js'
import {Refusal} from '../refusal.js'
import {uniqueByPath} from '../runtimes/files.js'
import {folderOf, join, nameOf} from '../workspace/paths.js'
import {
  fileAt,
  filesBelow,
  kindOf,
  listFolder,
  resolve,
  type Fault,
  type FileEntry,
  type Snapshot
} from '../workspace/snapshot.js'

export type RealFile = FileEntry & {path: string}

const faults: Record<Fault, [reason: string, fix: string]> = {
  binary: ['it is a binary file, not text', 'Name a Markdown file.'],
  'utf-16': ['it is saved as UTF-16, which agent clients misread', 'Save it as UTF-8 and run the command again.'],
  encoding: ['it is not valid UTF-8; the encoding may be Windows-1252', 'Save it as UTF-8 and run the command again.'],
  'too-large': [
    'it is larger than 4 MiB, the limit of Claude Code and of skillshift',
    'Cut it into smaller files first.'
  ],
  unreadable: ['it cannot be read, as permission is denied', 'Make it readable and run the command again.']
}

/** Reads a file that is known to exist, and refuses one whose text cannot be trusted. */
export function readInstructions(snapshot: Snapshot, path: string): RealFile {
  const file = fileAt(snapshot, path)
  if (!file) {
    const reason =
      resolve(snapshot, path) === undefined ? 'leads outside the project or in a circle' : 'leads to no file'
    throw new Refusal(
      path,
      `this link ${reason}`,
      'Replace the link with the file, or run skillshift where the file is.'
    )
  }
  if (file.fault) throw new Refusal(path, ...faults[file.fault])
  const limit = limitPassed(file.text)
  if (limit) throw new Refusal(path, `${limit}, which is past the limit`, 'Move that part to a file of its own.')
  return file
}

const programOrData = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|exs?|sh|ya?ml|jsonc?|jsonl|toml|ipynb)$/i

/** Reads a file that the user has named, which must be the text itself and no program around it. */
export function readPrompt(snapshot: Snapshot, path: string): RealFile {
  if (!programOrData.test(path)) return readInstructions(snapshot, path)
  throw new Refusal(
    path,
    'it is source code or data, and cutting it up would break it',
    'Put the prompt in a Markdown file of its own, have the program read that file, and migrate it.'
  )
}

/** Gives the path of a file or link as it is spelled on disk, whatever its case. */
export function findFile(snapshot: Snapshot, path: string): string | undefined {
  const [folder, wanted] = [folderOf(path), nameOf(path)]
  const names = listFolder(snapshot, folder)
  const name = names.includes(wanted) ? wanted : names.find((other) => other.toLowerCase() === wanted.toLowerCase())
  const real = name === undefined ? undefined : join(resolve(snapshot, folder) ?? folder, name)
  return real !== undefined && kindOf(snapshot, real) !== 'folder' ? real : undefined
}

/** Lists the folder's CLAUDE.md and its .claude/CLAUDE.md, as far as it has them. */
export function listClaudeFiles(snapshot: Snapshot, folder: string): string[] {
  return ['CLAUDE.md', '.claude/CLAUDE.md'].flatMap((name) => findFile(snapshot, join(folder, name)) ?? [])
}

/** Finds the paths that git ignores, which are one person's. If it ignores the root too, none is more private than that. */
export function findPrivatePaths(snapshot: Snapshot, root: string, paths: string[]): ReadonlySet<string> {
  const ignored = paths.length > 0 ? snapshot.ignored([root, ...paths]) : new Set<string>()
  return ignored.has(root) ? new Set() : ignored
}

/** Reads the files at these paths, each real file once. */
export function readEach(snapshot: Snapshot, paths: string[]): RealFile[] {
  const files = paths.flatMap((path) => fileAt(snapshot, path) ?? [])
  return uniqueByPath(files)
}

/** Whether a rule file's front matter already keeps it out of most requests. */
export function isScoped(path: string, text: string): boolean {
  const {data} = readFrontMatter(text)
  if (path.endsWith('.mdc')) return String(data.alwaysApply) !== 'true'
  if (path.includes('.windsurf/rules/')) return data.trigger !== 'always_on'
  if (path.endsWith('.instructions.md')) return !/^\*\*(?:\/\*)?$/.test(String(data.applyTo))
  return /(?:^|\/)(?:\.claude\/rules|\.clinerules)\//.test(path) && 'paths' in data
}

export function listAlwaysOnRuleFiles(snapshot: Snapshot, folder: string): string[] {
  return filesBelow(snapshot, folder).filter(
    (path) => /\.mdc?$/.test(path) && !isScoped(path, fileAt(snapshot, path)?.text ?? '')
  )
}

const otherClientNames = [
  '.cursorrules',
  '.github/copilot-instructions.md',
  'GEMINI.md',
  '.windsurfrules',
  '.clinerules',
  'CONVENTIONS.md'
]

/** Lists the always-on files of clients other than Claude Code and Codex. */
export function listOtherClientFiles(snapshot: Snapshot, folder: string): string[] {
  const listIn = (dir: string): string[] => listAlwaysOnRuleFiles(snapshot, join(folder, dir))
  return [
    ...otherClientNames.flatMap((name) => findFile(snapshot, join(folder, name)) ?? []),
    ...listIn('.cursor/rules').filter((path) => path.endsWith('.mdc')),
    ...listIn('.github/instructions').filter((path) => path.endsWith('.instructions.md')),
    ...listIn('.windsurf/rules'),
    ...listIn('.clinerules').filter((path) => nameOf(folderOf(path)) === '.clinerules')
  ]
}

/** Whether people or programs read a file too. skillshift never cuts up such a file. */
export function servesOthers(pathInPackage: string): boolean {
  if (/(?:^|\/)SKILL\.md$|^\.\w+\/(?:skills|commands|agents)\//i.test(pathInPackage)) return true
  if (/^\.(?:claude|agents|ai|cursor)\//.test(pathInPackage)) return !/\.(?:mdc?|txt)$/i.test(pathInPackage)
  return /^\.\.\/|\/(?:claude|agents)\.md$|(?:^|\/)(?:docs?|documentation|wiki|node_modules)\/|(?:^|\/)(?:readme|contributing|changelog|license|security|code_of_conduct|architecture|development)[^/]*$|(?<!\.mdc?|\.txt|rules)$/i.test(
    pathInPackage
  )
}

/** Whether a text has most of the author's lines of another. */
export function isCopy(text: string, original: string): boolean {
  const own = new Set(normalize(text).split('\n'))
  const lines = normalize(original)
    .replace(/<!-- skillshift:(\w+) -->.*?<!-- \/skillshift:\1 -->/gs, '')
    .split('\n')
    .filter((line) => /\p{L}/u.test(line) && !line.startsWith('alwaysApply'))
  return lines.filter((line) => own.has(line)).length > lines.length / 2
}
