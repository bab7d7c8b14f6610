import {installHooks} from '../../transforms/hooks.js'
import {unique} from '../collections.js'
import {normalize} from '../document/endings.js'
import {parseMarkdown} from '../document/markdown.js'
import {clientsFor} from '../layout/clients.js'
import type {Package} from '../layout/sources.js'
import {findHookRules, type HookRule} from '../logic/hooks.js'
import {ownSources} from '../plan/judged.js'
import {existingSkills} from '../plan/names.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import {fileAt, type Change, type Snapshot} from '../workspace/snapshot.js'

/**
 * The rules in the always-on files at `paths` that a hook can enforce, less any that would block what those files or
 * the `others`, such as skills, prescribe. It parses them all, so call it only to show or install the rules.
 */
export function findGuardRules(snapshot: Snapshot, paths: readonly string[], others: readonly string[]): HookRule[] {
  const parseFile = (path: string): ReturnType<typeof parseMarkdown> =>
    parseMarkdown(normalize(fileAt(snapshot, path)?.text ?? ''), snapshot.cache)
  const files = paths.map((path) => ({path, tree: parseFile(path)}))
  return findHookRules(files, unique([...paths, ...others]).map(parseFile))
}

function hookRulesIn(snapshot: Snapshot, read: Package): HookRule[] {
  if (read.layout.kind !== 'project') return []
  const others = [...read.sources, ...existingSkills(snapshot, read.layout)].map(({path}) => path)
  return findGuardRules(
    snapshot,
    ownSources(read).map(({path}) => path),
    others
  )
}

/** The hooks to report, and the changes that install them. `moved` is the project once the text has moved. */
export function hooksOf(
  read: Package,
  {plan, remainders}: ResolvedPlan,
  moved: Snapshot
): {hooks: HookRule[]; installed: Change[]} {
  // Only a rule that is still always-on gets one, so that it is there for clients that have no hooks.
  const stays = ({path, line}: HookRule): boolean =>
    remainders.some(
      ({source, fragments}) => source.path === path && fragments.some((one) => one.line <= line && line <= one.lastLine)
    )
  const proposed = hookRulesIn(read.bridged, read).filter(stays)
  if (!plan.options.hooks) return {hooks: proposed, installed: []}
  // They are installed as the root words them afterwards, since that is how a second run finds them.
  const rules = hookRulesIn(moved, read)
  const hooks = rules.map((rule) => proposed.find(({summary}) => summary === rule.summary) ?? rule)
  const {folder, skillsDir} = read.layout
  const clientIds = clientsFor(read, plan.options.agents).map(({id}) => id)
  return {hooks, installed: installHooks(moved, folder, {rules, skillsDir, clientIds})}
}
