// A branch from before a migration brings text back that has moved. Its edits go to where that text now lives.
import {unique} from '../collections.js'
import {isMarker} from '../document/blocks.js'
import {boundsOf} from '../document/document.js'
import {inOrder, type Fragment} from '../document/fragments.js'
import {indexMarker} from '../document/index-lines.js'
import {findConditions} from '../document/passages.js'
import {isPointer} from '../document/pointers.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {linkChange} from '../edits/change.js'
import {addEdits, addFiles, type Draft} from '../edits/draft.js'
import {drop, isSlice, move, type Drop, type Page} from '../edits/edits.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {Revision} from '../edits/revision.js'
import {shippedModels} from '../judge/models.js'
import {rateStatements} from '../judge/rules.js'
import type {Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import type {Note} from '../note.js'
import {findHosts, indexHeldSections, type Host} from '../plan/hosts.js'
import {join} from '../workspace/paths.js'
import {fileAt, onDisk} from '../workspace/snapshot.js'
import {carrySection, deleteSection, listGists, listText, type Home, type Version} from './carry.js'
import {findOldBranch, type OldBranch} from './past.js'
import {placeSections} from './place.js'

function findNamesake({document}: ParsedFile, {path, occurrence}: Section): Section | undefined {
  return document.sections.find((other) => other.occurrence === occurrence && other.path.join('\n') === path.join('\n'))
}

const areSame = (a: Version, b: Version): boolean => listGists(a).join('\n\n') === listGists(b).join('\n\n')

/** The sections of a root whose headings a skill has, and that no migration has left there. */
function findReturned(file: ParsedFile, hosts: Host[]): Section[] {
  const findHeld = indexHeldSections(hosts)
  return file.document.sections.filter(
    (section) =>
      section.marker !== 'keep' &&
      section.passages.length > 0 &&
      !section.blocks.some(({text}) => isPointer(text)) &&
      findHeld(section).some((held) => held.section.passages.length > 0)
  )
}

/** Of the fragments that went to a skill, the passages that hold a rule. These must be always-on too. */
function findNewRules(theirs: ParsedFile, taken: Fragment[]): Fragment[] {
  const rules =
    taken.length > 0
      ? rateStatements(theirs.document, shippedModels).filter(
          ({isRule, fragment}) => isRule && taken.includes(fragment)
        )
      : []
  return rules.flatMap(({fragment}) => theirs.document.passageByFragment.get(fragment)?.fragments ?? [])
}

function carry(start: Draft, layout: Layout, theirs: ParsedFile, branch: OldBranch, hosts: Host[]): Step {
  const {path} = theirs
  const snapshot = start.after
  const base = parseFile(snapshot, {...theirs, text: branch.base, revision: 'base'})
  const ours =
    branch.isWhole && branch.ours.type === 'file'
      ? parseFile(snapshot, {...theirs, text: branch.ours.text, revision: 'ours'})
      : undefined
  const agents =
    branch.isWhole && !ours?.text.includes(indexMarker) ? fileAt(snapshot, join(layout.folder, 'AGENTS.md')) : undefined
  const roots = (
    branch.isWhole ? [ours ?? [], agents && agents.path !== path ? parseFile(snapshot, agents) : []].flat() : [theirs]
  ).map((file) => new Revision(file))
  const root = roots.at(-1) as Revision
  const skills = new Map(hosts.flatMap(({pages}) => pages).map((page) => [page, new Revision(page)]))
  const findHeld = indexHeldSections(hosts)
  const findHomes = (section: Section | undefined): Home[] => [
    ...(branch.isWhole ? roots : []).flatMap((revision) => {
      const own = section && findNamesake(revision.file, section)
      return own || !section ? [{revision, section: own}] : []
    }),
    ...(section ? findHeld(section) : []).map((held) => ({
      revision: skills.get(held.page) as Revision,
      section: held.section
    }))
  ]
  // Where only some of the branch's text has come back, git must show that the branch has that very text.
  const tip = parseFile(snapshot, {...theirs, text: branch.theirs})
  const isFromBranch = (section: Section): boolean =>
    section.children.length === 0 && areSame({file: theirs, section}, {file: tip, section: findNamesake(tip, section)})
  const sections = branch.isWhole
    ? [undefined, ...theirs.document.sections]
    : findReturned(theirs, hosts).filter(isFromBranch)
  const [notes, used, toRoot, apart]: [Note[], Set<Fragment>, Map<Section, Fragment[]>, Set<Section>] = [
    [],
    new Set(),
    new Map(),
    new Set()
  ]
  for (const section of sections) {
    const version = {file: theirs, section}
    const earlier = section ? findNamesake(base, section) : undefined
    const isKnown = !section || earlier !== undefined
    const isUnchanged = isKnown && areSame(version, {file: base, section: earlier})
    const carried =
      isKnown && !isUnchanged ? carrySection({file: base, section: earlier}, version, findHomes(section)) : undefined
    const rules = carried && !roots.includes(carried.home.revision) ? findNewRules(theirs, carried.taken) : []
    for (const fragment of carried?.taken ?? []) used.add(fragment)
    if (isKnown && !isUnchanged && !carried) {
      const where = findHomes(section).at(-1)?.revision.file.path ?? root.file.path
      notes.push({
        file: path,
        line: section?.heading.line ?? 1,
        message: `Both sides changed ${section ? `"${section.title}"` : 'the opening'}, so the branch's version is in the root and ours in ${where}. Make them one.`
      })
    }
    const whole = theirs.document.fragments.filter(
      (one) =>
        one.section === section &&
        (listText(version).includes(one) ||
          (!isKnown && isMarker(one.block) && one.block.index > (section?.heading.index ?? 0)))
    )
    if (!branch.isWhole) {
      const own = theirs.document.fragments.filter((one) => one.section === section && one.block.pin !== 'generated')
      const kept = rules.length > 0 ? [...boundsOf(theirs.document, section as Section), ...rules] : []
      if (isUnchanged || carried)
        root.drop(
          'branch',
          own.filter((fragment) => !kept.includes(fragment))
        )
    } else if (section && !isUnchanged && (!carried || rules.length > 0)) {
      toRoot.set(section, carried ? inOrder(rules) : whole)
      if (!carried && isKnown) apart.add(section)
    } else if (!section && !isUnchanged && !carried) {
      const added = whole.filter((_, at) => !listGists({file: base}).includes(listGists(version)[at] as string))
      root.add(
        root.file.document.fragments.findIndex((one) => one.section ?? one.block.pin === 'generated'),
        move(theirs, added)
      )
      for (const fragment of added) used.add(fragment)
    }
  }
  for (const section of branch.isWhole
    ? base.document.sections.filter((one) => !findNamesake(theirs, one)).toReversed()
    : []) {
    if (!deleteSection({file: base, section}, findHomes(section)))
      notes.push({file: path, message: `The branch deleted "${section.title}", which has changed since. It stays.`})
  }
  for (const above of unique([...toRoot.keys()].flatMap(ancestorsOf)))
    if (!toRoot.has(above))
      toRoot.set(
        above,
        findConditions(above, false).flatMap(({fragments}) => fragments)
      )
  const findTwin = (section: Section, namesakes: Section[]): Section | undefined =>
    apart.has(section)
      ? undefined
      : namesakes.find(
          ({occurrence, heading}) =>
            occurrence === section.occurrence &&
            !root.file.document.fragmentsByBlock.get(heading)?.some((one) => root.isRemoved(one))
        )
  for (const fragment of placeSections({root, file: theirs, texts: toRoot, findTwin}).used) used.add(fragment)

  const revisions = [...roots, ...skills.values()]
  const isEmptied = ({pieces}: Page): boolean =>
    pieces.every(
      (piece) =>
        !isSlice(piece) ||
        piece.fragment.block.pin === 'front-matter' ||
        piece.fragment.node.type === 'heading' ||
        piece.fragment.node.type === 'html'
    )
  const emptied = [...skills.values()].filter((revision) => revision.drops.length > 0 && isEmptied(revision.toPage()))
  for (const revision of emptied)
    for (const fragment of revision.file.document.fragments)
      revision.drop(fragment.block.pin === 'front-matter' ? 'file-head' : 'branch', [fragment])
  const pages = revisions.filter((revision) => !emptied.includes(revision)).map((revision) => revision.toPage())
  // The branch's links to its own headings lead to wherever those are now.
  const findHeading = ({section, block}: Fragment): Fragment | undefined => {
    const home = block === section?.heading ? findHomes(section).at(-1) : undefined
    return home?.section && home.revision.file.document.fragmentsByBlock.get(home.section.heading)?.[0]
  }
  const dropped: Drop[] = branch.isWhole
    ? drop(
        'branch',
        theirs,
        theirs.document.fragments.filter((one) => !used.has(one))
      ).map((one) => ({...one, twin: findHeading(one.fragment)}))
    : []
  const isLink = branch.isWhole && branch.ours.type === 'link'
  const merged = addEdits(
    {...start, revisions: [...(ours ? [ours] : []), {...base, isBase: true}]},
    {
      pages,
      drops: [...dropped, ...revisions.flatMap(({drops}) => drops)],
      deleted: [...emptied.map(({file}) => file.path), ...(isLink ? [path] : [])]
    }
  )
  const draft =
    branch.ours.type === 'link' && isLink
      ? addFiles(merged, [linkChange(merged.after, path, branch.ours.target)])
      : merged
  const targets = draft.changes.map((change) => change.path).filter((other) => other !== path)
  const message = `This has text from before a migration. ${targets.length > 0 ? `The branch's edits are carried to ${targets.join(', ')}, and the` : 'The'} repeats are dropped.`
  return draft.changes.length > 0 ? {draft, notes: [{file: path, message}, ...notes]} : {draft: start, notes}
}

export function mergeOldBranch(draft: Draft, layout: Layout): Step {
  const snapshot = draft.after
  const {history} = onDisk(snapshot)
  const hosts = history ? findHosts(snapshot, layout) : []
  const files = unique(
    [...layout.companions.slice(0, 1), ...layout.roots].flatMap((path) => fileAt(snapshot, path)?.path ?? [])
  )
  for (const path of history && hosts.length > 0 ? files : []) {
    const file = parseFile(snapshot, fileAt(snapshot, path) as ParsedFile)
    const branch =
      history &&
      findReturned(file, hosts).some(({children}) => children.length === 0) &&
      findOldBranch(history, path, file)
    const hasRoot = branch && (branch.ours.type === 'file' || fileAt(snapshot, join(layout.folder, 'AGENTS.md')))
    if (branch && hasRoot) return carry(draft, layout, file, branch, hosts)
  }
  return {draft, notes: []}
}
