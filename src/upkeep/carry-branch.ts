// Carries an old branch's edits to where their text now lives, in the root or in a skill.
import {hasMadeTitle} from '../../transforms/skill.js'
import {unique} from '../collections.js'
import {isMarker} from '../document/blocks.js'
import {getFragments} from '../document/document.js'
import {inOrder, type Fragment} from '../document/fragments.js'
import {indexMarker} from '../document/index-lines.js'
import {findConditions} from '../document/passages.js'
import {listAncestors, type Section} from '../document/sections.js'
import {makeLinkChange} from '../edits/change.js'
import {addEdits, addFiles, type Draft} from '../edits/draft.js'
import {drop, isSlice, move, type Drop, type Piece} from '../edits/edits.js'
import {FileEditor} from '../edits/file-editor.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {shippedModels} from '../judge/models.js'
import {rateStatements} from '../judge/rules.js'
import type {Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import type {Note} from '../note.js'
import {indexHeldSections, type HostSkill} from '../plan/hosts.js'
import {join} from '../workspace/paths.js'
import {fileAt, sameContent, type Snapshot} from '../workspace/snapshot.js'
import type {OldBranch} from './find-branch.js'
import {makeMergeKey, mergeDefinitions} from './merge-definitions.js'
import {carrySection, deleteSection, listText, listTextKeys, type Home, type Version} from './merge-section.js'
import {findOpeningEnd, keepMarker, placeSections} from './place.js'

export function findNamesake({document}: ParsedFile, {path, occurrence}: Section): Section | undefined {
  return document.sections.find((other) => other.occurrence === occurrence && other.path.join('\n') === path.join('\n'))
}

export const areSame = (a: Version, b: Version): boolean =>
  listTextKeys(a).join('\n\n') === listTextKeys(b).join('\n\n')

/** Finds the passages that went to a skill and hold a rule. These must be always-on too. */
function findNewRules(theirs: ParsedFile, taken: Fragment[]): Fragment[] {
  const statements = taken.length > 0 ? rateStatements(theirs.document, shippedModels) : []
  const rules = statements.filter(({isRule, fragment}) => isRule && taken.includes(fragment))
  return rules.flatMap(({fragment}) => theirs.document.passageByFragment.get(fragment)?.fragments ?? [])
}

/** The three sides of the merge. Ours is spread over roots and skills. */
interface Sides {
  theirs: ParsedFile
  base: ParsedFile
  /** Where there are two, the first is a bridge and the last holds the text. */
  roots: FileEditor[]
  skills: FileEditor[]
  findHomes(section: Section | undefined): Home[]
}

/** Reads our roots: the file as git has it and, if that is only a bridge, AGENTS.md. */
function readOurRoots(snapshot: Snapshot, {folder}: Layout, theirs: ParsedFile, {ours}: OldBranch): ParsedFile[] {
  const own = ours.type === 'file' ? [{...theirs, text: ours.text, mergeSide: 'ours' as const}] : []
  const agents = own[0]?.text.includes(indexMarker) ? undefined : fileAt(snapshot, join(folder, 'AGENTS.md'))
  return [...own, ...(agents && agents.path !== theirs.path ? [agents] : [])].map((file) => parseFile(snapshot, file))
}

function readSides(
  snapshot: Snapshot,
  layout: Layout,
  theirs: ParsedFile,
  branch: OldBranch,
  hosts: HostSkill[]
): Sides {
  const base = parseFile(snapshot, {...theirs, text: branch.base, mergeSide: 'base'})
  const roots = readOurRoots(snapshot, layout, theirs, branch).map((file) => new FileEditor(file))
  const skills = new Map(hosts.flatMap(({pages}) => pages).map((page) => [page, new FileEditor(page)]))
  const findHeld = indexHeldSections(hosts)
  const findHomes = (section: Section | undefined): Home[] => {
    if (!section) return roots.map((editor) => ({editor}))
    const inRoots = roots
      .map((editor) => ({editor, section: findNamesake(editor.file, section)}))
      .filter((home) => home.section)
    const inSkills = findHeld(section).map((held) => ({
      editor: skills.get(held.page) as FileEditor,
      section: held.section
    }))
    return [...inRoots, ...inSkills]
  }
  return {theirs, base, roots, skills: [...skills.values()], findHomes}
}

/** What has become of one of the branch's sections. `rules` are those of its carried fragments that the root needs too. */
interface Outcome {
  kind: 'new' | 'merged' | 'conflict'
  taken: Fragment[]
  rules: Fragment[]
}

function mergeSection({theirs, base, roots, findHomes}: Sides, section: Section | undefined): Outcome {
  const earlier = {file: base, section: section && findNamesake(base, section)}
  const version = {file: theirs, section}
  if (section && !earlier.section) return {kind: 'new', taken: [], rules: []}
  if (areSame(version, earlier)) return {kind: 'merged', taken: [], rules: []}
  const carried = carrySection(earlier, version, findHomes(section))
  if (!carried) return {kind: 'conflict', taken: [], rules: []}
  const {home, taken} = carried
  return {kind: 'merged', taken, rules: roots.includes(home.editor) ? [] : findNewRules(theirs, taken)}
}

function describeConflict({theirs, base, roots, findHomes}: Sides, section: Section | undefined): Note {
  const root = (roots.at(-1) as FileEditor).file.path
  const homes = findHomes(section)
  const home = homes.at(-1)?.editor.file.path
  const other = home ? `the migrated version is in ${home}` : 'the migrated files no longer have that section'
  const what = section ? `"${section.title}"` : 'the opening'
  // An edit may also fail because the section is split over files, or because a skill cannot hold the new text.
  const inBase = new Set(listTextKeys({file: base, section: section && findNamesake(base, section)}))
  const ours = new Set(homes.flatMap((one) => listTextKeys({file: one.editor.file, section: one.section})))
  const isUnchanged = ours.size === inBase.size && [...ours].every((key) => inBase.has(key))
  const cause = isUnchanged ? `An edit of ${what} could not be carried` : `Both sides changed ${what}`
  const message = `${cause}. The old branch's version is in ${root}, and ${other}. Edit them to keep what you want.`
  return {file: theirs.path, line: section?.heading.line ?? 1, message}
}

/** Sections that are spread over several files have no one order, so a new one is only reported. */
function describeNewOrder({theirs, base}: Sides): Note[] {
  const shared = theirs.document.sections.flatMap((section) => findNamesake(base, section) ?? [])
  const moved = shared.find((section, at) => section.heading.index < (shared[at - 1]?.heading.index ?? 0))
  if (!moved) return []
  const message = `The old branch put "${moved.title}" below "${shared[shared.indexOf(moved) - 1]?.title}". A new order of sections is not carried, so reorder them by hand if it matters.`
  return [{file: theirs.path, message}]
}

/** Where both sides changed the opening, what the branch added goes below ours. It gives those fragments. */
function addToOpening({theirs, base, roots}: Sides): Fragment[] {
  const root = roots.at(-1) as FileEditor
  const inBase = new Set(listTextKeys({file: base}))
  const added = listText({file: theirs}).filter((one) => !inBase.has(makeMergeKey(theirs, one)))
  root.add(findOpeningEnd(root.file.document), move(theirs, added))
  return added
}

/** Puts new sections, new rules and the branch's version of each conflict into our root. It gives the fragments used. */
function addToRoot({theirs, roots}: Sides, outcomes: Map<Section, Outcome>): Set<Fragment> {
  const root = roots.at(-1) as FileEditor
  const texts = new Map<Section, Fragment[]>()
  for (const [section, {kind, rules}] of outcomes) {
    const markers = section.blocks.filter((block) => isMarker(block) && block.index > section.heading.index)
    const whole = [
      ...listText({file: theirs, section}),
      ...getFragments(theirs.document, kind === 'new' ? markers : [])
    ]
    if (kind !== 'merged' || rules.length > 0) texts.set(section, inOrder(kind === 'merged' ? rules : whole))
  }
  for (const above of unique([...texts.keys()].flatMap(listAncestors)).filter((one) => !texts.has(one))) {
    const conditions = findConditions(above, false).flatMap(({fragments}) => fragments)
    texts.set(above, conditions)
  }
  const isConflict = (section: Section): boolean => outcomes.get(section)?.kind === 'conflict'
  const isStillThere = ({heading}: Section): boolean =>
    !getFragments(root.file.document, [heading]).some((one) => root.isRemoved(one))
  const findTwin = (section: Section, namesakes: Section[]): Section | undefined =>
    namesakes.find((one) => !isConflict(section) && one.occurrence === section.occurrence && isStillThere(one))
  const markSection = (section: Section): Piece[] => (isConflict(section) ? [keepMarker] : [])
  return placeSections({root, file: theirs, texts, findTwin, markSection}).used
}

/** The branch's changes go to our side, which takes the place of its file. The rest of that file is dropped. */
function carryChanges(sides: Sides): {drops: Drop[]; notes: Note[]; emptied: FileEditor[]} {
  const {theirs, base, roots, skills, findHomes} = sides
  const opening = mergeSection(sides, undefined)
  const outcomes = new Map(theirs.document.sections.map((section) => [section, mergeSection(sides, section)]))
  const conflicts = [[undefined, opening] as const, ...outcomes].filter(([, {kind}]) => kind === 'conflict')
  const notes = conflicts.map(([section]) => describeConflict(sides, section))
  for (const section of base.document.sections.filter((one) => !findNamesake(theirs, one)).toReversed()) {
    const message = `The branch deleted "${section.title}", which has changed since. It stays.`
    if (!deleteSection({file: base, section}, findHomes(section))) notes.push({file: theirs.path, message})
  }
  const carried = [
    ...(opening.kind === 'conflict' ? addToOpening(sides) : opening.taken),
    ...[...outcomes.values()].flatMap(({taken}) => taken),
    ...addToRoot(sides, outcomes)
  ]
  const emptied = dropEmptiedSkills(skills)
  const definitions = mergeDefinitions(base, theirs, roots.at(-1) as FileEditor, [...roots, ...skills])
  const used = new Set([...carried, ...definitions.taken])
  // The branch's links to its own headings lead to wherever those are now.
  const findHeading = ({section, block}: Fragment): Fragment | undefined => {
    const home = block === section?.heading ? findHomes(section).at(-1) : undefined
    return home?.section && getFragments(home.editor.file.document, [home.section.heading])[0]
  }
  const unused = theirs.document.fragments.filter((one) => !used.has(one))
  const drops = drop('branch', theirs, unused).map((one) => ({...one, twin: findHeading(one.fragment)}))
  return {drops, notes: [...notes, ...definitions.notes, ...describeNewOrder(sides)], emptied}
}

/** Drops what is left of each skill whose text the branch has deleted, and gives those. */
function dropEmptiedSkills(skills: FileEditor[]): FileEditor[] {
  const isText = (piece: Piece): boolean =>
    isSlice(piece) &&
    !['yaml', 'heading', 'html', 'definition', 'footnoteDefinition'].includes(piece.fragment.node.type)
  const emptied = skills.filter((skill) => skill.drops.length > 0 && !skill.toPage().pieces.some(isText))
  for (const skill of emptied)
    for (const fragment of skill.file.document.fragments)
      skill.drop(
        fragment.block.pin === 'front-matter' ||
          (hasMadeTitle(skill.file) && fragment.block === skill.file.document.sections[0]?.heading)
          ? 'file-head'
          : 'branch',
        [fragment]
      )
  return emptied
}

export function carryBranch(
  start: Draft,
  layout: Layout,
  theirs: ParsedFile,
  branch: OldBranch,
  hosts: HostSkill[]
): Step {
  const {path} = theirs
  const sides = readSides(start.after, layout, theirs, branch, hosts)
  const {drops, notes, emptied} = carryChanges(sides)
  const editors = [...sides.roots, ...sides.skills]
  const fromGit = [
    ...sides.roots.map(({file}) => file).filter(({mergeSide}) => mergeSide),
    {...sides.base, isBase: true}
  ]
  const link = branch.ours.type === 'link' ? branch.ours.target : undefined
  const edits = {
    pages: editors.filter((editor) => !emptied.includes(editor)).map((editor) => editor.toPage()),
    drops: [...drops, ...editors.flatMap((editor) => editor.drops)],
    deleted: [...emptied.map(({file}) => file.path), ...(link ? [path] : [])]
  }
  const merged = addEdits({...start, mergeInputs: [...start.mergeInputs, ...fromGit]}, edits)
  const draft = link ? addFiles(merged, [makeLinkChange(merged.after, path, link)]) : merged
  const changes = draft.changes.filter((change) => !sameContent(start.after.entry(change.path), change.after))
  if (changes.length === 0) return {draft: start, notes}
  const targets = changes.map((change) => change.path).filter((other) => other !== path)
  const carried = targets.length > 0 ? ` The branch's edits are carried to ${targets.join(', ')}.` : ''
  const message = `This has text from before a migration, and the repeats are dropped.${carried}`
  return {draft, notes: [{file: path, message}, ...notes]}
}
