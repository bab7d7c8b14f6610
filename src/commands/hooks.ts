import {installHooks} from '../../transforms/hooks.js'
import {unique} from '../collections.js'
import {normalize} from '../document/endings.js'
import {parseMarkdown} from '../document/markdown.js'
import {addFiles, traceLine, type Draft} from '../edits/draft.js'
import {chooseClients} from '../layout/clients.js'
import type {Package} from '../layout/sources.js'
import {findHookRules, type HookRule} from '../logic/hooks.js'
import {listOwnSources} from '../plan/judged.js'
import {hasSkillWithTriggers, listExistingSkills} from '../plan/names.js'
import type {PlanOptions} from '../plan/plan.js'
import {fileAt, kindOf} from '../workspace/snapshot.js'

/**
 * The always-on rules that a hook can enforce, less any that would block what the instructions prescribe. They are
 * found in the root as it will be, since that is how a second run finds them, and placed by where they stand today.
 */
export function findGuards(read: Package, draft: Draft): HookRule[] {
  const {after} = draft
  if (read.layout.kind !== 'project') return []
  const parse = (path: string): ReturnType<typeof parseMarkdown> =>
    parseMarkdown(normalize(fileAt(after, path)?.text ?? ''), after.cache)
  const own = listOwnSources(read)
    .map(({path}) => path)
    .filter((path) => kindOf(after, path))
  const all = unique([...read.sources, ...listExistingSkills(after, read.layout)].map(({path}) => path))
  return findHookRules(
    own.map((path) => ({path, tree: parse(path)})),
    all.map(parse)
  ).map((rule) => {
    const claim = traceLine(draft, rule, rule.line)
    return claim && claim.kind !== 'insert' ? {...rule, path: claim.path, line: claim.line} : rule
  })
}

/** Installs the hook that enforces these rules, delivers the skills, or both. */
export function addHooks(read: Package, draft: Draft, rules: HookRule[], {agents, deliver}: PlanOptions): Draft {
  const {folder, skillsDir, kind} = read.layout
  if (kind !== 'project' || (rules.length === 0 && !deliver)) return draft
  const clientIds = chooseClients(read, agents).map(({id}) => id)
  const delivers = deliver && hasSkillWithTriggers(draft.after, read.layout)
  const changes = installHooks(draft.after, folder, {rules, deliver: delivers, skillsDir, clientIds})
  const [script, settings] = [
    changes.filter(({path}) => path.endsWith('.mjs')),
    changes.filter(({path}) => !path.endsWith('.mjs'))
  ]
  return addFiles(addFiles(draft, script, unique(rules.map(({path}) => path))), settings)
}
