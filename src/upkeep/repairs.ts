// The repairs that need no judgement. Each is made from its finding, and gives nothing where it is not safe.
import {deletion, fileChange} from '../../transforms/change.js'
import {wholeBlocks} from '../../transforms/page.js'
import {renderPages} from '../../transforms/render.js'
import type {Finding} from '../audit/finding.js'
import type {FindingId} from '../config/severities.js'
import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import {templateHazards} from '../document/template.js'
import {findFile, isCopy, type RealFile} from '../layout/files.js'
import {findLayout} from '../layout/layout.js'
import {parseFile} from '../layout/sources.js'
import {Refusal} from '../refusal.js'
import {skillProblems} from '../runtimes/skill-spec.js'
import {folderOf, join, nameOf, packageOf, relative} from '../workspace/paths.js'
import {fileAt, kindOf, sameContent, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {editChange} from './edits.js'
import {followSkills} from './index-lines.js'

type Repair = (snapshot: Snapshot, file: RealFile) => Change[]

const inIndex: Repair = (snapshot, {path}) => {
  const isSkill = nameOf(path) === 'SKILL.md'
  return followSkills(snapshot, findLayout(snapshot, isSkill ? path.replace(/(?:^|\/)\.\w+\/skills\/.*/, '') : path))
    .changes
}

function moveSkill(snapshot: Snapshot, file: RealFile, path: string): Change[] {
  if (kindOf(snapshot, path) || skillProblems(nameOf(folderOf(path)), file.text).length > 0) return []
  const parsed = parseFile(snapshot, file)
  const {texts} = renderPages([{path, pieces: wholeBlocks(parsed, parsed.document.blocks)}])
  return [fileChange(snapshot, path, texts.get(path) ?? '', file), deletion(snapshot, file.path)]
}

/** Changes the front matter alone, if `isMended` then holds of the file. */
function inFrontMatter(
  snapshot: Snapshot,
  file: RealFile,
  edit: (yaml: string) => string,
  isMended: (text: string) => boolean
): Change[] {
  const text = normalize(file.text).replace(/^---\n[^]*?\n---/, edit)
  return isMended(text) ? [fileChange(snapshot, file.path, text, file)] : []
}

/** A description on one unquoted line. */
const quoted = (yaml: string): string =>
  yaml.replace(
    /^(description:[ \t]*)([^\s"'|>].*(?:: | #).*?)[ \t]*$(?!\n[ \t])/m,
    (_, key: string, value: string) => key + JSON.stringify(value)
  )

const inDescription: Repair = (snapshot, file) =>
  inFrontMatter(snapshot, file, quoted, (text) => !readFrontMatter(text).error)

const repairs: Partial<Record<FindingId, Repair>> = {
  'dead-index-line': inIndex,
  'unindexed-skill': inIndex,
  'flat-skill': (snapshot, file) => moveSkill(snapshot, file, `${file.path.slice(0, -3)}/SKILL.md`),
  'invalid-skill': (snapshot, file) => {
    const name = nameOf(folderOf(file.path))
    // Some disks take the two spellings for one file, so that is for `git mv`.
    if (nameOf(file.path) !== 'SKILL.md') return []
    const named = (yaml: string): string =>
      /^name:/m.test(yaml) ? yaml.replace(/^name:.*/m, `name: ${name}`) : yaml.replace('\n', `\nname: ${name}\n`)
    return inFrontMatter(
      snapshot,
      file,
      (yaml) => named(quoted(yaml)),
      (text) => skillProblems(name, text).length === 0
    )
  },
  'cut-description': inDescription,
  'ignored-key': (snapshot, file) =>
    inFrontMatter(
      snapshot,
      file,
      (yaml) => yaml.replace(/^globs(?=:)/m, 'paths'),
      (text) => Boolean(readFrontMatter(text).data.paths)
    ),
  'unsafe-skill': (snapshot, file) => {
    const parsed = parseFile(snapshot, file)
    const hazards = parsed.document.blocks.filter(({pin}) => pin !== 'front-matter').flatMap(templateHazards)
    // Only a price is surely meant as text.
    const prices = hazards.filter(
      ({start, escapable}) => escapable && /^\$\d(?:\d|[.,]\d)/.test(parsed.document.text.slice(start, start + 5))
    )
    return [
      editChange(
        snapshot,
        parsed,
        prices.map(({start}) => ({start, end: start, text: '\\'}))
      )
    ]
  },
  'unread-agents-file': (snapshot, {path, text}) => {
    const found =
      findFile(snapshot, join(packageOf(path), 'CLAUDE.md')) ??
      findFile(snapshot, join(packageOf(path), '.claude/CLAUDE.md'))
    const own = found ? fileAt(snapshot, found) : undefined
    const line = `@${relative(folderOf(found ?? path), path)}\n`
    if (!found) return [fileChange(snapshot, join(packageOf(path), 'CLAUDE.md'), line)]
    // Two versions of one text need a merge.
    return own?.path === found && !own.fault && !isCopy(own.text, text)
      ? [fileChange(snapshot, found, `${normalize(own.text).trimEnd()}\n\n${line}`, own)]
      : []
  }
}

export function repairOf(snapshot: Snapshot, {id, file: path}: Finding): Change[] {
  // To move a link's target would leave the link dangling.
  const file = repairs[id] && !(id === 'flat-skill' && kindOf(snapshot, path) === 'link') && fileAt(snapshot, path)
  try {
    return (file && !file.fault ? (repairs[id]?.(snapshot, file) ?? []) : []).filter(
      ({before, after}) => !sameContent(before, after)
    )
  } catch (error) {
    if (error instanceof Refusal) return []
    throw error
  }
}

/** The changes that mend these findings, each made on top of the last. The index goes last, since it follows the rest. */
export function repairsOf(snapshot: Snapshot, findings: Finding[]): Change[] {
  const ordered = findings.toSorted((a, b) => Number(repairs[a.id] === inIndex) - Number(repairs[b.id] === inIndex))
  return ordered.reduce<Change[]>(
    (changes, finding) => [...changes, ...repairOf(withChanges(snapshot, changes), finding)],
    []
  )
}
