// Finds the skill or scoped rule that is to be restored, and the other files that its going affects.
import {licenceSuffix} from '../../transforms/licence.js'
import {unique} from '../collections.js'
import {readFrontMatter} from '../document/front-matter.js'
import {makeTextKey} from '../document/gist.js'
import {addEdits, type Draft} from '../edits/draft.js'
import {drop} from '../edits/edits.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {isScoped, readEach, type RealFile} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import {readIndexText} from '../layout/store.js'
import {nearest} from '../nearest.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {followImports} from '../runtimes/imports.js'
import {requestsFile} from '../runtimes/requests.js'
import {runtimes} from '../runtimes/runtimes.js'
import {readSkillsBelow} from '../runtimes/skills.js'
import {folderOf, isWithin, join, nameOf} from '../workspace/paths.js'
import {fileAt, filesBelow, kindOf, resolve, type Snapshot} from '../workspace/snapshot.js'

export interface MovedText {
  name: string
  description: string
  /** The real path of the file that has the text. */
  path: string
  /** A skill's folder. A scoped rule has none. */
  folder?: string
}

/** Whether an index line or a pointer with this target leads to the text. */
export function leadsTo(target: string, {name, folder}: MovedText): boolean {
  return target.split('/').includes(folder ? name : `${name}.md`)
}

/** Lists the scoped rules that an index names. One that someone wrote has only its `paths` to limit it, and is not restored. */
function listScopedRules(snapshot: Snapshot, {folder, roots, companions}: Layout): MovedText[] {
  const index = followImports(snapshot, [...roots, ...companions])
    .map(({text}) => readIndexText(text))
    .join()
  return [...index.matchAll(/`(\.claude\/rules\/([\w-]+)\.md)`/g)].flatMap(([, path = '', name = '']) => {
    const file = fileAt(snapshot, join(folder, path))
    return file && isScoped(path, file.text) ? [{name, description: '', path: file.path}] : []
  })
}

export function findMovedText(snapshot: Snapshot, layout: Layout, name: string): MovedText {
  const skills = readSkillsBelow(snapshot, layout.store).map((skill) => ({...skill, folder: folderOf(skill.path)}))
  const all = [...skills, ...listScopedRules(snapshot, layout)]
  const found = all.find((other) => other.name === name)
  if (found) return found
  const meant = nearest(
    name,
    all.map((other) => other.name)
  )
  const fix = meant ? `Did you mean "${meant}"?` : 'Name the folder of its package after it.'
  throw new Refusal(join(layout.store, name), 'there is no such skill', fix)
}

const locateCursorCopy = ({folder}: Layout, path: string): string => join(folder, `.cursor/rules/${nameOf(path)}c`)

/** Cursor's copy of a scoped rule goes too, unless one of the two has been edited since. */
export function dropCursorCopy(draft: Draft, layout: Layout, ruleFile: ParsedFile): Draft {
  const path = locateCursorCopy(layout, ruleFile.path)
  const found = fileAt(draft.after, path)
  if (found?.path !== path || found.fault) return draft
  const copy = parseFile(draft.after, found, true)
  const makeKey = ({document, path: own}: ParsedFile): string =>
    document.fragments
      .slice(1)
      .map((one) => makeTextKey(one, own))
      .join('\n\n')
  if (makeKey(copy) !== makeKey(ruleFile)) return draft
  const {fragments} = copy.document
  const drops = [...drop('file-head', copy, fragments.slice(0, 1)), ...drop('repeat', copy, fragments.slice(1))]
  return addEdits(draft, {pages: [], drops, deleted: [path]})
}

/** Finds the files that may link into the text. They are written again, so that those links follow it. */
export function findLinkingFiles(
  snapshot: Snapshot,
  layout: Layout,
  moved: Pick<MovedText, 'path' | 'folder'>
): ParsedFile[] {
  const own = moved.folder ?? moved.path
  const alwaysOn = followImports(snapshot, [...layout.roots, ...layout.companions]).map(({path}) => path)
  const folders = [layout.store, join(layout.folder, '.claude/rules'), join(layout.folder, '.cursor/rules')]
  const paths = [...folders.flatMap((folder) => filesBelow(snapshot, folder)), ...alwaysOn]
  return readEach(
    snapshot,
    paths.filter((path) => /\.mdc?$/.test(path))
  )
    .filter(
      ({path, text, fault}) =>
        !fault && !isWithin(own, path) && text.includes(moved.folder ? `/${nameOf(own)}/` : nameOf(own))
    )
    .map((file) => parseFile(snapshot, file))
}

/** Finds the links by which other clients saw a skill, its test requests, and the licences of files that are gone. */
export function findLeftovers(snapshot: Snapshot, layout: Layout, {folder}: MovedText): string[] {
  if (!folder) return []
  const links = unique([layout.skillsDir, ...runtimes.flatMap(({skillFolders}) => skillFolders)])
    .map((dir) => join(resolve(snapshot, join(layout.folder, dir)) ?? '', nameOf(folder)))
    .filter((path) => kindOf(snapshot, path) === 'link' && resolve(snapshot, path) === folder)
  const requests = `${folder}/${requestsFile}`
  const licences = filesBelow(snapshot, folder).filter((path) => {
    const licensed = path.slice(0, -licenceSuffix.length)
    return path.endsWith(licenceSuffix) && (licensed === requests || !kindOf(snapshot, licensed))
  })
  return [...links, requests, ...licences].filter((path) => kindOf(snapshot, path))
}

export function describeLosses(
  after: Snapshot,
  layout: Layout,
  {name, folder}: MovedText,
  saved: RealFile,
  roots: RealFile[]
): Note[] {
  if (!folder) {
    const file = locateCursorCopy(layout, saved.path)
    return kindOf(after, file)
      ? [{file, message: 'This stays, since it differs from the text that came back. Make them one.'}]
      : []
  }
  const notes: Note[] = filesBelow(after, folder).map((file) => ({
    file,
    message: 'This stays, since the text may need it. Delete it if not.'
  }))
  for (const {path, text} of roots) {
    const line = text.split('\n').findIndex((one) => one.includes(`\`/${name}\``)) + 1
    if (line > 0) notes.push({file: path, line, message: `There will be no /${name} any more.`})
  }
  const settings = Object.keys(readFrontMatter(saved.text).data).filter(
    (key) => !['name', 'description', 'metadata'].includes(key)
  )
  if (settings.length > 0)
    notes.push({file: saved.path, message: `Its ${settings.join(', ')} can apply only to a skill, and will be gone.`})
  return notes
}
