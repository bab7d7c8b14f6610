import {split, type Order} from '../../transforms/split.js'
import type {AnchorMap} from '../../transforms/relink.js'
import type {Section} from '../document/sections.js'
import {liftsOf} from '../plan/lifts.js'
import {movesOf} from '../plan/moves.js'
import type {Plan} from '../plan/plan.js'
import {sameContent, type Change} from '../workspace/snapshot.js'
import type {Site} from './survey.js'

/** A plan's rewrite of the text, not yet verified. */
export interface Draft extends Order {
  plan: Plan
  changes: Change[]
  anchors: AnchorMap
}

/** One change for each path, at the place of its first, and none that changes nothing. */
export function combine(site: Pick<Site, 'snapshot'>, changes: Change[]): Change[] {
  const last = new Map(changes.map(({path, after}) => [path, after]))
  return [...last]
    .map(([path, after]) => ({path, before: site.snapshot.entry(path), after}))
    .filter(({before, after}) => !sameContent(before, after))
}

export function draftOf(site: Site, plan: Plan, kept: Section[] = []): Draft {
  const moves = movesOf(site, plan)
  const order = {moves, lifts: liftsOf(site.sources, moves, plan.waivers), kept, options: plan.options}
  const {changes, anchors} = split(site, order)
  const isAsked =
    (plan.options.bridge ?? 'none') !== 'none' || (plan.options.agents ?? []).some((id) => id !== 'claude')
  // A file that has nothing to move is left as it is, and so gets no bridge unless one was asked for.
  if (changes.length === 0 && !isAsked) return {...order, plan, changes: [], anchors}
  const isNew = ({path}: Change): boolean => !site.bridged.entry(path)
  return {
    ...order,
    plan,
    anchors,
    changes: combine(site, [
      ...changes.filter(isNew),
      ...site.bridge.changes,
      ...changes.filter((change) => !isNew(change))
    ])
  }
}
