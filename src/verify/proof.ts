import {Cache} from '../cache.js'
import {lintMarker} from '../document/blocks.js'
import {normalize} from '../document/endings.js'
import type {Claim, Draft, Origin} from '../edits/draft.js'
import type {DropReason} from '../edits/edits.js'
import type {Note} from '../note.js'
import {fileAt, kindOf, type Snapshot} from '../workspace/snapshot.js'
import {readOutline, type Leaf, type Outline} from './leaves.js'
import type {Side} from './words.js'

/** The extra checks of a migration: each new skill is indexed, and certain rules stay always-on. */
export interface Promises {
  /** The files from which clients load the rest. Each new skill must be named in what they load. */
  roots: string[]
  /** Lines that must still be always-on. */
  rules: Origin[]
}

/** A leaf to be written, and the one on the disk that the edits say it is. */
export interface Match {
  was: Leaf
  is: Leaf
  isCopy: boolean
}

/** The two sides of a draft, read for the clauses to check. */
export interface Proof {
  draft: Draft
  promises?: Promises
  before: Side
  after: Side
  /** The leaves of the files that the edits replace, and of those that they write. Our markers are left out. */
  originals: Leaf[]
  written: Leaf[]
  pairs: Match[]
  originalByLeaf: ReadonlyMap<Leaf, Leaf>
  /** The originals that are said to be dropped. */
  reasonByLeaf: ReadonlyMap<Leaf, DropReason>
  /** The common base of a merge. */
  bases: Outline[]
  claimOf(leaf: Leaf, line?: number): Claim | undefined
}

/** One thing that must hold. It gives the places at which it does not. */
export type Clause = (proof: Proof) => Note[]

export function fault({file, line}: Leaf, message: string): Note {
  return {file: file.path, line, message}
}

const marker =
  /^<!--\s*(?:\/?skillshift:\s*(?:keep|move|index|rules|guardrails|no-scripts|(?:tool|stays|unlisted) [^\n]*)\s*)?-->$/i

function readText(file: Outline): Leaf[] {
  return file.leaves.filter(({kind, content}) => kind !== 'html' || !(marker.test(content) || content === lintMarker))
}

const mapLeavesByLine = (file: Outline | undefined): Map<number, Leaf> =>
  new Map(file?.leaves.map((leaf) => [leaf.line, leaf]))

export function startProof(draft: Draft, promises?: Promises): Proof {
  const edited = new Set(draft.claims.keys())
  const deleted = new Set([...edited].filter((path) => !draft.after.entry(path)))
  const cache = new Cache()
  const readSide = (snapshot: Snapshot): Side => {
    const read = (path: string): Outline => {
      const file = fileAt(snapshot, path)
      return readOutline(file?.path ?? path, normalize(file?.text ?? ''))
    }
    return {snapshot, edited, deleted, read: (path) => cache.get(read, path)}
  }
  const [before, after] = [readSide(draft.before), readSide(draft.after)]
  const revisions = draft.mergeInputs.map((one) => ({...one, outline: readOutline(one.path, normalize(one.text))}))
  const findFile = ({path, mergeSide}: Origin): Outline | undefined =>
    mergeSide ? revisions.find((one) => one.path === path && one.mergeSide === mergeSide)?.outline : before.read(path)
  const findLeaf = (origin: Origin): Leaf | undefined => cache.get(mapLeavesByLine, findFile(origin)).get(origin.line)
  const claimOf: Proof['claimOf'] = (leaf, line = leaf.line) => draft.claims.get(leaf.file.path)?.[line - 1]
  const replaced = [...edited].filter((path) => kindOf(draft.before, path) === 'file').map(before.read)
  const written = [...edited]
    .filter((path) => kindOf(draft.after, path) === 'file' && !draft.sourcesByFile.has(path))
    .map(after.read)
    .flatMap(readText)
  const pairs = written.flatMap((is) => {
    const claim = claimOf(is)
    const was = claim && claim.kind !== 'insert' ? findLeaf(claim) : undefined
    return was ? [{was, is, isCopy: claim?.kind === 'copy'}] : []
  })
  const dropped = draft.drops.map((origin) => [findLeaf(origin), origin.reason] as const)
  return {
    draft,
    promises,
    before,
    after,
    originals: [...replaced, ...revisions.filter(({isBase}) => !isBase).map(({outline}) => outline)].flatMap(readText),
    written,
    pairs,
    originalByLeaf: new Map(pairs.map(({was, is}) => [is, was])),
    reasonByLeaf: new Map(dropped.filter((entry): entry is [Leaf, DropReason] => entry[0] !== undefined)),
    bases: revisions.filter(({isBase}) => isBase).map(({outline}) => outline),
    claimOf
  }
}
