// A branch from before a migration brings text back that has moved. This finds such a file, and has its edits carried.
import {getFragments, findGeneratedBlocks} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {hasBrokenIndex, findIndexLines} from '../document/index-lines.js'
import {isPointer} from '../document/pointers.js'
import type {Section} from '../document/sections.js'
import type {Draft} from '../edits/draft.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {readEach} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import {findHostSkills, indexHeldSections, type HostSkill, type SkillSection} from '../plan/hosts.js'
import {Refusal} from '../refusal.js'
import {join} from '../workspace/paths.js'
import {fileAt, onDisk, type History, type Snapshot} from '../workspace/snapshot.js'
import {areSame, carryBranch, findNamesake, readSides, type Sides} from './carry-branch.js'
import {findOldBranch, hasIndexOrBridge, isGarbled, type OldBranch} from './find-branch.js'
import {listTextKeys} from './merge-section.js'
import {isIndexFrame} from './own-words.js'

/** Finds the sections of a root whose headings a skill has, and that are more than a migration has left there. */
function findReturned(file: ParsedFile, hosts: HostSkill[]): Section[] {
  const findHeld = indexHeldSections(hosts)
  // A merge of lines can put the branch's text right above the pointer that had replaced it.
  const hasMostOf = (section: Section, held: SkillSection): boolean => {
    const [own, moved] = [listTextKeys({file, section}), listTextKeys({file: held.page, section: held.section})]
    return 2 * moved.filter((key) => own.includes(key)).length > moved.length
  }
  const hasPointer = ({blocks}: Section): boolean => blocks.some(({text}) => isPointer(text))
  return file.document.sections.filter(
    (section) =>
      section.marker !== 'keep' &&
      section.passages.length > 0 &&
      findHeld(section).some(
        (held) => held.section.passages.length > 0 && (!hasPointer(section) || hasMostOf(section, held))
      )
  )
}

/**
 * Where only some of the branch's text has come back, git must show that the branch has that very text, and that our
 * root had lost it. A skill may also have a copy of an introduction, or a section with the same heading as one that stayed.
 */
function findFromBranch(snapshot: Snapshot, sides: Sides, {theirs}: OldBranch, hosts: HostSkill[]): Section[] {
  const {theirs: file, base, listOurKeys, findHomes} = sides
  const tip = parseFile(snapshot, {...file, text: theirs})
  const returned = findReturned(file, hosts)
  const hadLeft = (section: Section, onBranch: Section): boolean => {
    const ours = listOurKeys(section)
    const held = findHomes(section).flatMap((home) => listTextKeys({file: home.editor.file, section: home.section}))
    const earlier = listTextKeys({file: base, section: findNamesake(base, onBranch) ?? onBranch})
    const hasLostText = earlier.some((key) => held.includes(key) && !ours.includes(key))
    return ours.length === 0 || (hasLostText && onBranch.children.length === 0)
  }
  const isBack = (section: Section): boolean => {
    if (!section.children.every(isBack)) return false
    if (section.passages.length === 0) return section.children.length > 0 && findHomes(section).length > 0
    const onBranch = returned.includes(section) ? findNamesake(tip, section) : undefined
    return (
      onBranch !== undefined && areSame({file, section}, {file: tip, section: onBranch}) && hadLeft(section, onBranch)
    )
  }
  return file.document.sections.filter(isBack)
}

/** Git must show a merge, and the file must have text that a skill has, or be the branch's file as it stands. */
function findMergedBranch(history: History, file: ParsedFile, hosts: HostSkill[]): OldBranch | undefined {
  // A root may keep the introduction of a section whose subsections have moved.
  const hasReturned = findReturned(file, hosts).some(({children}) => children.length === 0 || !hasIndexOrBridge(file))
  const branch = hasReturned || !hasIndexOrBridge(file) ? findOldBranch(history, file.path, file) : undefined
  return branch && (hasReturned || normalize(branch.theirs) === file.document.text) ? branch : undefined
}

/** Lines that git has put into an index have lost their headings, so only the branch's own file says what they mean. */
function refuseGarbledIndex(history: History, file: ParsedFile): void {
  const {document, path, text} = file
  const listed = new Set(findIndexLines(document).map(({fragment}) => fragment))
  const index = getFragments(document, findGeneratedBlocks(document, 'index'))
  const isSuspect = hasBrokenIndex(text) || index.some((one) => !listed.has(one) && !isIndexFrame(one))
  const branch = isSuspect ? findOldBranch(history, path, file) : undefined
  if (!branch || !isGarbled(file, branch)) return
  throw new Refusal(
    path,
    "a merge has mixed an old branch's lines into its index",
    `Run \`git checkout ${branch.tip.slice(0, 12)} -- ${path}\`, which discards any edit of it since the merge, and migrate again. That carries the branch's edits to the skills.`
  )
}

/** Gives undefined unless an old branch has brought text back into this file. */
function mergeIntoFile(draft: Draft, layout: Layout, path: string): Step | undefined {
  const snapshot = draft.after
  const {history} = onDisk(snapshot)
  const hosts = history ? findHostSkills(snapshot, layout) : []
  const [saved] = readEach(snapshot, [path])
  if (!history || !saved || hosts.length === 0) return undefined
  const file = parseFile(snapshot, saved)
  refuseGarbledIndex(history, file)
  const branch = findMergedBranch(history, file, hosts)
  const hasRoot = branch?.ours.type === 'file' || fileAt(snapshot, join(layout.folder, 'AGENTS.md'))
  if (!branch || !hasRoot) return undefined
  const sides = readSides(snapshot, layout, file, branch, hosts)
  return carryBranch(draft, sides, branch, branch.isWhole ? [] : findFromBranch(snapshot, sides, branch, hosts))
}

export function mergeOldBranch(draft: Draft, layout: Layout): Step {
  let step: Step = {draft, notes: []}
  for (const {path} of readEach(draft.after, [...layout.companions.slice(0, 1), ...layout.roots])) {
    const merged = mergeIntoFile(step.draft, layout, path)
    if (!merged) continue
    step = {draft: merged.draft, notes: [...step.notes, ...merged.notes]}
    // A bridge and its root are one text, whereas each of two roots has edits of its own.
    if (!layout.secondRoot) break
  }
  return step
}
