import {billOf, type Bill} from '../audit/bill.js'
import {claudeCode} from '../runtimes/runtimes.js'
import {kindOf, type Snapshot} from '../workspace/snapshot.js'
import type {Site} from './survey.js'

/** What Claude Code loads in the package. The files being migrated always count, but one of two merged files does not. */
export function alwaysOnBill({layout}: Site, snapshot: Snapshot): Bill {
  const {bridge, roots, folder} = layout
  const isMerge = bridge?.claude && !bridge.claude.stays
  return billOf(snapshot, claudeCode, folder, isMerge ? [] : roots.filter((path) => kindOf(snapshot, path)))
}
