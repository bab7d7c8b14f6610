// The index follows the skills on disk. Words that someone has typed into it always stay.
import {chooseIndexStyle, writeIndex, writeIndexEntries} from '../../transforms/index-block.js'
import {findEnd} from '../../transforms/places.js'
import {unique} from '../collections.js'
import {triggerFromDescription} from '../describe/describe.js'
import {staysPattern} from '../document/blocks.js'
import {getFragments, findGeneratedBlocks} from '../document/document.js'
import type {Fragment} from '../document/fragments.js'
import {hasBrokenIndex, indexMarker, mendIndexMarkers} from '../document/index-lines.js'
import {detectLanguage} from '../document/language.js'
import {phrases} from '../document/phrases.js'
import {addEdits, type Draft} from '../edits/draft.js'
import {insert, isSlice} from '../edits/edits.js'
import {collectEdits, FileEditor} from '../edits/file-editor.js'
import {parseFile} from '../edits/parsed-file.js'
import type {Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import {Refusal} from '../refusal.js'
import {followImports, type LoadedFile} from '../runtimes/imports.js'
import {folderOf} from '../workspace/paths.js'
import {fileAt, resolve} from '../workspace/snapshot.js'
import {mayHaveDeadTargets, mendTargets, type Mending} from './dead-lines.js'
import {isIndexFrame} from './own-words.js'
import {followRename} from './renamed-paths.js'
import {findUnindexedSkills, type Unindexed} from './unindexed.js'

const listIndexFragments = ({file: {document}}: FileEditor): Fragment[] =>
  getFragments(document, findGeneratedBlocks(document, 'index'))

/** Takes away an index that has lost its last line, unless someone has written in it. The list of what stays outlasts it. */
function removeEmptyIndex(editor: FileEditor): void {
  const left = listIndexFragments(editor).filter((fragment) => !editor.isRemoved(fragment))
  const hasLostLines = editor.drops.length > 0 && editor.drops.every(({reason}) => reason === 'generated')
  const frame = left.filter(({text}) => !staysPattern.test(text))
  if (hasLostLines && left.every(isIndexFrame)) editor.drop('generated', frame)
}

function addEntries(editor: FileEditor, layout: Layout, skills: Unindexed[]): void {
  const {file: root} = editor
  const {document} = root
  const entries = skills.map((skill) => ({...skill, trigger: triggerFromDescription(skill)}))
  const index = listIndexFragments(editor)
  if (index.length < 2) {
    const words = phrases[detectLanguage(document) ?? 'en']
    return editor.add(findEnd(document), writeIndex({root, phrases: words, layout, depth: document.level, entries}))
  }
  const last = index.findLast(({node}) => node.type === 'listItem')
  // A line that leads to a renamed skill has been replaced, and is still there.
  const joinsList = editor
    .toPage()
    .pieces.some((piece) => isSlice(piece) && piece.fragment.node.type === 'listItem' && index.includes(piece.fragment))
  const end = last
    ? editor.findPlace(last) + 1
    : editor.findPlace(index.slice(1).find(({node}) => node.type === 'html') as Fragment)
  editor.add(end, [insert('index', writeIndexEntries(entries, chooseIndexStyle(root, layout)), {joinsList})])
}

/** The author has done without a line for the skills that were there before the index, and clients list them anyway. */
function leaveUnlisted(editor: FileEditor, skills: Unindexed[]): void {
  const end = listIndexFragments(editor).at(-1) as Fragment
  const names = skills.map(({name}) => encodeURIComponent(name)).join(' ')
  editor.add(editor.findPlace(end), [
    insert('marker', `<!-- skillshift:unlisted Skills that were here first, and are not added above: ${names} -->`)
  ])
}

/** Mends one file. Only a root that has `unlisted` skills gains lines. */
function syncFile(mending: Mending, file: LoadedFile, isNewIndex: boolean): FileEditor[] {
  const {draft, layout, unlisted, notes} = mending
  if (unlisted.size === 0 && !mayHaveDeadTargets(draft.after, layout, file)) return []
  const editor = new FileEditor(parseFile(draft.after, file))
  mendTargets(mending, editor)
  const skills = [...unlisted]
  if (skills.length === 0) removeEmptyIndex(editor)
  else if (isNewIndex) leaveUnlisted(editor, skills)
  else {
    addEntries(editor, layout, skills)
    notes.push({
      file: file.path,
      message: `The index gains ${skills.map(({name}) => name).join(', ')}, which it lacked.`
    })
  }
  return skills.length + editor.drops.length > 0 ? [editor] : []
}

/** Brings each root's index up to date. With `mayCreate`, a root that has none gets one for the skills that there are. */
export function syncIndex(draft: Draft, layout: Layout, mayCreate: boolean = false): Step {
  const files = followImports(draft.after, [...layout.roots, ...layout.companions])
  const tops = files.filter(({importedBy, path}) => !importedBy || layout.roots.includes(path))
  const broken = tops.find(({text}) => hasBrokenIndex(text))
  if (broken) throw new Refusal(broken.path, 'its index has lost one of its two markers', mendIndexMarkers)
  const indexed = tops.filter(({text}) => text.includes(indexMarker))
  const roots = indexed.length > 0 || !mayCreate ? indexed : files.slice(0, 1)
  if (roots.length === 0) return {draft, notes: []}
  const hadIndex = files.some(({path}) => fileAt(draft.before, path)?.text.includes(indexMarker))
  const shared = {draft, layout, renamed: new Map<string, Unindexed>(), notes: []}
  // The roots go first, since their lines show which skills were renamed.
  const editors = unique([...roots, ...files.filter(({fault}) => !fault)]).flatMap((file) => {
    const listsSkills = file === roots[0] || (roots.includes(file) && file.path === layout.secondRoot)
    const unlisted = new Set(listsSkills ? findUnindexedSkills(draft.after, layout, file.path) : [])
    return syncFile({...shared, unlisted}, file, !hadIndex && !mayCreate && !layout.isForApi)
  })
  let mended = addEdits(draft, collectEdits(editors))
  for (const [old, {path}] of shared.renamed)
    mended = followRename(mended, layout, folderOf(resolve(draft.after, old) ?? old), folderOf(path))
  return {draft: mended, notes: shared.notes}
}
