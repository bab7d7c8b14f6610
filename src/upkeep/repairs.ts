// The repairs that need no judgement. Each is made from its finding, and does nothing where it is not safe.
import {mendGuards} from '../../transforms/hooks.js'
import type {Finding} from '../audit/finding.js'
import type {FindingId} from '../config/severities.js'
import {readFrontMatter} from '../document/front-matter.js'
import {templateHazards} from '../document/template.js'
import {addEdits, addFiles, type Draft} from '../edits/draft.js'
import {insert, move, type Slice} from '../edits/edits.js'
import {collectEdits, FileEditor} from '../edits/file-editor.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {isCopy, listClaudeFiles} from '../layout/files.js'
import {findLayout} from '../layout/layout.js'
import {Refusal} from '../refusal.js'
import {findSkillProblems} from '../runtimes/skill-spec.js'
import {findFaults} from '../verify/verify.js'
import {folderOf, join, nameOf, findPackageFolder, relative} from '../workspace/paths.js'
import {fileAt, kindOf, onDisk} from '../workspace/snapshot.js'
import {findOpeningEnd} from './place.js'
import {syncIndex} from './sync-index.js'

type Repair = (draft: Draft, file: ParsedFile) => Draft

const mendIndex: Repair = (draft, {path}) => {
  const target = nameOf(path) === 'SKILL.md' ? path.replace(/(?:^|\/)\.\w+\/skills\/.*/, '') : path
  return syncIndex(draft, findLayout(draft.after, target)).draft
}

/** Makes `x.md` into `x/SKILL.md`, unless another file names it, since that name would then lead nowhere. */
const giveSkillFolder: Repair = (draft, file) => {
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
  editor.reword(head, {start: head.start, end: head.end, text: edit(head.text)}, 'front-matter')
  return addEdits(draft, collectEdits([editor]))
}

/** Quotes a description on one line, which YAML would otherwise cut short or refuse. */
const quoteDescription = (yaml: string): string =>
  yaml.replace(
    /^(description:[ \t]*)([^\s"'|>].*(?:: | #).*?)[ \t]*$(?!\n[ \t])/m,
    (_, key: string, value: string) => key + JSON.stringify(value)
  )

const mendName: Repair = (draft, file) => {
  const name = nameOf(folderOf(file.path))
  const setName = (yaml: string): string =>
    /^name:/m.test(yaml)
      ? yaml.replace(/^name:.*/m, () => `name: ${name}`)
      : yaml.replace('\n', () => `\nname: ${name}\n`)
  // Some disks take the two spellings of the file's name for one, so that is for `git mv`.
  if (nameOf(file.path) !== 'SKILL.md') return draft
  const isValid = (text: string): boolean => findSkillProblems(name, text).length === 0
  return editFrontMatter(draft, file, (yaml) => setName(quoteDescription(yaml)), isValid)
}

const renameGlobs: Repair = (draft, file) => {
  const hasPaths = (text: string): boolean => Boolean(readFrontMatter(text).data.paths)
  return editFrontMatter(draft, file, (yaml) => yaml.replace(/^globs(?=:)/m, 'paths'), hasPaths)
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
  const folder = findPackageFolder(path)
  const [found] = listClaudeFiles(draft.after, folder)
  const line = insert('bridge', `@${relative(folderOf(found ?? path), path)}`)
  if (!found) return addEdits(draft, {pages: [{path: join(folder, 'CLAUDE.md'), pieces: [line]}]})
  const own = fileAt(draft.after, found)
  // Two versions of one text need a merge.
  if (own?.path !== found || own.fault || isCopy(own.text, text)) return draft
  const editor = new FileEditor(parseFile(draft.after, own))
  // At the top, the import stands under none of the file's headings.
  editor.add(findOpeningEnd(editor.file.document), [line])
  return addEdits(draft, {pages: [editor.toPage()]})
}

const repairs: Partial<Record<FindingId, Repair>> = {
  'dead-index-line': mendIndex,
  'unindexed-skill': mendIndex,
  'flat-skill': giveSkillFolder,
  'invalid-skill': mendName,
  'cut-description': (draft, file) =>
    editFrontMatter(draft, file, quoteDescription, (text) => !readFrontMatter(text).error),
  'ignored-key': renameGlobs,
  'unsafe-skill': escapePrices,
  'unread-agents-file': importAgentsFile,
  'stale-hook': (draft, {path}) => addFiles(draft, mendGuards(draft.after, findPackageFolder(path)))
}

/** Gives the draft with this finding mended, if that can be done and proved. */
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
