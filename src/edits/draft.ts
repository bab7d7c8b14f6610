// A run's operations are composed here. Each works on the files as the last one left them, and the draft keeps, for
// every line, where on the disk it came from. So the verifier needs no step in between.
import {groupBy, unique} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import {fileAt, sameContent, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import type {Flow} from '../workspace/verified.js'
import {makeFileChange} from './change.js'
import {isSlice, type Drop, type DropReason, type Edits, type Insert, type Piece} from './edits.js'
import type {ParsedFile} from './parsed-file.js'
import type {AnchorMap} from './relink.js'
import {renderEdits, type RenderedPage} from './render.js'

/** A line of a file as it was before the run or, with a `mergeSide`, as git has it. */
export interface Origin {
  path: string
  line: number
  mergeSide?: string
}

/** What the edits say of one line to be written. The verifier takes none of it on trust. */
export type Claim = (Origin & {kind: 'move' | 'copy'}) | Pick<Insert, 'kind' | 'reason' | 'text'>

export interface Draft {
  before: Snapshot
  /** The project with the changes so far. */
  after: Snapshot
  changes: Change[]
  /** For each file that edits have written, a claim for each line. A file that they have deleted has none. */
  claims: ReadonlyMap<string, readonly (Claim | undefined)[]>
  drops: readonly (Origin & {reason: DropReason})[]
  /** Each flow leads from a file that drops a repeat to the one that has the same text. */
  repeats: readonly Flow[]
  /** The files from git that a merge has read: the text that it brings back, and the common base. */
  mergeInputs: readonly (Pick<ParsedFile, 'path' | 'text' | 'mergeSide'> & {isBase?: boolean})[]
  /** For each file that is not Markdown and has some of the author's words, the files that they come from. */
  sourcesByFile: ReadonlyMap<string, string[]>
  /** Where the last edits have put each anchor. */
  anchors: AnchorMap
}

export function startDraft(before: Snapshot): Draft {
  return {
    before,
    after: before,
    changes: [],
    claims: new Map(),
    drops: [],
    repeats: [],
    mergeInputs: [],
    sourcesByFile: new Map(),
    anchors: new Map()
  }
}

/** Says where a line of a file in the draft came from. */
export function traceLine(
  draft: Draft,
  {path, mergeSide}: Pick<ParsedFile, 'path' | 'mergeSide'>,
  line: number
): Claim | undefined {
  const claims = mergeSide ? undefined : draft.claims.get(path)
  return claims ? claims[line - 1] : {kind: 'move', path, line, mergeSide}
}

/** Lists the files on the disk whose text a file in the draft has. */
export function traceSources(draft: Draft, path: string): string[] {
  const claims = draft.claims.get(path)
  if (!claims) return draft.sourcesByFile.get(path) ?? [path]
  return unique(claims.flatMap((claim) => (claim && claim.kind !== 'insert' ? [claim.path] : [])))
}

/** `text` is the line as it will be written, and `down` its place in the piece. */
function claimLine(draft: Draft, piece: Piece, text: string, down: number): Claim | undefined {
  if (!isSlice(piece)) return {kind: 'insert', reason: piece.reason, text}
  if (piece.countsAs) return {kind: 'insert', reason: piece.countsAs, text}
  const earlier = traceLine(draft, piece.file, piece.fragment.line + down)
  if (earlier?.kind === 'insert') return {...earlier, text}
  return earlier && (piece.kind === 'copy' ? {...earlier, kind: 'copy'} : earlier)
}

function claimLines(draft: Draft, {placed}: RenderedPage): (Claim | undefined)[] {
  const claims: (Claim | undefined)[] = []
  for (const {piece, line, text} of placed)
    for (const [down, own] of text.split('\n').entries()) claims[line - 1 + down] = claimLine(draft, piece, own, down)
  return claims
}

/** Takes from the group and from others each right to a file that they lack for one of its sources. */
function limitMode(draft: Draft, change: Change): Change {
  if (change.after?.type !== 'file') return change
  let {mode} = change.after
  for (const path of traceSources(draft, change.path)) {
    const source = fileAt(draft.before, path)?.mode ?? 0o777
    mode &= ~((source & 0o040 ? 0 : 0o070) | (source & 0o004 ? 0 : 0o007))
  }
  return {...change, after: {...change.after, mode}}
}

/** Keeps one change for each path, at the place of its first, and none that changes nothing. */
function addChanges(draft: Draft, added: Change[]): Draft {
  const all = [...draft.changes, ...added.map((change) => limitMode(draft, change))]
  const changes = [...new Map(all.map(({path, after}) => [path, after]))]
    .map(([path, after]) => ({path, before: draft.before.entry(path), after}))
    .filter(({before, after}) => !sameContent(before, after))
  return {...draft, changes, after: withChanges(draft.before, changes)}
}

/** Finds the lines on the disk that these drops come to. What an earlier step has inserted needs no reason to go. */
function traceDrops(draft: Draft, drops: Drop[]): Draft['drops'] {
  return drops.flatMap(({reason, file, fragment: {line, lastLine}}) => {
    const claims = Array.from({length: lastLine - line + 1}, (_, down) => traceLine(draft, file, line + down))
    return claims.flatMap((claim) => (claim && claim.kind !== 'insert' ? [{...claim, reason}] : []))
  })
}

function findRepeatFlows(pages: RenderedPage[], drops: Drop[]): Flow[] {
  const twins = new Set(drops.map(({twin}) => twin))
  const homes = new Map<Fragment | undefined, string>()
  for (const {path, pieces} of pages)
    for (const {fragment} of pieces.filter(isSlice)) if (twins.has(fragment)) homes.set(fragment, path)
  return [...groupBy(drops, ({file}) => file.path)].flatMap(([from, own]) =>
    unique(own.flatMap(({twin}) => homes.get(twin) ?? [])).map((to) => ({from, to}))
  )
}

/** Renders edits into the draft. They must be over the files as the draft has them. */
export function addEdits(draft: Draft, edits: Edits): Draft {
  const {drops = [], deleted = []} = edits
  if (edits.pages.length + deleted.length === 0) return draft
  const {pages, anchors} = renderEdits(edits)
  const claims = new Map(draft.claims)
  for (const path of deleted) claims.set(path, [])
  for (const page of pages) claims.set(page.path, claimLines(draft, page))
  const written = pages.map(({path, text, like}) => {
    const existing = draft.after.entry(path)
    return makeFileChange(
      draft.after,
      path,
      text,
      existing?.type === 'file' && !deleted.includes(path) ? existing : like
    )
  })
  const next = {
    ...draft,
    claims,
    anchors,
    drops: [...draft.drops, ...traceDrops(draft, drops)],
    repeats: [...draft.repeats, ...findRepeatFlows(pages, drops)]
  }
  return addChanges(next, [...deleted.map((path) => ({path})), ...written])
}

/** Adds links and files that are not Markdown, such as scripts and settings. `from` are the files that they quote. */
export function addFiles(draft: Draft, changes: Change[], from: string[] = []): Draft {
  if (changes.length === 0) return draft
  const sources = unique(
    from.flatMap((path) => [...traceSources(draft, path), ...(draft.before.entry(path) ? [path] : [])])
  )
  const sourcesByFile = new Map([...draft.sourcesByFile, ...changes.map(({path}) => [path, sources] as const)])
  return addChanges({...draft, sourcesByFile}, changes)
}
