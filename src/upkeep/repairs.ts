// The repairs that need no judgement. Each is made from its finding, and does nothing where it is not safe.
import {mendGuards} from '../../transforms/hooks.js'
import {findEnd} from '../../transforms/places.js'
import type {Finding} from '../audit/finding.js'
import type {FindingId} from '../config/severities.js'
import {readFrontMatter} from '../document/front-matter.js'
import {templateHazards} from '../document/template.js'
import {addEdits, addFiles, type Draft} from '../edits/draft.js'
import {insert, move, type Slice} from '../edits/edits.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {FileEditor} from '../edits/file-editor.js'
import {findFile, isCopy} from '../layout/files.js'
import {findLayout} from '../layout/layout.js'
import {Refusal} from '../refusal.js'
import {findSkillProblems} from '../runtimes/skill-spec.js'
import {findFaults} from '../verify/verify.js'
import {folderOf, join, nameOf, packageOf, relative} from '../workspace/paths.js'
import {fileAt, kindOf, onDisk} from '../workspace/snapshot.js'
import {syncIndex} from './index-lines.js'

type Repair = (draft: Draft, file: ParsedFile) => Draft

const mendIndex: Repair = (draft, {path}) => {
  const target = nameOf(path) === 'SKILL.md' ? path.replace(/(?:^|\/)\.\w+\/skills\/.*/, '') : path
  return syncIndex(draft, findLayout(draft.after, target)).draft
}

/** A file that is imported, linked or named elsewhere stays where it is, since that would lead nowhere. */
const giveFolder: Repair = (draft, file) => {
  const path = `${file.path.slice(0, -3)}/SKILL.md`
  const disk = onDisk(draft.before)
  const named = `${nameOf(folderOf(file.path))}/${nameOf(file.path)}`
  const isNamed = (disk.filesWith?.([named]) ?? disk.files()).some(
    (other) => other !== file.path && fileAt(disk, other)?.text.includes(named)
  )
  if (isNamed || kindOf(draft.after, path) || findSkillProblems(nameOf(folderOf(path)), file.text).length > 0)
    return draft
  // It was written as a skill, so a placeholder in it is meant as one, and gets no escape.
  return addEdits(draft, {
    pages: [{path, pieces: move(file).map((slice) => ({...slice, isVerbatim: true})), like: file}],
    deleted: [file.path]
  })
}

/** Changes the front matter alone, if `isMended` then holds of it. */
function editFrontMatter(
  draft: Draft,
  file: ParsedFile,
  edit: (yaml: string) => string,
  isMended: (text: string) => boolean
): Draft {
  const [head] = file.document.fragments
  if (head?.block.pin !== 'front-matter' || !isMended(`${edit(head.text)}\n`)) return draft
  const editor = new FileEditor(file)
  const rewrites = [{start: head.start, end: head.end, text: edit(head.text)}]
  editor.replace('respelled', head, [{kind: 'move', file, fragment: head, rewrites, countsAs: 'front-matter'}])
  return addEdits(draft, {pages: [editor.toPage()], drops: editor.drops})
}

/** A description on one unquoted line. */
const quoted = (yaml: string): string =>
  yaml.replace(
    /^(description:[ \t]*)([^\s"'|>].*(?:: | #).*?)[ \t]*$(?!\n[ \t])/m,
    (_, key: string, value: string) => key + JSON.stringify(value)
  )

const mendName: Repair = (draft, file) => {
  const name = nameOf(folderOf(file.path))
  const named = (yaml: string): string =>
    /^name:/m.test(yaml)
      ? yaml.replace(/^name:.*/m, () => `name: ${name}`)
      : yaml.replace('\n', () => `\nname: ${name}\n`)
  // Some disks take the two spellings of the file's name for one, so that is for `git mv`.
  return nameOf(file.path) === 'SKILL.md'
    ? editFrontMatter(
        draft,
        file,
        (yaml) => named(quoted(yaml)),
        (text) => findSkillProblems(name, text).length === 0
      )
    : draft
}

/** Of all that Claude Code would substitute, only a price is surely meant as text. */
const escapePrices: Repair = (draft, file) => {
  const isPrice = (start: number): boolean => /^\$\d(?:\d|[.,]\d)/.test(file.document.text.slice(start, start + 5))
  const pieces = move(file).map((slice): Slice => {
    const prices =
      slice.fragment.block.pin === 'front-matter'
        ? []
        : templateHazards(slice.fragment).filter(({start, escapable}) => escapable && isPrice(start))
    return {...slice, rewrites: prices.map(({start}) => ({start, end: start, text: '\\'}))}
  })
  return addEdits(draft, {pages: [{path: file.path, pieces}]})
}

const importAgentsFile: Repair = (draft, {path, text}) => {
  const folder = packageOf(path)
  const found =
    findFile(draft.after, join(folder, 'CLAUDE.md')) ?? findFile(draft.after, join(folder, '.claude/CLAUDE.md'))
  const line = insert('bridge', `@${relative(folderOf(found ?? path), path)}`)
  if (!found) return addEdits(draft, {pages: [{path: join(folder, 'CLAUDE.md'), pieces: [line]}]})
  const own = fileAt(draft.after, found)
  // Two versions of one text need a merge.
  if (own?.path !== found || own.fault || isCopy(own.text, text)) return draft
  const editor = new FileEditor(parseFile(draft.after, own))
  // At the top, the import stands under none of the file's headings.
  const {fragments, sections} = editor.file.document
  editor.add(sections.length > 0 ? fragments.findIndex(({section}) => section) : findEnd(editor.file.document), [line])
  return addEdits(draft, {pages: [editor.toPage()]})
}

const repairs: Partial<Record<FindingId, Repair>> = {
  'dead-index-line': mendIndex,
  'unindexed-skill': mendIndex,
  'flat-skill': giveFolder,
  'invalid-skill': mendName,
  'cut-description': (draft, file) => editFrontMatter(draft, file, quoted, (text) => !readFrontMatter(text).error),
  'ignored-key': (draft, file) =>
    editFrontMatter(
      draft,
      file,
      (yaml) => yaml.replace(/^globs(?=:)/m, 'paths'),
      (text) => Boolean(readFrontMatter(text).data.paths)
    ),
  'unsafe-skill': escapePrices,
  'unread-agents-file': importAgentsFile,
  'stale-hook': (draft, {path}) => addFiles(draft, mendGuards(draft.after, packageOf(path)))
}

/** The draft with this finding mended, if that can be done and proved. */
export function repair(draft: Draft, {id, file: path}: Finding): Draft {
  // To move a link's target would leave the link dangling.
  const file =
    repairs[id] && !(id === 'flat-skill' && kindOf(draft.after, path) === 'link') && fileAt(draft.after, path)
  try {
    const mended = (file && !file.fault && repairs[id]?.(draft, parseFile(draft.after, file))) || draft
    return mended !== draft && findFaults(mended).length === 0 ? mended : draft
  } catch (error) {
    if (error instanceof Refusal) return draft
    throw error
  }
}

/** Each repair is made on top of the last. The index goes last, since it follows the rest. */
export function repairAll(draft: Draft, findings: Finding[]): Draft {
  return findings
    .toSorted((a, b) => Number(repairs[a.id] === mendIndex) - Number(repairs[b.id] === mendIndex))
    .reduce(repair, draft)
}
