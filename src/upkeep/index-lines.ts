// The index follows the skills on disk. Words that someone has typed into it always stay.
import {hashIndexEntry, writeIndex, writeIndexEntries, chooseIndexStyle} from '../../transforms/index-block.js'
import {findEnd} from '../../transforms/places.js'
import {originPattern} from '../../transforms/skill.js'
import {triggerFromDescription} from '../describe/describe.js'
import {staysPattern} from '../document/blocks.js'
import {fragmentsOf, generatedBlocks} from '../document/document.js'
import type {Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {
  hasBrokenIndex,
  indexLinesIn,
  indexMarker,
  mendIndexMarkers,
  pageName,
  type IndexLine
} from '../document/index-lines.js'
import {languageOf} from '../document/language.js'
import {spanOf} from '../document/markdown.js'
import {phrases} from '../document/phrases.js'
import {isPointer, readPointer} from '../document/pointers.js'
import {addEdits, type Draft} from '../edits/draft.js'
import {insert, isSlice, type DropReason, type Rewrite} from '../edits/edits.js'
import {writeCode} from '../edits/markdown.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {FileEditor} from '../edits/file-editor.js'
import {termsOf} from '../judge/lexical.js'
import {locateSkill, type Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {followImports} from '../runtimes/imports.js'
import {folderOf, join, nameOf} from '../workspace/paths.js'
import {fileAt, kindAt, onDisk, resolve, type Snapshot} from '../workspace/snapshot.js'
import {isIndexFrame, isUnedited} from './own-words.js'
import {findUnindexedSkills, type Unindexed} from './unindexed.js'

/** The path that a line of the index, or a pointer, leads to. */
function resolveTarget(target: string, layout: Layout): string {
  return join(layout.folder, /[./]/.test(target) ? target.replace(layout.prefix, '') : locateSkill(layout, target).path)
}

/** Those of the targets that lead nowhere. A file that git ignores, or that a sparse checkout leaves out, is there on other machines. */
function findDeadTargets(snapshot: Snapshot, layout: Layout, root: string, targets: string[]): Set<string> {
  const isMissing = (target: string): boolean => {
    const path = resolveTarget(target, layout)
    return (
      pageName.test(path) &&
      resolve(snapshot, path) !== undefined &&
      !kindAt(snapshot, path) &&
      !kindAt(snapshot, target)
    )
  }
  const dead = targets.filter(isMissing)
  if (dead.length === 0) return new Set()
  const paths = dead.map((target) => resolve(snapshot, resolveTarget(target, layout)) as string)
  const [ignored, storage] = [snapshot.ignored([root, ...paths]), onDisk(snapshot).storage?.(paths)]
  return new Set(
    dead.filter(
      (_, at) =>
        (ignored.has(root) || !ignored.has(paths[at] as string)) && !storage?.get(paths[at] as string)?.isSparse
    )
  )
}

/** The last text of a skill that is gone, from before this run or from git. */
function recallSkill({before}: Draft, path: string): string | undefined {
  const {history} = onDisk(before)
  const recall = (): string | undefined =>
    history
      ?.commitsOf(path)
      .slice(0, 3)
      .flatMap((commit) => history.entryAt(commit, path) ?? [])
      .find((entry) => entry.type === 'file')?.text
  return fileAt(before, path)?.text ?? recall()
}

/** The skill that a dead line meant: by the hash of that line, by its name, by the text that git remembers, or by the line's words. */
function findRenamed(
  snapshot: Snapshot,
  {fragment, code: {value}}: IndexLine,
  earlier: string | undefined,
  skills: Unindexed[]
): Unindexed | undefined {
  const listLines = (text: string): string[] =>
    readFrontMatter(text)
      .body.split('\n')
      .filter((line) => /\p{L}/u.test(line))
  const shareOf = (own: string[], others: string[]): number =>
    own.filter((one) => others.includes(one)).length / (own.length || 1)
  const measureLikeness = (skill: Unindexed): number => {
    const text = fileAt(snapshot, skill.path)?.text ?? ''
    if (
      readFrontMatter(text).data.name === nameOf(folderOf(value)) ||
      originPattern.exec(text)?.[2] === hashIndexEntry(fragment.text)
    )
      return 1
    if (earlier !== undefined) return shareOf(listLines(earlier), listLines(text))
    return shareOf(
      termsOf(fragment.text.replace(value, '')),
      termsOf(`${skill.description} ${/^#.*/m.exec(text)?.[0] ?? ''}`)
    )
  }
  const [best] = skills
    .map((skill) => ({skill, likeness: measureLikeness(skill)}))
    .sort((a, b) => b.likeness - a.likeness)
  return best && best.likeness > 0.5 ? best.skill : undefined
}

/** Takes away an index that lists nothing, unless someone has written in it. The list of what stays outlasts it. */
function removeEmptyIndex(editor: FileEditor): void {
  const {document} = editor.file
  const all = fragmentsOf(document, generatedBlocks(document, 'index')).filter(
    (fragment) => !editor.isRemoved(fragment)
  )
  if (all.every(isIndexFrame))
    editor.drop(
      'generated',
      all.filter(({text}) => !staysPattern.test(text))
    )
}

/** What mending the files of one package has to remember. */
interface Mending {
  draft: Draft
  layout: Layout
  /** The skills that the index lacks. It loses each that a dead line turns out to mean. */
  unlisted: Set<Unindexed>
  /** For the old path of each renamed skill, what the index calls it now. */
  renamed: Map<string, string>
}

function respell(editor: FileEditor, reason: DropReason, fragment: Fragment, rewrite: Rewrite): void {
  const {file} = editor
  editor.replace(reason, fragment, [{kind: 'move', file, fragment, rewrites: [rewrite], countsAs: 'index'}])
}

/** A dead line leads to the renamed skill, or goes, or keeps only the words that someone may have typed. */
function mendLine({draft, layout, unlisted, renamed}: Mending, editor: FileEditor, line: IndexLine): Note {
  const [{path: file, document}, {fragment}, {value}] = [editor.file, line, line.code]
  const [path, span] = [resolveTarget(value, layout), spanOf(line.code)]
  const earlier = recallSkill(draft, resolve(draft.before, path) ?? path)
  const skill = findRenamed(draft.after, line, earlier, [...unlisted])
  if (skill) {
    unlisted.delete(skill)
    renamed.set(path, skill.indexPath)
    respell(editor, 'respelled', fragment, {...span, text: writeCode(skill.indexPath)})
    return {file, message: `The index leads to ${skill.indexPath} in place of ${value}.`}
  }
  const message = `The index no longer names ${value}, which is gone.`
  if (isUnedited(line, earlier)) {
    editor.drop('generated', [fragment])
    return {file, message}
  }
  const colon = /:? ?$/.exec(document.text.slice(span.start - 2, span.start))?.[0] ?? ''
  respell(editor, 'respelled', fragment, {start: span.start - colon.length, end: span.end, text: ''})
  const kept = 'Its other words stay, since someone may have typed them. Delete them if they are not needed.'
  return {file, line: fragment.line, message: `${message} ${kept}`}
}

function mendPointer({layout, renamed}: Mending, editor: FileEditor, fragment: Fragment, dead: Set<string>): void {
  const targets = readPointer(fragment.text)
  const givesPaths = /[./]/.test(targets[0] ?? '')
  const left = targets
    .flatMap((target) => (dead.has(target) ? (renamed.get(resolveTarget(target, layout)) ?? []) : target))
    .map((target) => (givesPaths ? target : nameOf(target.replace(/\/SKILL\.md$/, ''))))
  const start = fragment.start + fragment.text.indexOf(`\`${targets[0]}\``)
  const end = fragment.start + fragment.text.lastIndexOf('`') + 1
  if (left.length === 0) editor.drop('generated', [fragment])
  else if (left.join() !== targets.join())
    respell(editor, 'generated', fragment, {start, end, text: left.map(writeCode).join(', ')})
}

/** Mends the lines and pointers of one file that lead to a skill which is gone. */
function mendTargets(mending: Mending, editor: FileEditor): Note[] {
  const {draft, layout} = mending
  const {path, document} = editor.file
  const lines = indexLinesIn(document).filter((line) => layout.isForApi || /[./]/.test(line.code.value))
  const pointers = document.fragments.filter(
    ({node, text}) => /^(?:paragraph|html)$/.test(node.type) && isPointer(text)
  )
  const targets = [...lines.map((line) => line.code.value), ...pointers.flatMap(({text}) => readPointer(text))]
  const dead = findDeadTargets(draft.after, layout, path, targets)
  const notes = lines.filter((line) => dead.has(line.code.value)).map((line) => mendLine(mending, editor, line))
  for (const pointer of pointers) mendPointer(mending, editor, pointer, dead)
  return notes
}

function addEntries(editor: FileEditor, layout: Layout, skills: Unindexed[]): void {
  const {file: root} = editor
  const {document} = root
  const entries = skills.map((skill) => ({...skill, trigger: triggerFromDescription(skill)}))
  const index = fragmentsOf(document, generatedBlocks(document, 'index'))
  const last = index.findLast(({node}) => node.type === 'listItem')
  // A line that leads to a renamed skill has been replaced, and is still there.
  const joinsList = editor
    .toPage()
    .pieces.some((piece) => isSlice(piece) && piece.fragment.node.type === 'listItem' && index.includes(piece.fragment))
  const end = last
    ? editor.findPlace(last) + 1
    : index[1] && editor.findPlace(index.slice(1).find(({node}) => node.type === 'html') as Fragment)
  if (end) editor.add(end, [insert('index', writeIndexEntries(entries, chooseIndexStyle(root, layout)), {joinsList})])
  else
    editor.add(
      findEnd(document),
      writeIndex({root, phrases: phrases[languageOf(document) ?? 'en'], layout, depth: document.level, entries})
    )
}

/** The author has done without a line for the skills that were there before the index, and clients list them anyway. */
function leaveUnlisted(editor: FileEditor, skills: Unindexed[]): void {
  const {document} = editor.file
  const end = fragmentsOf(document, generatedBlocks(document, 'index')).at(-1) as Fragment
  const names = skills.map(({name}) => encodeURIComponent(name)).join(' ')
  editor.add(editor.findPlace(end), [insert('marker', `<!-- skillshift:unlisted ${names} -->`)])
}

/** Brings each root's index up to date. With `mayCreate`, a root that has none gets one for the skills that there are. */
export function syncIndex(draft: Draft, layout: Layout, mayCreate: boolean = false): Step {
  const snapshot = draft.after
  const files = followImports(snapshot, [...layout.roots, ...layout.companions])
  const broken = files.find(
    ({text, importedBy, path}) => hasBrokenIndex(text) && (!importedBy || layout.roots.includes(path))
  )
  if (broken) throw new Refusal(broken.path, 'its index has lost one of its two markers', mendIndexMarkers)
  const indexed = files.filter(
    ({text, importedBy, path}) => text.includes(indexMarker) && (!importedBy || layout.roots.includes(path))
  )
  const roots = indexed.length > 0 || !mayCreate ? indexed : files.slice(0, 1)
  const isNewIndex =
    !mayCreate && !layout.isForApi && !files.some(({path}) => fileAt(draft.before, path)?.text.includes(indexMarker))
  const renamed = new Map<string, string>()
  const notes: Note[] = []
  const revise = (file: Omit<ParsedFile, 'document'>, isRoot: boolean): FileEditor[] => {
    const unlisted = new Set(
      isRoot && (file === roots[0] || file.path === layout.secondRoot)
        ? findUnindexedSkills(snapshot, layout, file.path)
        : []
    )
    // Most runs find nothing to mend, and need not parse the file again to know it.
    const index = file.text.slice(file.text.indexOf(indexMarker), file.text.indexOf('<!-- /skillshift:index'))
    const named = [...index.matchAll(/`([^`\s]+)`/g)]
      .map(([, target = '']) => target)
      .filter((target) => layout.isForApi || pageName.test(target))
    const targets = [...named, ...file.text.split(/\n\s*\n/).flatMap(readPointer)]
    if (unlisted.size === 0 && findDeadTargets(snapshot, layout, file.path, targets).size === 0) return []
    const editor = new FileEditor(parseFile(snapshot, file))
    notes.push(...mendTargets({draft, layout, unlisted, renamed}, editor))
    if (isNewIndex && unlisted.size > 0) leaveUnlisted(editor, [...unlisted])
    else if (unlisted.size > 0) {
      addEntries(editor, layout, [...unlisted])
      notes.push({
        file: file.path,
        message: `The index gains ${[...unlisted].map(({name}) => name).join(', ')}, which it lacked.`
      })
    } else if (editor.drops.length > 0 && editor.drops.every(({reason}) => reason === 'generated'))
      removeEmptyIndex(editor)
    return unlisted.size + editor.drops.length > 0 ? [editor] : []
  }
  const others = roots.length > 0 ? files.filter((file) => !roots.includes(file) && !file.fault) : []
  const editors = [...roots.flatMap((file) => revise(file, true)), ...others.flatMap((file) => revise(file, false))]
  return {
    draft: addEdits(draft, {pages: editors.map((one) => one.toPage()), drops: editors.flatMap(({drops}) => drops)}),
    notes
  }
}
