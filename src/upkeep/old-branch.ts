// A branch from before a migration brings text back that has moved. This finds such a file, and has its edits carried.
import {getFragments, findGeneratedBlocks} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {hasBrokenIndex, findIndexLines} from '../document/index-lines.js'
import type {Draft} from '../edits/draft.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {readEach} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import {findHolders, findHostSkills, indexHeldSections, type HostSkill} from '../plan/hosts.js'
import {Refusal} from '../refusal.js'
import {join} from '../workspace/paths.js'
import {fileAt, kindOf, listFolder, onDisk, type History, type Snapshot} from '../workspace/snapshot.js'
import {areSame, carryBranch, findNamesake} from './carry-branch.js'
import {findOldBranch, hasIndexOrBridge, isGarbled} from './find-branch.js'
import {listText} from './merge-section.js'
import {isIndexFrame} from './own-words.js'

/** A merge of lines mixes the branch's text with ours, and only the branch's own file says what it changed. */
function refuseMixedFile(snapshot: Snapshot, history: History, file: ParsedFile, hosts: HostSkill[]): void {
  const {document, path, text} = file
  const listed = new Set(findIndexLines(document).map(({fragment}) => fragment))
  const index = getFragments(document, findGeneratedBlocks(document, 'index'))
  const isSuspect = hasBrokenIndex(text) || index.some((one) => !listed.has(one) && !isIndexFrame(one))
  // A root may keep the introduction of a section whose subsections have moved.
  const rivals = [...findHolders(file, hosts)].flatMap(([section, {isSame}]) =>
    isSame || section.marker === 'keep' || section.children.length > 0 ? [] : [section]
  )
  const branch = isSuspect || rivals.length > 0 ? findOldBranch(history, path, file) : undefined
  if (!branch) return
  const tip = parseFile(snapshot, {...file, text: branch.theirs})
  const isBack = rivals.some((section) => areSame({file, section}, {file: tip, section: findNamesake(tip, section)}))
  if (!isBack && !isGarbled(file, branch)) return
  throw new Refusal(
    path,
    "a merge has mixed an old branch's lines into it",
    `Run \`git checkout ${branch.tip.slice(0, 12)} -- ${path}\`, which discards any edit of it since the merge, and migrate again. That carries the branch's edits to the skills.`
  )
}

/** Without a merge, nothing tells the old file's edits from ours, and migrating it would lose those or double a skill. */
function refuseUnmergedFile(history: History, file: ParsedFile, hosts: HostSkill[]): void {
  const {path} = file
  const findHeld = indexHeldSections(hosts)
  const held = file.document.sections
    .filter(({marker}) => marker !== 'keep')
    .flatMap((section) => findHeld(section).map((place) => ({...place, section})))
  const commit = held[0] && history.commitsOf(path).find((one) => hasIndexOrBridge(history.entryAt(one, path)))
  if (!commit) return
  const readCommitted = (at: string): string => {
    const entry = history.entryAt(commit, at)
    return entry?.type === 'file' ? normalize(entry.text) : ''
  }
  const root = readCommitted(path)
  for (const {section, host, page} of held) {
    const isBack = listText({file, section}).some(({text}) => !root.includes(text))
    if (!isBack || !readCommitted(page.path).includes(section.title)) continue
    throw new Refusal(
      path,
      `"${section.title}" is back from the skill ${host.name}, but git shows no merge to tell the edits by, as after a squash or a stash`,
      `Save a copy, and run \`git checkout ${commit.slice(0, 12)} -- ${path}\` to get the migrated file back. Then merge the old branch without --squash, or make its edits by hand.`
    )
  }
}

/** Git cannot merge a file with a link, so it keeps the link and sets the file aside as `CLAUDE.md~branch`. */
function refuseFileSetAside(snapshot: Snapshot, {folder}: Layout): void {
  const link = join(folder, 'CLAUDE.md')
  const name = listFolder(snapshot, folder).find((one) => /^CLAUDE\.md~./.test(one))
  if (!name || kindOf(snapshot, link) !== 'link' || !hasIndexOrBridge(fileAt(snapshot, link))) return
  const aside = join(folder, name)
  // The name may end in a commit's subject.
  const paths = [aside, link].map((path) => `'${path.replaceAll("'", "'\\''")}'`).join(' ')
  throw new Refusal(
    aside,
    `a merge has left an old branch's file here, since ${link} is a link`,
    `Run \`mv ${paths} && git add ${paths}\` and migrate again. That carries the branch's edits and brings the link back. If they are not wanted, delete the file.`
  )
}

/** Gives undefined unless git shows that this file is an old branch's, as it was there or with text that a skill has. */
function mergeIntoFile(draft: Draft, layout: Layout, path: string): Step | undefined {
  const snapshot = draft.after
  const {history} = onDisk(snapshot)
  const hosts = history ? findHostSkills(snapshot, layout) : []
  const [saved] = readEach(snapshot, [path])
  if (!history || !saved || hosts.length === 0) return undefined
  const file = parseFile(snapshot, saved)
  if (hasIndexOrBridge(file)) return void refuseMixedFile(snapshot, history, file, hosts)
  const branch = findOldBranch(history, path, file)
  if (!branch) return void refuseUnmergedFile(history, file, hosts)
  if (branch.ours.type === 'link' && !fileAt(snapshot, join(layout.folder, 'AGENTS.md'))) return undefined
  const findHeld = indexHeldSections(hosts)
  const hasMovedText = file.document.sections.some(
    (own) => own.marker !== 'keep' && own.passages[0] && findHeld(own).some(({section}) => section.passages[0])
  )
  const isFromBranch = hasMovedText || normalize(branch.theirs) === file.document.text
  return isFromBranch ? carryBranch(draft, layout, file, branch, hosts) : undefined
}

export function mergeOldBranch(draft: Draft, layout: Layout): Step {
  refuseFileSetAside(draft.after, layout)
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
