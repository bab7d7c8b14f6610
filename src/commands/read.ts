import {buildBridge} from '../../transforms/bridge.js'
import {combineChanges, linkChange} from '../../transforms/change.js'
import {findLayout, type Layout} from '../layout/layout.js'
import {readSources, type Package, type Upkeep} from '../layout/sources.js'
import type {PlanOptions} from '../plan/plan.js'
import {mergeOldBranch} from '../upkeep/old-branch.js'
import {unify} from '../upkeep/unify.js'
import {nameOf} from '../workspace/paths.js'
import {fileAt, kindAt, withChanges, type Snapshot} from '../workspace/snapshot.js'

function upkeepOf(snapshot: Snapshot, layout: Layout, options: PlanOptions): Upkeep {
  const merged = mergeOldBranch(snapshot, layout) ?? {changes: [], notes: [], clients: []}
  if (!options.unify) return merged
  const after = withChanges(snapshot, merged.changes)
  const {changes, notes, clients} = unify(after, findLayout(after, layout.folder, options))
  return {
    changes: combineChanges(snapshot, [...merged.changes, ...changes]),
    notes: [...merged.notes, ...notes],
    clients
  }
}

/** Reads a folder or a file. The upkeep and the bridge are made first, in memory, so that the rest sees one root. */
export function readPackage(original: Snapshot, target: string, options: PlanOptions = {}): Package {
  const found = findLayout(original, target, options)
  const upkeep = upkeepOf(original, found, options)
  const snapshot = withChanges(original, upkeep.changes)
  const layout =
    snapshot === original ? found : findLayout(snapshot, kindAt(snapshot, target) ? target : found.folder, options)
  const links = layout.link ? [linkChange(snapshot, layout.link, nameOf(layout.roots[0] ?? ''))] : []
  const bridge = layout.bridge ? buildBridge(snapshot, layout.bridge) : {changes: links, notes: [], origins: new Map()}
  const bridged = withChanges(snapshot, bridge.changes)
  const sources = readSources(bridged, layout, bridge.origins)
  const paths = [...bridge.changes, ...sources].map(({path}) => path)
  const inputs = new Map(paths.flatMap((path) => fileAt(snapshot, path) ?? []).map((file) => [file.path, file]))
  return {original, upkeep, snapshot, target, layout, bridge, bridged, sources, inputs: [...inputs.values()]}
}
