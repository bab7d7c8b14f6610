import type {Cache} from '../cache.js'
import {sum} from '../collections.js'
import {describeDamage} from '../runtimes/damage.js'
import {readContextFiles, uniqueByPath} from '../runtimes/files.js'
import type {Category, ContextFile, Hook, Machine, Runtime} from '../runtimes/runtime.js'
import {countTokens} from '../tokens/count.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {findCut, type Cut} from './cuts.js'

export interface Item {
  path: string
  category: Category
  tokens: number
  importedBy?: string
  /** It is outside version control, and is counted only under `--user`. */
  personal?: boolean
  /** This says what is wrong with the file. The count then rests on the best reading of it. */
  damage?: string
}

/** What a client loads before the first message. */
export interface Bill {
  tokens: number
  /** The largest comes first. */
  items: Item[]
  cuts: Cut[]
  /** The output of these session-start hooks is not in `tokens`. */
  unmeasured: Hook[]
}

function billFile(file: ContextFile, runtime: Runtime, cache: Cache): Item {
  const {path, category, text, cut, importedBy, personal} = file
  const kept = file.droppedFor ? '' : cut ? text.slice(0, cut.start) + text.slice(cut.end) : text
  return {
    path,
    category,
    tokens: cache.get(countTokens, runtime.stripUnsent?.(kept, cache) ?? kept),
    importedBy,
    personal,
    damage: describeDamage(file)
  }
}

export function addItems(bill: Bill, more: Item[]): Bill {
  const items = [...bill.items, ...more].sort((a, b) => b.tokens - a.tokens)
  return {...bill, items, tokens: sum(items.map(({tokens}) => tokens))}
}

/** `extraFiles` count once each, whether or not the client would load them. */
export function drawUpBill(
  snapshot: Snapshot,
  runtime: Runtime,
  folder: string,
  extraFiles: string[] = [],
  machine?: Machine
): Bill {
  const place = {snapshot, folder, machine}
  const loaded = runtime.load(place)
  const extra = uniqueByPath(readContextFiles(snapshot, extraFiles)).filter(
    ({path}) => !loaded.some((it) => it.path === path)
  )
  const listing = runtime.listSkills(place).map((skill): Item => ({
    path: skill.path,
    category: 'listing',
    tokens: countTokens(runtime.writeEntry(skill, place)),
    personal: skill.personal
  }))
  const offers = (runtime.listOffers?.(place) ?? []).map(({path, category, text, ownTokens = 0, personal}): Item => ({
    path,
    category,
    tokens: countTokens(text) + ownTokens,
    personal
  }))
  const cuts = loaded.flatMap((file) => findCut(file, snapshot.cache))
  const empty = {tokens: 0, items: [], cuts, unmeasured: runtime.listHooks?.(place) ?? []}
  return addItems(empty, [
    ...[...loaded, ...extra].map((file) => billFile(file, runtime, snapshot.cache)),
    ...listing,
    ...offers
  ])
}

/** Counts the tokens that the client puts around a bill's files. They are not the project's, so no budget counts them. */
export function countWrapping({items}: Bill, {wrapping = {once: 0, each: 0}}: Runtime): number {
  const files = items.filter(({category}) => ['instructions', 'import', 'rule', 'memory'].includes(category))
  return files.length > 0 ? wrapping.once + files.length * wrapping.each : 0
}

/** Lists what the client truncates. It is quicker than a bill, since it counts no tokens. */
export function listCuts(snapshot: Snapshot, runtime: Runtime, folder: string): Cut[] {
  return runtime.load({snapshot, folder}).flatMap((file) => findCut(file, snapshot.cache))
}
