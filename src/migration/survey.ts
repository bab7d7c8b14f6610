import {buildBridge} from '../../transforms/bridge.js'
import type {BridgeStyle} from '../layout/bridge.js'
import {clientsOf} from '../layout/clients.js'
import {findLayout} from '../layout/layout.js'
import {readSources, type Survey} from '../layout/sources.js'
import type {Note} from '../note.js'
import type {Runtime} from '../runtimes/runtime.js'
import {fileAt, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'

/** A package as read, with the bridge that its sources assume. */
export interface Site extends Survey {
  snapshot: Snapshot
  bridge: {changes: Change[]; notes: Note[]}
  /** The packages around it are being migrated too. */
  inBatch?: boolean
}

export function surveyOf(snapshot: Snapshot, target: string, style?: BridgeStyle): Site {
  const layout = findLayout(snapshot, target, style)
  const bridge = layout.bridge ? buildBridge(snapshot, layout.bridge) : {changes: [], notes: []}
  const bridged = withChanges(snapshot, bridge.changes)
  const sources = readSources(bridged, layout)
  const paths = [...bridge.changes, ...sources].map(({path}) => path)
  const inputs = new Map(paths.flatMap((path) => fileAt(snapshot, path) ?? []).map((file) => [file.path, file]))
  return {snapshot, target, layout, bridge, bridged, sources, inputs: [...inputs.values()]}
}

/** The clients that are to see the skills. A prompt file of another name has none unless some are named. */
export function clientsFor({snapshot, layout}: Site, agents: string[] | undefined): Runtime[] {
  return layout.isPrompt && !agents ? [] : clientsOf(snapshot, layout.folder, agents)
}
