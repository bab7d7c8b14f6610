import {buildBridge} from '../../transforms/bridge.js'
import {linkChange} from '../../transforms/change.js'
import type {BridgeStyle} from '../layout/bridge.js'
import {findLayout} from '../layout/layout.js'
import {readSources, type Package} from '../layout/sources.js'
import {nameOf} from '../workspace/paths.js'
import {fileAt, withChanges, type Snapshot} from '../workspace/snapshot.js'

/** Reads a folder or a file. The bridge is made first, in memory, so that the rest sees one root. */
export function readPackage(snapshot: Snapshot, target: string, style?: BridgeStyle): Package {
  const layout = findLayout(snapshot, target, style)
  const links = layout.link ? [linkChange(snapshot, layout.link, nameOf(layout.roots[0] ?? ''))] : []
  const bridge = layout.bridge ? buildBridge(snapshot, layout.bridge) : {changes: links, notes: [], origins: new Map()}
  const bridged = withChanges(snapshot, bridge.changes)
  const sources = readSources(bridged, layout, bridge.origins)
  const paths = [...bridge.changes, ...sources].map(({path}) => path)
  const inputs = new Map(paths.flatMap((path) => fileAt(snapshot, path) ?? []).map((file) => [file.path, file]))
  return {snapshot, target, layout, bridge, bridged, sources, inputs: [...inputs.values()]}
}
