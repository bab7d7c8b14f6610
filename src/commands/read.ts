import {buildBridge} from '../../transforms/bridge.js'
import {makeLinkChange} from '../edits/change.js'
import {addFiles, startDraft, type Draft} from '../edits/draft.js'
import {findLayout, type Layout} from '../layout/layout.js'
import {readSources, type Package, type Step} from '../layout/sources.js'
import type {PlanOptions} from '../plan/plan.js'
import {viewRepository, type Repository} from '../triggers/repository.js'
import {mergeOldBranch} from '../upkeep/old-branch.js'
import {unify} from '../upkeep/unify.js'
import {readCommits} from '../workspace/commits.js'
import {nameOf} from '../workspace/paths.js'
import {fileAt, kindAt, type Snapshot} from '../workspace/snapshot.js'

function putInOrder(snapshot: Snapshot, layout: Layout, options: PlanOptions): Package['upkeep'] {
  const merged = mergeOldBranch(startDraft(snapshot), layout)
  if (!options.unify) return {...merged, clients: []}
  const unified = unify(merged.draft, findLayout(merged.draft.after, layout.folder, options))
  return {...unified, notes: [...merged.notes, ...unified.notes]}
}

function addBridge(draft: Draft, {bridge, link, roots: [root = '']}: Layout): Step {
  if (bridge) return buildBridge(draft, bridge)
  return {draft: addFiles(draft, link ? [makeLinkChange(draft.after, link, nameOf(root))] : []), notes: []}
}

/** Reads a folder or a file. The upkeep and the bridge are drafted first, so that the rest sees the root as it will be. */
export function readPackage(beforeRun: Snapshot, target: string, options: PlanOptions = {}): Package {
  const found = findLayout(beforeRun, target, options)
  const upkeep = putInOrder(beforeRun, found, options)
  const afterUpkeep = upkeep.draft.after
  const layout =
    afterUpkeep === beforeRun
      ? found
      : findLayout(afterUpkeep, kindAt(afterUpkeep, target) ? target : found.folder, options)
  const bridge = addBridge(upkeep.draft, layout)
  const sources = readSources(bridge.draft, layout)
  const bridgePaths = layout.bridge ? [layout.bridge.agentsPath, layout.bridge.claudePath] : []
  const files = [...bridgePaths, ...sources.map(({path}) => path)].flatMap((path) => fileAt(afterUpkeep, path) ?? [])
  let repository: Repository | undefined
  return {
    beforeRun,
    upkeep,
    afterUpkeep,
    target,
    layout,
    bridge,
    afterBridge: bridge.draft.after,
    sources,
    inputs: [...new Map(files.map((file) => [file.path, file])).values()],
    viewRepository: () => (repository ??= viewRepository(beforeRun, layout.folder, readCommits(beforeRun)))
  }
}
