// Mends the index lines and pointers that lead to a skill which has been renamed or deleted.
import {hashIndexEntry} from '../../transforms/index-block.js'
import {originPattern} from '../../transforms/skill.js'
import type {Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {findIndexLines, pageName, type IndexLine} from '../document/index-lines.js'
import {getSpan} from '../document/markdown.js'
import {isPointer, readPointer} from '../document/pointers.js'
import type {Draft} from '../edits/draft.js'
import type {FileEditor} from '../edits/file-editor.js'
import {writeCode} from '../edits/markdown.js'
import {findPrivatePaths, isCopy, type RealFile} from '../layout/files.js'
import {locateSkill, type Layout} from '../layout/layout.js'
import {readIndexText} from '../layout/store.js'
import type {Note} from '../note.js'
import {folderOf, join, nameOf} from '../workspace/paths.js'
import {fileAt, kindAt, onDisk, resolve, type Snapshot} from '../workspace/snapshot.js'
import {isUnedited} from './own-words.js'
import type {Unindexed} from './unindexed.js'

/** A bot's index gives a skill's name where others give its path. */
const isPath = (target: string): boolean => /[./]/.test(target)

/** Gives the path that a line of the index, or a pointer, leads to. */
function resolveTarget(target: string, layout: Layout): string {
  return join(layout.folder, isPath(target) ? target.replace(layout.prefix, '') : locateSkill(layout, target).path)
}

/** Finds the targets that lead nowhere. A file that git ignores, or that a sparse checkout leaves out, is there on other machines. */
function findDeadTargets(snapshot: Snapshot, layout: Layout, root: string, targets: string[]): Set<string> {
  const missing = targets.flatMap((target) => {
    const path = resolve(snapshot, resolveTarget(target, layout))
    return path && pageName.test(path) && !kindAt(snapshot, path) && !kindAt(snapshot, target) ? [{target, path}] : []
  })
  const paths = missing.map(({path}) => path)
  const [ignored, storage] = [findPrivatePaths(snapshot, root, paths), onDisk(snapshot).storage?.(paths)]
  const dead = missing.filter(({path}) => !ignored.has(path) && !storage?.get(path)?.isSparse)
  return new Set(dead.map(({target}) => target))
}

/** Most runs find nothing to mend, and this tells so without parsing the file again. */
export function mayHaveDeadTargets(snapshot: Snapshot, layout: Layout, {path, text}: RealFile): boolean {
  const named = readIndexText(text).match(/(?<=`)[^`\n]+(?=`)/g) ?? []
  const listed = named.filter((target) => layout.isForApi || pageName.test(target))
  return findDeadTargets(snapshot, layout, path, [...listed, ...text.split(/\n\s*\n/).flatMap(readPointer)]).size > 0
}

/** Reads the last text of a skill that is gone. */
function recallSkill(before: Snapshot, path: string): string | undefined {
  const own = fileAt(before, path)
  const [text] = own ? [own.text] : (onDisk(before).listEarlierTexts?.(path) ?? [])
  return text
}

/** Finds the skill that a dead line meant: by the name that it gives itself, by the hash of that line, or by its earlier text. */
function findRenamed(
  {draft, unlisted}: Mending,
  {fragment, code}: IndexLine,
  earlier: string = ''
): Unindexed | undefined {
  const readText = ({path}: Unindexed): string => fileAt(draft.after, path)?.text ?? ''
  const isNamed = (skill: Unindexed): boolean =>
    skill.frontMatter.name === nameOf(folderOf(code.value)) ||
    originPattern.exec(readText(skill))?.[2] === hashIndexEntry(fragment.text, code.value)
  const {body} = readFrontMatter(earlier)
  return [...unlisted].find(isNamed) ?? [...unlisted].find((skill) => isCopy(readText(skill), body))
}

/** What mending the files of one package has to remember. */
export interface Mending {
  draft: Draft
  layout: Layout
  /** The skills that the index lacks. It loses each that a dead line turns out to mean. */
  unlisted: Set<Unindexed>
  /** For the old path of each renamed skill, that skill as it is now. */
  renamed: Map<string, Unindexed>
  notes: Note[]
}

/** A dead line leads to the renamed skill, or goes, or keeps only the words that someone may have typed. */
function mendLine(mending: Mending, editor: FileEditor, line: IndexLine): Note {
  const {draft, layout, unlisted, renamed} = mending
  const [{path: file, document}, {fragment}, {value}] = [editor.file, line, line.code]
  const [path, span] = [resolveTarget(value, layout), getSpan(line.code)]
  const earlier = recallSkill(draft.before, resolve(draft.before, path) ?? path)
  const skill = findRenamed(mending, line, earlier)
  if (skill) {
    unlisted.delete(skill)
    renamed.set(path, skill)
    editor.reword(fragment, {...span, text: writeCode(skill.indexPath)}, 'index')
    return {file, message: `The index leads to ${skill.indexPath} in place of ${value}.`}
  }
  const message = `The index no longer names ${value}, which is gone.`
  if (isUnedited(line, earlier)) {
    editor.drop('generated', [fragment])
    return {file, message}
  }
  const colon = /:? ?$/.exec(document.text.slice(span.start - 2, span.start))?.[0] ?? ''
  editor.reword(fragment, {start: span.start - colon.length, end: span.end, text: ''}, 'index')
  const kept = 'Its other words stay, since someone may have typed them. Delete them if they are not needed.'
  return {file, line: fragment.line, message: `${message} ${kept}`}
}

function mendPointer({layout, renamed}: Mending, editor: FileEditor, fragment: Fragment, dead: Set<string>): void {
  const targets = readPointer(fragment.text)
  const givesPaths = isPath(targets[0] ?? '')
  const left = targets
    .flatMap((target) => (dead.has(target) ? (renamed.get(resolveTarget(target, layout))?.indexPath ?? []) : target))
    .map((target) => (givesPaths ? target : nameOf(target.replace(/\/SKILL\.md$/, ''))))
  const start = fragment.start + fragment.text.indexOf(`\`${targets[0]}\``)
  const end = fragment.start + fragment.text.lastIndexOf('`') + 1
  if (left.length === 0) editor.drop('generated', [fragment])
  else if (left.join() !== targets.join())
    editor.reword(fragment, {start, end, text: left.map(writeCode).join(', ')}, 'index', 'generated')
}

/** Mends the lines and pointers of one file that lead to a skill which is gone. */
export function mendTargets(mending: Mending, editor: FileEditor): void {
  const {draft, layout, notes} = mending
  const {path, document} = editor.file
  const lines = findIndexLines(document).filter((line) => layout.isForApi || isPath(line.code.value))
  const pointers = document.fragments.filter(
    ({node, text}) => (node.type === 'paragraph' || node.type === 'html') && isPointer(text)
  )
  const targets = [...lines.map((line) => line.code.value), ...pointers.flatMap(({text}) => readPointer(text))]
  const dead = findDeadTargets(draft.after, layout, path, targets)
  for (const line of lines) if (dead.has(line.code.value)) notes.push(mendLine(mending, editor, line))
  for (const pointer of pointers) mendPointer(mending, editor, pointer, dead)
}
