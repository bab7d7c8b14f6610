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
import {findHostSkills, indexHeldSections, type HostSkill} from '../plan/hosts.js'
import {Refusal} from '../refusal.js'
import {join} from '../workspace/paths.js'
import {fileAt, onDisk, type History, type Snapshot} from '../workspace/snapshot.js'
import {areSame, carryBranch, findNamesake, readSides} from './carry-branch.js'
import {findOldBranch, hasIndexOrBridge, isGarbled, type OldBranch} from './find-branch.js'
import {isIndexFrame} from './own-words.js'

/** Finds the sections of a root whose headings a skill has, and that no migration has left there. */
function findReturned(file: ParsedFile, hosts: HostSkill[]): Section[] {
  const findHeld = indexHeldSections(hosts)
  return file.document.sections.filter(
    (section) =>
      section.marker !== 'keep' &&
      section.passages.length > 0 &&
      !section.blocks.some(({text}) => isPointer(text)) &&
      findHeld(section).some((held) => held.section.passages.length > 0)
  )
}

/** Where only some of the branch's text has come back, git must show that the branch has that very text. */
function findFromBranch(snapshot: Snapshot, file: ParsedFile, {theirs}: OldBranch, hosts: HostSkill[]): Section[] {
  const tip = parseFile(snapshot, {...file, text: theirs})
  return findReturned(file, hosts).filter(
    (section) =>
      section.children.length === 0 && areSame({file, section}, {file: tip, section: findNamesake(tip, section)})
  )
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

export function mergeOldBranch(draft: Draft, layout: Layout): Step {
  const snapshot = draft.after
  const {history} = onDisk(snapshot)
  const hosts = history ? findHostSkills(snapshot, layout) : []
  if (!history || hosts.length === 0) return {draft, notes: []}
  for (const saved of readEach(snapshot, [...layout.companions.slice(0, 1), ...layout.roots])) {
    const file = parseFile(snapshot, saved)
    refuseGarbledIndex(history, file)
    const branch = findMergedBranch(history, file, hosts)
    const hasRoot = branch?.ours.type === 'file' || fileAt(snapshot, join(layout.folder, 'AGENTS.md'))
    if (!branch || !hasRoot) continue
    const returned = branch.isWhole ? [] : findFromBranch(snapshot, file, branch, hosts)
    return carryBranch(draft, readSides(snapshot, layout, file, branch, hosts), branch, returned)
  }
  return {draft, notes: []}
}
