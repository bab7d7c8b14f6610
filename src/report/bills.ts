import {exposeSkills} from '../../transforms/expose-skills.js'
import {addItems, drawUpBill, type Bill} from '../audit/bill.js'
import type {Draft} from '../edits/draft.js'
import {chooseClients} from '../layout/clients.js'
import type {Package} from '../layout/sources.js'
import type {Move} from '../plan/resolved.js'
import {claudeCode} from '../runtimes/claude.js'
import {codex} from '../runtimes/codex.js'
import type {Runtime} from '../runtimes/runtime.js'
import {readSkillsBelow, writeListingEntry} from '../runtimes/skills.js'
import {countTokens} from '../tokens/count.js'
import {nameOf} from '../workspace/paths.js'
import {fileAt, kindOf, onDisk, withChanges, type Snapshot} from '../workspace/snapshot.js'

/** Chooses the client that the figures are for: Claude Code or, for an AGENTS.md that it has not been loading, Codex. */
export function chooseBilledClient({beforeRun, upkeep, layout: {kind, folder, roots, bridge}}: Package): Runtime {
  const [root = ''] = roots
  // The text of CLAUDE.md is on its way to AGENTS.md under a new bridge, and also when an old branch is carried.
  if (kind !== 'project' || nameOf(root) !== 'AGENTS.md' || bridge?.claude || isCarryingClaudeFile(upkeep.draft))
    return claudeCode
  const isLoaded = claudeCode.load({snapshot: onDisk(beforeRun), folder}).some(({path}) => path === root)
  return kindOf(beforeRun, root) && !isLoaded ? codex : claudeCode
}

/** Of two separate roots, the figures are for the second if only that loses text. */
export function chooseBilledRoot(read: Package, moves: Move[]): Package {
  const {secondRoot} = read.layout
  const isOnlySecond =
    secondRoot !== undefined && moves.length > 0 && moves.every(({source}) => source.home === secondRoot)
  return isOnlySecond ? {...read, layout: {...read.layout, roots: [secondRoot], secondRoot: undefined}} : read
}

const isCarryingClaudeFile = ({mergeInputs}: Draft): boolean =>
  mergeInputs.some(({path}) => nameOf(path) === 'CLAUDE.md')

/** Bills what a request carries of the package. The files being migrated always count, but one of two merged files does not. */
export function billAlwaysOn(read: Package, snapshot: Snapshot): Bill {
  const {kind, bridge, roots, secondRoot, folder, store, isForApi} = read.layout
  if (kind === 'skill' || isForApi) {
    const text = fileAt(snapshot, roots[0] ?? '')?.text ?? ''
    const tokens = countTokens(claudeCode.stripUnsent?.(text) ?? text)
    return {tokens, items: [{path: roots[0] ?? '', category: 'instructions', tokens}], cuts: [], unmeasured: []}
  }
  const isMerge = (bridge?.claude && !bridge.claude.stays) || isCarryingClaudeFile(read.upkeep.draft)
  // Where --unify makes a new root, the first file that it takes in stands for that root before the run.
  const unified = read.upkeep.draft.changes
    .filter(({after}) => !after && !bridge?.claude && !kindOf(read.beforeRun, roots[0] ?? ''))
    .slice(0, 1)
  const counted = [
    ...(isMerge ? [] : roots.filter((path) => path !== secondRoot)),
    ...unified.map(({path}) => path)
  ].filter((path) => kindOf(snapshot, path))
  const bill = drawUpBill(snapshot, chooseBilledClient(read), folder, counted)
  const own = kind === 'personal' ? readSkillsBelow(snapshot, store).filter(({listed}) => listed) : []
  return addItems(
    bill,
    own.map((skill) => ({path: skill.path, category: 'listing', tokens: countTokens(writeListingEntry(skill))}))
  )
}

/** Gives the largest bill among the clients that `check` would hold to a budget, once each can see the skills. */
export function measureLargestBill(read: Package, after: Snapshot, agents: string[] | undefined): number {
  const {folder, store, roots} = read.layout
  const clients = chooseClients(read, agents)
  const exposed = withChanges(after, exposeSkills(after, {folder, store, root: roots[0] ?? ''}, clients))
  return Math.max(
    billAlwaysOn(read, exposed).tokens,
    ...clients.map((client) => drawUpBill(exposed, client, folder).tokens)
  )
}
