import {exposeSkills} from '../../transforms/expose-skills.js'
import {billOf, type Bill} from '../audit/bill.js'
import {clientsFor} from '../layout/clients.js'
import {hasClaudeFile} from '../layout/hidden.js'
import type {Package} from '../layout/sources.js'
import {claudeCode} from '../runtimes/runtimes.js'
import {chainOf, join} from '../workspace/paths.js'
import {kindOf, onDisk, withChanges, type Snapshot} from '../workspace/snapshot.js'

/** The AGENTS.md files above a package to which its batch has given a bridge. */
function bridgedAbove({snapshot, layout}: Package): string[] {
  return chainOf(layout.folder)
    .filter((above) => hasClaudeFile(snapshot, above) && !hasClaudeFile(onDisk(snapshot), above))
    .map((above) => join(above, 'AGENTS.md'))
}

/** What Claude Code loads in the package. The files being migrated always count, but one of two merged files does not. */
export function alwaysOnBill(read: Package, snapshot: Snapshot): Bill {
  const {bridge, roots, folder} = read.layout
  const isMerge = bridge?.claude && !bridge.claude.stays
  const counted = [...bridgedAbove(read), ...(isMerge ? [] : roots)].filter((path) => kindOf(snapshot, path))
  return billOf(snapshot, claudeCode, folder, counted)
}

/** The largest bill among the clients that `check` would hold to a budget, once each can see the skills. */
export function largestBill(read: Package, after: Snapshot, agents: string[] | undefined): number {
  const {folder, store, roots} = read.layout
  const clients = clientsFor(read, agents)
  const exposed = withChanges(after, exposeSkills(after, {folder, store, root: roots[0] ?? ''}, clients))
  return Math.max(alwaysOnBill(read, after).tokens, ...clients.map((client) => billOf(exposed, client, folder).tokens))
}
