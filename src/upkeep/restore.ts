// The inverse of a move: a skill's text, as it stands now, goes back under the headings that it came from.
import {refuseOpenEnd} from '../../transforms/places.js'
import {originPattern} from '../../transforms/skill.js'
import {unique} from '../collections.js'
import {staysPattern} from '../document/blocks.js'
import type {Fragment} from '../document/fragments.js'
import {findIndexLines, indexMarker} from '../document/index-lines.js'
import {addEdits, addFiles, traceLine, type Draft} from '../edits/draft.js'
import {drop, isSlice, move, type Drop, type Page, type Piece} from '../edits/edits.js'
import {collectEdits, FileEditor} from '../edits/file-editor.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {readInstructions, type RealFile} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import {followImports} from '../runtimes/imports.js'
import {join} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {inlineSkill} from './inline-skill.js'
import {
  describeLosses,
  dropCursorCopy,
  findLeftovers,
  findLinkingFiles,
  findMovedText,
  leadsTo,
  type MovedText
} from './moved-text.js'
import {rebaseOwnPaths} from './own-paths.js'
import {recallRoot, respellAsBefore} from './recall.js'
import {addAsSection, cameFromRoot, returnSections} from './return-text.js'
import {syncIndex} from './sync-index.js'

/** Finds the files that get the text back: the one that it came from and, of two roots, each that lists the skill. */
function findHomes(snapshot: Snapshot, layout: Layout, moved: MovedText, origin: string | undefined): RealFile[] {
  const files = followImports(snapshot, [...layout.roots, ...layout.companions])
  const named = files.find(({path}) => origin !== undefined && path === join(layout.folder, origin))
  const indexed = files.filter(({text}) => text.includes(indexMarker))
  const listing = indexed.filter((file) =>
    findIndexLines(parseFile(snapshot, file).document).some(({code}) => leadsTo(code.value, moved))
  )
  // A file that has since become a bridge has handed its text on.
  const first =
    named && (named.importedBy || indexed.includes(named) || indexed.length === 0)
      ? named
      : (listing[0] ?? indexed[0] ?? files[0])
  const second = listing.filter(({path}) => layout.secondRoot !== undefined && layout.roots.includes(path))
  return unique([first?.path ?? '', ...second.map(({path}) => path)]).map((path) => readInstructions(snapshot, path))
}

const keepWhole = (file: ParsedFile): Page => ({path: file.path, pieces: move(file)})

/** Gives the edits by which one root takes the text back. */
function returnToRoot(
  draft: Draft,
  layout: Layout,
  moved: MovedText,
  skill: ParsedFile,
  home: RealFile
): {page: Page; drops: Drop[]} {
  const snapshot = draft.after
  const root = new FileEditor(parseFile(snapshot, home))
  // The text may have reached this root by way of the bridge.
  const recall = recallRoot(snapshot, unique([home.path, ...layout.companions.slice(0, 1)]), root.file, skill)
  const isFromRoot = cameFromRoot(root.file, skill, moved, recall)
  const repeats = isFromRoot ? returnSections(root, skill, moved, recall) : []
  if (!isFromRoot) addAsSection(root, skill, moved)
  const rebase = (piece: Piece): Piece => {
    if (!isSlice(piece) || piece.file !== skill || !moved.folder) return piece
    // What a page or a script has brought in was never a template.
    const claim = traceLine(draft, skill, piece.fragment.line)
    const isVerbatim = claim?.kind === 'insert' || claim?.path !== skill.path
    return {...piece, isVerbatim, rewrites: rebaseOwnPaths(snapshot, layout, piece, isFromRoot)}
  }
  const rebased = root.toPage().pieces.map(rebase)
  const pieces = recall && isFromRoot ? respellAsBefore(rebased, skill, recall, home.path) : rebased
  return {page: {path: home.path, pieces}, drops: [...repeats, ...root.drops]}
}

/** A root that has taken all its text back is as if it had never been split, and needs no list of what a run left. */
function dropStaysLists(draft: Draft, homes: RealFile[]): Draft {
  const editors = homes
    .map(({path}) => readInstructions(draft.after, path))
    .filter(({text}) => staysPattern.test(text) && !text.includes(indexMarker))
    .map((file) => new FileEditor(parseFile(draft.after, file)))
  const isList = ({block, text}: Fragment): boolean => block.pin === 'generated' && staysPattern.test(text)
  for (const editor of editors) editor.drop('generated', editor.file.document.fragments.filter(isList))
  return addEdits(draft, collectEdits(editors))
}

/** Puts one skill or scoped rule, as it stands now, back into the root, and marks it to stay. */
export function restoreSkill(start: Draft, layout: Layout, name: string): Step {
  const moved = findMovedText(start.after, layout, name)
  const saved = parseFile(start.after, readInstructions(start.after, moved.path), true)
  const root = parseFile(start.after, readInstructions(start.after, layout.roots[0] ?? ''))
  const linking = findLinkingFiles(start.after, layout, moved).map(keepWhole)
  const gathered = inlineSkill(moved.folder ? start : dropCursorCopy(start, layout, saved), saved, root, linking)
  const snapshot = gathered.after
  const homes = findHomes(snapshot, layout, moved, originPattern.exec(saved.text)?.[1])
  const skill = parseFile(snapshot, readInstructions(snapshot, saved.path), true)
  refuseOpenEnd(skill)
  const returns = homes.map((home) => returnToRoot(gathered, layout, moved, skill, home))
  const others = findLinkingFiles(snapshot, layout, moved).filter(({path}) => !homes.some((one) => one.path === path))
  const head = skill.document.fragments.filter(({block}) => block.pin === 'front-matter')
  const returned = addEdits(gathered, {
    pages: [...returns.map(({page}) => page), ...others.map(keepWhole)],
    drops: [...drop('file-head', skill, head), ...returns.flatMap(({drops}) => drops)],
    deleted: [skill.path]
  })
  const leftovers = findLeftovers(returned.after, layout, moved).map((path) => ({path}))
  const {draft: synced, notes} = syncIndex(addFiles(returned, leftovers), layout)
  const draft = dropStaysLists(synced, homes)
  const losses = describeLosses(draft.after, layout, moved, saved, homes)
  return {draft, notes: [...losses, ...notes.filter(({line}) => line !== undefined)]}
}
