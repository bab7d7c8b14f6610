import {indexMarker, toolMarker} from '../document/index-lines.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {runtimes} from '../runtimes/runtimes.js'
import {folderOf, isWithin, join, nameOf, findPackageFolder} from '../workspace/paths.js'
import {fileAt, kindAt, resolve, type Snapshot} from '../workspace/snapshot.js'
import {findMainRoot, type BridgeStyle, type MainRoot} from './bridge.js'
import {
  findFile,
  isCopy,
  isScoped,
  listAlwaysOnRuleFiles,
  listClaudeFiles,
  listOtherClientFiles,
  readEach,
  readInstructions,
  readPrompt,
  type RealFile
} from './files.js'
import {findStore, type Store, type StoreOptions} from './store.js'

/** In characters: another client's file that is shorter is not worth a word. */
const worthMentioning = 2000

/** Where a package keeps its always-on text, and where its skills go. */
export interface Layout extends Pick<MainRoot, 'bridge' | 'link' | 'why' | 'secondRoot'>, Store {
  /**
   * A `prompt` is a file that no known client loads by itself. `personal` is the user's own CLAUDE.md. The root of a
   * `skill` is its SKILL.md, and what leaves it goes to its references/.
   */
  kind: 'project' | 'prompt' | 'personal' | 'skill'
  folder: string
  /** The real paths of the files to migrate, once the bridge stands. The first is the root. */
  roots: string[]
  /** Files that Claude Code loads beside the root, and whose index lines go into the root. */
  companions: string[]
  /** What stands in front of each path in the index. */
  prefix: string
  notes: Note[]
}

export interface LayoutOptions extends StoreOptions {
  bridge?: BridgeStyle
}

type Roots = Pick<Layout, 'kind' | 'roots'> & Partial<Omit<Layout, keyof Store>>

/** Gives the path of a skill's file from the package's folder, and what the index calls it. */
export function locateSkill(
  {kind, skillsDir, prefix, isForApi}: Layout,
  name: string
): {path: string; indexPath: string} {
  const path = `${skillsDir}/${name}${kind === 'skill' ? '.md' : '/SKILL.md'}`
  return {path, indexPath: isForApi ? name : prefix + path}
}

function findFileRoots(snapshot: Snapshot, path: string, folder: string): Roots {
  const file = readPrompt(snapshot, path)
  const message = 'Its front matter already scopes it, so it stays as it is.'
  if (isScoped(path, file.text)) return {kind: 'project', roots: [], notes: [{file: path, message}]}
  const known = [
    ...listOtherClientFiles(snapshot, folder),
    ...listAlwaysOnRuleFiles(snapshot, join(folder, '.claude/rules'))
  ]
  return {kind: known.includes(path) ? 'project' : 'prompt', roots: [file.path]}
}

function describeLeftOut(snapshot: Snapshot, folder: string, others: string[], main: MainRoot): Note[] {
  const {claude, agents} = main.bridge ?? {}
  const text = (claude ?? agents ?? fileAt(snapshot, main.root))?.text ?? ''
  return others.flatMap((path) => {
    const file = fileAt(snapshot, path)
    if (file?.path !== path || path === main.root || file.text.includes(indexMarker)) return []
    const client = runtimes.find(({signs}) => signs.some((sign) => isWithin(join(folder, sign), path)))
    // Only CONVENTIONS.md is no client's sign.
    const sends = client ? `${client.name} sends` : 'Aider can be set to send'
    const what = isCopy(file.text, text)
      ? `This is a copy of the root, and is left as it is. ${sends} it`
      : `${sends} this`
    const message = `${what} with every request. \`skillshift migrate --unify\` merges it into the root.`
    return isCopy(file.text, text) || file.text.length >= worthMentioning ? [{file: path, message}] : []
  })
}

function findProjectRoots(snapshot: Snapshot, folder: string, named: string | undefined, style?: BridgeStyle): Roots {
  const main = findMainRoot(snapshot, folder, named, style)
  const ruleFiles = listAlwaysOnRuleFiles(snapshot, join(folder, '.claude/rules')).filter(
    (path) => resolve(snapshot, path) !== undefined
  )
  const others = listOtherClientFiles(snapshot, folder)
  if (main) {
    const {root, ...rest} = main
    return {
      ...rest,
      kind: 'project',
      roots: main.secondRoot ? [root, main.secondRoot] : [root],
      companions: [...listClaudeFiles(snapshot, folder), ...ruleFiles],
      notes: [...(main.notes ?? []), ...describeLeftOut(snapshot, folder, others, main)]
    }
  }
  const files = readEach(
    snapshot,
    [...others, ...ruleFiles].map((path) => readInstructions(snapshot, path).path)
  )
  if (files.length === 0) {
    const fix = 'Name the folder that has one, or a Markdown prompt file; `--recursive` searches subfolders.'
    throw new Refusal(named ?? (folder || '.'), 'there is no CLAUDE.md, AGENTS.md or other instruction file here', fix)
  }
  const findOriginal = (file: RealFile): RealFile | undefined =>
    files.slice(0, files.indexOf(file)).find(({text}) => isCopy(file.text, text))
  const notes = files.filter(findOriginal).map((file) => ({
    file: file.path,
    message: `This is a copy of ${findOriginal(file)?.path}, and is left as it is. \`skillshift migrate --unify\` makes them one.`
  }))
  return {kind: 'project', roots: files.filter((file) => !findOriginal(file)).map(({path}) => path), notes}
}

/** Finds the layout of a folder or of one file. */
export function findLayout(snapshot: Snapshot, target: string, options: LayoutOptions = {}): Layout {
  const isFolder = kindAt(snapshot, target) === 'folder'
  const completeLayout = (
    folder: string,
    found: Roots,
    chosen: StoreOptions = options,
    prefix: string = ''
  ): Layout => {
    const paths = [...found.roots, ...(found.companions ?? [])]
    return {folder, companions: [], notes: [], prefix, ...found, ...findStore(snapshot, folder, paths, chosen)}
  }
  const makeLoneRoot = (kind: Layout['kind'], path: string): Roots => ({kind, roots: [readPrompt(snapshot, path).path]})
  if (snapshot.personalPath)
    return completeLayout('', makeLoneRoot('personal', 'CLAUDE.md'), {skillsDir: 'skills'}, `${snapshot.personalPath}/`)
  const skill = isFolder ? join(target, 'SKILL.md') : target
  const hasRoot = isFolder && ['CLAUDE.md', 'AGENTS.md'].some((name) => findFile(snapshot, join(target, name)))
  if (nameOf(skill) === 'SKILL.md' && kindAt(snapshot, skill) && !hasRoot) {
    const found = makeLoneRoot('skill', skill)
    return completeLayout(folderOf(found.roots[0] ?? ''), found, {skillsDir: 'references'})
  }
  if (/\.local\.md$/i.test(target) && !isFolder)
    throw new Refusal(
      target,
      'it is private, and skills are shared files',
      'Move what the team should have into CLAUDE.md first.'
    )
  const folder = isFolder ? target : findPackageFolder(target)
  if (options.for === 'api' && isFolder)
    throw new Refusal(target || '.', '--for api takes a prompt file, and this is a folder', 'Name the file.')
  if (options.for === 'api' || (!isFolder && toolMarker.test(fileAt(snapshot, target)?.text ?? '')))
    return completeLayout(folder, makeLoneRoot('prompt', target))
  if (!isFolder && !/^(?:claude|agents)\.md$/i.test(nameOf(target)))
    return completeLayout(folder, findFileRoots(snapshot, target, folder))
  return completeLayout(folder, findProjectRoots(snapshot, folder, isFolder ? undefined : target, options.bridge))
}
