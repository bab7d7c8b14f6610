import {installHooks} from '../../transforms/hooks.js'
import {normalize} from '../document/endings.js'
import {parseMarkdown} from '../document/markdown.js'
import {clientsFor} from '../layout/clients.js'
import type {Package} from '../layout/sources.js'
import {findHookRules, type HookRule} from '../logic/hooks.js'
import {ownSources} from '../plan/judged.js'
import {existingSkills} from '../plan/names.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import {fileAt, type Change, type Snapshot} from '../workspace/snapshot.js'

/** The rules of the always-on text that a hook can enforce, unless that text or a skill prescribes what they forbid. */
function hookRulesIn(snapshot: Snapshot, read: Package): HookRule[] {
  const {layout, sources} = read
  if (layout.kind !== 'project') return []
  const treeAt = (path: string): ReturnType<typeof parseMarkdown> =>
    parseMarkdown(normalize(fileAt(snapshot, path)?.text ?? ''), snapshot.cache)
  const own = ownSources(read).map(({path}) => ({path, tree: treeAt(path)}))
  return findHookRules(
    own,
    [...sources, ...existingSkills(snapshot, layout)].map(({path}) => treeAt(path))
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
  return {
    hooks,
    installed: installHooks(
      moved,
      read.layout.folder,
      rules,
      clientsFor(read, plan.options.agents).map(({id}) => id)
    )
  }
}
