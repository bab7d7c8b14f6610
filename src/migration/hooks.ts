import {installHooks} from '../../transforms/hooks.js'
import {normalize} from '../document/endings.js'
import {parseMarkdown} from '../document/markdown.js'
import {findHookRules, type HookRule} from '../logic/hooks.js'
import {existingSkills} from '../plan/names.js'
import {fileAt, type Change, type Snapshot} from '../workspace/snapshot.js'
import type {Draft} from './draft.js'
import {surveyOf, type Site} from './survey.js'

/** The rules of the always-on text that a hook can enforce, unless that text or a skill prescribes what they forbid. */
function hookRulesIn({snapshot, layout, sources}: Site): HookRule[] {
  if (layout.isPrompt) return []
  const own = sources.filter(({shared}) => !shared).map(({path, document}) => ({path, tree: document.tree}))
  const skills = existingSkills(snapshot, layout).map(({path}) => fileAt(snapshot, path)?.text ?? '')
  return findHookRules(own, [
    ...sources.map(({document}) => document.tree),
    ...skills.map((text) => parseMarkdown(normalize(text)))
  ])
}

/** Those that are still always-on after the draft, so each one's rule is there for clients that have no hooks. */
function proposedHookRules(site: Site, {moves, lifts}: Draft): HookRule[] {
  const leaving = moves
    .flatMap(({parts}) => parts)
    .flatMap(({source, section}) => section.blocks.filter(({pin}) => !pin).map((block) => ({source, block})))
  const leaves = ({path, line}: HookRule): boolean =>
    leaving.some(
      ({source, block}) => source.path === path && block.line <= line && line <= (block.node.position?.end.line ?? 0)
    )
  const isLifted = ({path, line}: HookRule): boolean =>
    lifts.some(({source, statement}) => source.path === path && statement.line === line)
  return hookRulesIn(site).filter((rule) => !leaves(rule) || isLifted(rule))
}

/** The hooks to report, and the changes that install them. `moved` is the project after the draft. */
export function hooksOf(site: Site, draft: Draft, moved: Snapshot): {hooks: HookRule[]; installed: Change[]} {
  const proposed = proposedHookRules(site, draft)
  if (!draft.options.hooks) return {hooks: proposed, installed: []}
  // They are installed as the root words them afterwards, since that is how a second run finds them.
  const rules = hookRulesIn(surveyOf(moved, site.target, draft.options.bridge))
  const hooks = rules.map((rule) => proposed.find(({summary}) => summary === rule.summary) ?? rule)
  return {hooks, installed: installHooks(moved, site.layout.folder, rules)}
}
