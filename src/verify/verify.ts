import {isDeepStrictEqual} from 'node:util'
import {groupBy, unique} from '../collections.js'
import {generatedBlocks} from '../document/document.js'
import type {Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {importedFile, importsIn} from '../document/imports.js'
import type {Package, Source} from '../layout/sources.js'
import type {Note} from '../note.js'
import type {Host} from '../plan/hosts.js'
import {indexFrame} from '../plan/index-frame.js'
import type {Move, Remainder, ResolvedPlan} from '../plan/resolved.js'
import {Refusal} from '../refusal.js'
import {withImports} from '../runtimes/imports.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, kindOf, resolve, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {verifyBridge} from './bridge.js'
import {compare, isProgramOf, type SourceLeaf} from './compare.js'
import {leavesOf, type Leaf} from './leaves.js'
import type {Side} from './links.js'
import {isOrdinary} from '../document/whole.js'
import {readingOf} from './reading.js'
import {sideOf} from './side.js'
import {findSkillFaults} from './skills-found.js'
import {isSupport} from './support.js'

/** What the checks of one change share. */
interface Proof {
  read: Package
  after: Side
  /** The source leaves of an excerpt. */
  leavesIn(excerpt: {source: Source; fragments: Fragment[]}): SourceLeaf[]
  /** Every leaf and every file that the plan accounts for so far. */
  seen: Leaf[]
  files: Set<string>
}

const canary =
  /^<paragraph >If asked for the canary of [\w./-]*, answer "canary-\w{6}"\. <!-- skillshift:canary --><\/>$/

function leavesByFragment(side: Side, source: Source): Map<Fragment, SourceLeaf[]> {
  const {fragments} = source.document
  let at = 0
  const leaves = leavesOf(side, source.path).map((leaf) => {
    while ((fragments[at + 1]?.start ?? Infinity) <= leaf.last) at++
    return {...leaf, source, fragment: fragments[at] as Fragment}
  })
  return groupBy(leaves, ({fragment}) => fragment)
}

function verifyRoot({read, after, leavesIn, seen}: Proof, remainder: Remainder): Note[] {
  const {source, pointers, indexed, copies} = remainder
  const {title, lead} = indexFrame(source, (indexed[0]?.source ?? source).phrases, read.layout, (text) => `\`${text}\``)
  const isNewIndex = indexed.length > 0 && generatedBlocks(source.document, 'index').length === 0
  const lines = indexed.map(({trigger, indexPath}) => `${trigger.trim().replace(/[.:]$/, '')}: \`${indexPath}\``)
  const inserts = [...pointers.values(), ...(isNewIndex ? [title, lead] : []), ...lines]
  // The canary goes to the end.
  const planned = leavesIn(remainder).filter(({key}) => !canary.test(key))
  const actual = leavesOf(after, source.path).filter(({key}) => !canary.test(key))
  const repeats = [...planned.filter(({isRuleCopy}) => isRuleCopy), ...copies.flatMap(leavesIn)]
  seen.push(...actual)
  return [
    ...compare(
      planned.filter(({isRuleCopy}) => !isRuleCopy),
      inserts,
      actual.filter(({isRuleCopy}) => !isRuleCopy),
      source.path,
      true
    ),
    ...compare(
      repeats,
      [],
      actual.filter(({isRuleCopy}) => isRuleCopy),
      source.path,
      true
    )
  ]
}

/** A skill that exists keeps all that it had, and must have what is dropped as a repeat. */
function hostFaults({after, leavesIn, seen}: Proof, {path, repeats}: Move, host: Host): Note[] {
  const leaves = host.pages.flatMap((page) => leavesOf(after, page.path))
  const isHeld = (leaf: Leaf): boolean =>
    leaves.some(({key}) => key === leaf.key) ||
    host.scripts.some((script) => isProgramOf(leaf, after.textAt(script.path)))
  const repeated = repeats.flatMap(leavesIn)
  seen.push(...repeated)
  return [
    ...(after.textAt(path).startsWith(host.file.document.text)
      ? []
      : [{file: path, message: 'the text that it has would be altered'}]),
    ...repeated
      .filter((leaf) => !isHeld(leaf))
      .map(({source, line}) => ({...source.locate(line), message: `this text would be lost, as ${path} lacks it`}))
  ]
}

function newFileFaults({read, after}: Proof, {path, destination, name, description, paths}: Move): Note[] {
  const text = after.textAt(path)
  const planned = destination === 'skill' ? {name, description} : destination === 'rule' ? {paths} : {}
  return [
    ...(kindOf(read.snapshot, path) ? ['it would overwrite a skill'] : []),
    ...(destination === 'skill' ? findSkillFaults(path, text) : []),
    ...(isDeepStrictEqual(readFrontMatter(text).data, planned) ? [] : ['its front matter is not as planned'])
  ].map((message) => ({file: path, message}))
}

function verifyMove(proof: Proof, move: Move): Note[] {
  const {after, leavesIn, seen, files} = proof
  const {path, host, excerpts, scripts} = move
  const reading = readingOf(after, move, files).filter(({key}, at) => at > 0 || key !== `<heading >${move.title}</>`)
  const altered = scripts
    .flatMap((script) => script.files)
    .filter((file) => after.textAt(file.path) !== file.text || !files.has(file.path))
  seen.push(...reading)
  return [
    ...(host ? hostFaults(proof, move, host) : newFileFaults(proof, move)),
    ...compare(excerpts.flatMap(leavesIn), [], reading, path, false, move.loose),
    ...altered.map((file) => ({file: file.path, message: 'this script would be lost or altered'}))
  ]
}

/** The plan itself must give all text a home, and keep each rule always-on. Definitions go wherever they are used. */
function verifyCoverage({read, leavesIn, seen}: Proof, {moves, remainders, kept}: ResolvedPlan): Note[] {
  const alwaysOn = new Set(
    remainders.flatMap((remainder) => [remainder, ...remainder.copies]).flatMap(({fragments}) => fragments)
  )
  const placed = new Set([
    ...alwaysOn,
    ...moves.flatMap(({excerpts, repeats}) => [...excerpts, ...repeats]).flatMap(({fragments}) => fragments)
  ])
  const leavesOfAll = (sources: Source[]): SourceLeaf[] =>
    sources.flatMap((source) => leavesIn({source, fragments: source.document.fragments}))
  const definitions = (leaves: Leaf[]): Set<string> =>
    new Set(leaves.filter(({isDefinition}) => isDefinition).map(({key}) => key))
  const own = leavesOfAll(remainders.map(({source}) => source))
  const [was, is] = [definitions(leavesOfAll(read.sources)), definitions(seen)]
  const isSaid = (fragment: Fragment, source: Source): boolean =>
    alwaysOn.has(fragment) ||
    (source.shared &&
      (Boolean(fragment.block.pin) ||
        leavesIn({source, fragments: [fragment]}).every(({key}) =>
          seen.some((leaf) => leaf.isRuleCopy && leaf.key === key)
        )))
  return [
    ...own
      .filter(({fragment, isDefinition, key}) => (isDefinition ? !is.has(key) : !placed.has(fragment)))
      .map(({source, line}) => ({...source.locate(line), message: 'this text would be lost'})),
    ...seen
      .filter(({isDefinition, key}) => isDefinition && !was.has(key))
      .map(({path, line}) => ({file: path, line, message: 'this text is not in the plan'})),
    ...kept
      .filter(({rule, source}) => !isSaid(rule.fragment, source))
      .map(({source, rule}) => ({...source.locate(rule.line), message: 'this rule would no longer be always-on'}))
  ]
}

function unloadedFiles(
  {snapshot, layout}: Package,
  after: Snapshot,
  replaced: ReadonlySet<string>,
  changed: ReadonlySet<string>
): Note[] {
  const entries = unique([...(layout.bridge ? [layout.bridge.claudePath] : []), ...layout.companions, ...layout.roots])
  const starts = entries.filter((path) => kindOf(snapshot, path))
  const loaded = new Set(withImports(after, starts).map(({path}) => path))
  const lost = withImports(snapshot, starts)
    .map(({path}) => path)
    .filter((path) => !replaced.has(path) && !changed.has(path))
  return unique([...lost, ...layout.roots])
    .filter((path) => !loaded.has(path))
    .map((file) => ({file, message: 'this file would no longer load'}))
}

/** Holds the changes against the project before them and the plan. It knows nothing of how they were made. */
export function verify(read: Package, resolved: ResolvedPlan, changes: Change[]): Note[] {
  const {snapshot, bridged, bridge, sources, inputs, layout} = read
  const changed = new Set(changes.map(({path}) => path))
  const moved = withChanges(snapshot, changes)
  const replaced = new Set(resolved.moves.flatMap(({destination, path}) => (destination === 'index' ? [path] : [])))
  const unimported =
    [...replaced].length === 0
      ? []
      : sources.flatMap(({path, document}) =>
          importsIn(document.tree, document.text)
            .map(({target}) => target)
            .filter((target) => replaced.has(resolve(bridged, join(folderOf(path), importedFile(target))) ?? ''))
        )
  const isWhole = sources.every(({document}) => snapshot.cache.get(isOrdinary, document.text))
  const rewritten = new Set([...changed, ...sources.map(({path}) => path)])
  const before = sideOf(bridged, rewritten, isWhole, unimported)
  const bySource = new Map<Source, Map<Fragment, SourceLeaf[]>>()
  const proof: Proof = {
    read,
    after: sideOf(moved, rewritten, isWhole, unimported),
    leavesIn({source, fragments}) {
      if (!bySource.has(source)) bySource.set(source, leavesByFragment(before, source))
      return fragments.flatMap((fragment) => bySource.get(source)?.get(fragment) ?? [])
    },
    seen: [],
    files: new Set(resolved.remainders.map(({source}) => source.path))
  }
  const joined = bridge.changes.map(({path}) => path)
  const bridgeFaults = verifyBridge(
    sideOf(snapshot, new Set(joined), isWhole),
    sideOf(bridged, new Set(joined), isWhole),
    inputs.map(({path}) => path).filter((path) => joined.includes(path)),
    unique(joined.map((path) => fileAt(bridged, path)?.path ?? path)).filter((path) => joined.includes(path))
  )
  const faults = [
    ...bridgeFaults,
    ...resolved.remainders.flatMap((remainder) => verifyRoot(proof, remainder)),
    ...resolved.moves.filter(({destination}) => destination !== 'index').flatMap((move) => verifyMove(proof, move)),
    ...verifyCoverage(proof, resolved),
    ...unloadedFiles(read, moved, replaced, changed)
  ]
  const alwaysOn = sources.map(({path}) => proof.after.textAt(path)).join('\n')
  const isBridge = ({path, after}: Change): boolean =>
    bridge.changes.some((change) => change.path === path && isDeepStrictEqual(change.after, after))
  const strays = changes.filter(
    (change) => !proof.files.has(change.path) && !isBridge(change) && !isSupport(change, moved, layout, alwaysOn)
  )
  return [...faults, ...strays.map(({path}) => ({file: path, message: 'this change is not in the plan'}))]
}

export function refuseFaults([fault]: Note[], fix: string): void {
  if (!fault) return
  const place = fault.line ? `${fault.file}:${fault.line}` : fault.file
  throw new Refusal(
    place,
    `verification failed: ${fault.message}`,
    `Nothing was written. ${fix}, and please report this as a bug.`
  )
}

export function verifyOrThrow(read: Package, resolved: ResolvedPlan, changes: Change[]): void {
  if (changes.length > 0)
    refuseFaults(verify(read, resolved, changes), 'Put <!-- skillshift: keep --> below the heading of that section')
}
