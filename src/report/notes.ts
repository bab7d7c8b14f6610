// Gathers what a person should check after a migration, in the order in which the report gives it.
import {groupBy, unique} from '../collections.js'
import type {AnchorMap} from '../edits/relink.js'
import {describeGenerator} from '../layout/signs.js'
import type {HookRule} from '../logic/hooks.js'
import {formatPlace, nameSome, type Note} from '../note.js'
import {listOwnSources, type JudgedPackage} from '../plan/judged.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import type {Change, Snapshot} from '../workspace/snapshot.js'
import {describeListing, describeLoading, describeOptions, describeSkippedImport} from './client-notes.js'
import {describeReaders, describeReviewBot} from './readers.js'
import {describeObstacles, describeOwnPlace, describeRivals, describeSelfNames} from './text-notes.js'

/** What came of a plan. */
export interface Outcome {
  changes: Change[]
  after: Snapshot
  anchors: AnchorMap
  hooks: HookRule[]
  /** Why the judge made no split, if it has said. */
  reason?: string
  /** The packages around it are being migrated too. */
  inBatch: boolean
}

function describeHosts({moves}: ResolvedPlan): Note[] {
  const message =
    'This gains text at its end. Its description, its triggers and its index line are as they were, so see that they cover it.'
  return moves.filter(({host, excerpts}) => host && excerpts.length > 0).map(({path}) => ({file: path, message}))
}

function describeIgnoredFiles({afterUpkeep}: JudgedPackage, {changes, inBatch}: Outcome): Note[] {
  // The files that get the author's text are checked with the flows, so a batch asks git only where there are others.
  const written = changes.filter(({after, path}) => after && !(inBatch && /\.md$/.test(path))).map(({path}) => path)
  const message = 'Git ignores this, so nobody else will get it. To share it, add it with `git add -f`.'
  return [...afterUpkeep.ignored(written)].map((file) => ({file, message}))
}

function describeBot({layout: {kind, isForApi}, sources: [root]}: JudgedPackage): Note[] {
  if (!root || isForApi) return []
  const message =
    kind === 'prompt'
      ? "If this is a bot's prompt, add `--for api`. Without that, only an agent that can read files can open the skills."
      : `This reads like a bot's prompt. If an application sends it, run \`skillshift migrate ${root.name} --for api\`.`
  const isLikely = kind === 'prompt' || (kind === 'project' && root.isForBot)
  return isLikely ? [{file: root.name, message}] : []
}

/** Makes one note for all the places of which the same is to be said. */
function joinNotes(notes: Note[]): Note[] {
  return [...groupBy(notes, ({message}) => message)].map(([message, same]) => {
    const others = nameSome(unique(same.map(formatPlace)).slice(1), 8)
    return {...(same[0] as Note), message: others ? `${message} The same goes for ${others}.` : message}
  })
}

export function listNotes(judged: JudgedPackage, resolved: ResolvedPlan, outcome: Outcome): Note[] {
  const {afterUpkeep, layout, bridge} = judged
  const {changes} = outcome
  const sources = listOwnSources(judged)
  const agents = (resolved.plan.notes ?? []).map(({text, ...place}) => ({
    ...place,
    message: `The agent notes: ${text}`
  }))
  const isMoving = resolved.moves.length > 0
  const always = [
    ...(isMoving ? sources.flatMap(describeOwnPlace) : []),
    ...agents,
    ...resolved.notes,
    ...sources
      .flatMap(describeRivals)
      .filter((note) => !resolved.notes.some(({file, line}) => file === note.file && line === note.line)),
    ...sources.flatMap(describeObstacles),
    ...layout.notes.filter(() => changes.length > 0 || !layout.bridge),
    ...(isMoving || !sources[0]?.isMigrated ? describeBot(judged) : [])
  ]
  const describeChanges = (): Note[] => [
    ...judged.inputs.flatMap(
      (file) =>
        (sources.some(({name}) => name === file.path) && describeGenerator(afterUpkeep, layout.folder, file)) || []
    ),
    ...(layout.why ? [layout.why] : []),
    ...bridge.notes,
    ...(outcome.inBatch ? [] : describeSkippedImport(judged)),
    ...describeLoading(judged, outcome),
    ...describeIgnoredFiles(judged, outcome),
    ...describeHosts(resolved),
    ...sources.flatMap(describeSelfNames),
    ...describeReaders(judged, resolved, outcome),
    ...describeReviewBot(judged, resolved),
    ...describeListing(judged, resolved, outcome)
  ]
  return [
    ...always,
    ...(changes.length > 0 ? joinNotes(describeChanges()) : []),
    ...describeOptions(judged, resolved, outcome)
  ]
}
