import {indexMarker, toolMarker} from '../document/index-lines.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {folderOf, join, nameOf, packageOf} from '../workspace/paths.js'
import {fileAt, kindAt, resolve, type Snapshot} from '../workspace/snapshot.js'
import {findMainRoot, type BridgeStyle, type MainRoot} from './bridge.js'
import {
  findFile,
  isCopy,
  isScoped,
  listOtherClientFiles,
  readInstructions,
  readPrompt,
  listAlwaysOnRuleFiles,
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

type Roots = Pick<Layout, 'kind' | 'roots' | 'notes'> &
  Partial<Pick<Layout, 'companions' | 'bridge' | 'link' | 'why' | 'secondRoot'>>

/** Where the file of the skill with this name is, from the package's folder, and what the index calls it. */
export function locateSkill(
  {kind, skillsDir, prefix, isForApi}: Layout,
  name: string
): {path: string; indexPath: string} {
  const path = `${skillsDir}/${name}${kind === 'skill' ? '.md' : '/SKILL.md'}`
  return {path, indexPath: isForApi ? name : prefix + path}
}

function singleFile(snapshot: Snapshot, path: string, folder: string): Roots {
  const file = readPrompt(snapshot, path)
  if (isScoped(path, file.text))
    return {
      kind: 'project',
      roots: [],
      notes: [{file: path, message: 'Its front matter already scopes it, so it stays as it is.'}]
    }
  const known = [
    ...listOtherClientFiles(snapshot, folder),
    ...listAlwaysOnRuleFiles(snapshot, join(folder, '.claude/rules'))
  ]
  return {kind: known.includes(path) ? 'project' : 'prompt', roots: [file.path], notes: []}
}

function leftOutNotes(snapshot: Snapshot, others: string[], main: MainRoot): Note[] {
  const {claude, agents} = main.bridge ?? {}
  const text = (claude ?? agents ?? fileAt(snapshot, main.root))?.text ?? ''
  return others.flatMap((path) => {
    const file = fileAt(snapshot, path)
    if (file?.path !== path || path === main.root || file.text.includes(indexMarker)) return []
    const what = isCopy(file.text, text)
      ? 'This is a copy of the root, and is left as it is. Another client sends it'
      : 'Another client sends this'
    const message = `${what} with every request. \`skillshift migrate --unify\` merges it into the root.`
    return isCopy(file.text, text) || file.text.length >= worthMentioning ? [{file: path, message}] : []
  })
}

function projectRoots(snapshot: Snapshot, folder: string, named: string | undefined, style?: BridgeStyle): Roots {
  const main = findMainRoot(snapshot, folder, named, style)
  const rules = listAlwaysOnRuleFiles(snapshot, join(folder, '.claude/rules')).filter(
    (path) => resolve(snapshot, path) !== undefined
  )
  const others = listOtherClientFiles(snapshot, folder)
  if (main) {
    const own = ['CLAUDE.md', '.claude/CLAUDE.md'].flatMap((name) => findFile(snapshot, join(folder, name)) ?? [])
    const {bridge, link, why, root, secondRoot} = main
    const notes = [...main.notes, ...leftOutNotes(snapshot, others, main)]
    return {
      kind: 'project',
      bridge,
      link,
      why,
      secondRoot,
      roots: secondRoot ? [root, secondRoot] : [root],
      companions: [...own, ...rules],
      notes
    }
  }
  const files = [
    ...new Map(
      [...others, ...rules].map((path) => readInstructions(snapshot, path)).map((file) => [file.path, file])
    ).values()
  ]
  if (files.length === 0) {
    const fix = 'Name the folder that has one, or a Markdown prompt file; `--recursive` searches subfolders.'
    throw new Refusal(named ?? (folder || '.'), 'there is no CLAUDE.md, AGENTS.md or other instruction file here', fix)
  }
  const originalOf = (file: RealFile): RealFile | undefined =>
    files.slice(0, files.indexOf(file)).find(({text}) => isCopy(file.text, text))
  const notes = files.filter(originalOf).map((file) => ({
    file: file.path,
    message: `This is a copy of ${originalOf(file)?.path}, and is left as it is. \`skillshift migrate --unify\` makes them one.`
  }))
  return {kind: 'project', roots: files.filter((file) => !originalOf(file)).map(({path}) => path), notes}
}

/** `target` is a folder or a file. */
export function findLayout(snapshot: Snapshot, target: string, options: LayoutOptions = {}): Layout {
  const isFolder = kindAt(snapshot, target) === 'folder'
  const layoutOf = (folder: string, found: Roots, chosen: StoreOptions = options, prefix: string = ''): Layout => {
    const paths = [...found.roots, ...(found.companions ?? [])]
    return {folder, companions: [], prefix, ...found, ...findStore(snapshot, folder, paths, chosen)}
  }
  const alone = (kind: Layout['kind'], path: string): Roots => ({
    kind,
    roots: [readPrompt(snapshot, path).path],
    notes: []
  })
  if (snapshot.personalPath)
    return layoutOf('', alone('personal', 'CLAUDE.md'), {skillsDir: 'skills'}, `${snapshot.personalPath}/`)
  const skill = isFolder ? join(target, 'SKILL.md') : target
  const hasRoot = isFolder && ['CLAUDE.md', 'AGENTS.md'].some((name) => findFile(snapshot, join(target, name)))
  if (nameOf(skill) === 'SKILL.md' && kindAt(snapshot, skill) && !hasRoot) {
    const found = alone('skill', skill)
    return layoutOf(folderOf(found.roots[0] ?? ''), found, {skillsDir: 'references'})
  }
  if (/\.local\.md$/i.test(target) && !isFolder)
    throw new Refusal(
      target,
      'it is private, and skills are shared files',
      'Move what the team should have into CLAUDE.md first.'
    )
  const folder = isFolder ? target : packageOf(target)
  if (options.for === 'api' && isFolder)
    throw new Refusal(target || '.', '--for api takes a prompt file, and this is a folder', 'Name the file.')
  if (options.for === 'api' || (!isFolder && toolMarker.test(fileAt(snapshot, target)?.text ?? '')))
    return layoutOf(folder, alone('prompt', target))
  const isMain = isFolder || /^(?:claude|agents)\.md$/i.test(nameOf(target))
  return layoutOf(
    folder,
    isMain
      ? projectRoots(snapshot, folder, isFolder ? undefined : target, options.bridge)
      : singleFile(snapshot, target, folder)
  )
}
