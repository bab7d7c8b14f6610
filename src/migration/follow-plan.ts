import {rulesOf} from '../classify/rules.js'
import type {Section} from '../document/sections.js'
import {ruleKey} from '../plan/lifts.js'
import {coverage} from '../plan/moves.js'
import {hashOf, type Options, type Plan} from '../plan/plan.js'
import {Refusal} from '../refusal.js'
import {leavesProject} from '../workspace/paths.js'
import {withChanges} from '../workspace/snapshot.js'
import {draftOf, type Draft} from './draft.js'
import {originsOf, settle} from './settle.js'
import {surveyOf, type Site} from './survey.js'

const again = 'Make a new plan with `skillshift plan`.'

export function refuseStalePlan({inputs, sources}: Site, plan: Plan): void {
  plan.sources.forEach(({path, hash}, at) => {
    if (leavesProject(path)) throw new Refusal(`sources[${at}].path`, `${path} lies outside the project`, again)
    const input = inputs.find((file) => file.path === path)
    if (!input) throw new Refusal(`sources[${at}].path`, `${path} is not one of the files being migrated`, again)
    if (hashOf(input.text) !== hash)
      throw new Refusal(`sources[${at}].hash`, `the hash is stale: ${path} has changed since the plan was made`, again)
  })
  const unlisted = inputs.find((file) => !plan.sources.some(({path}) => path === file.path))
  if (unlisted) throw new Refusal('sources', `the plan has no hash for ${unlisted.path}`, again)
  const rules = new Set(
    sources.flatMap(({document}) => [...rulesOf(document).values()].flat()).map(({text}) => ruleKey(text))
  )
  const unknown = plan.waivers.findIndex((text) => !rules.has(ruleKey(text)))
  if (unknown >= 0)
    throw new Refusal(
      `waivers[${unknown}]`,
      'no rule has these words',
      'Copy one `text` from `lifted` in `skillshift migrate --dry-run --json`.'
    )
}

/** A section is judged among its neighbours, so an edit can make a second run move one that the proposal keeps. */
function movedNextTime(site: Site, draft: Draft, options: Options): Section[] {
  if (draft.changes.length === 0) return []
  const next = surveyOf(withChanges(site.snapshot, draft.changes), site.target, options.bridge)
  const origins = originsOf(site, draft, next)
  return settle(next, options).moves.flatMap(({parts}) => parts.flatMap(({section}) => origins.get(section) ?? []))
}

/** An edited plan's draft. Where it keeps what the proposal moves, a marker makes later runs keep that too. */
export function followPlan(
  site: Site,
  plan: Plan,
  options: Options,
  proposal: Draft = settle(site, {...options, ...plan.options})
): Draft {
  const covering = coverage(site, plan)
  const stays = (section: Section): boolean => (covering.get(section)?.destination ?? 'root') === 'root'
  const overruled = new Set(proposal.moves.flatMap(({parts}) => parts.map(({section}) => section)).filter(stays))
  const hasText = ({blocks, children}: Section): boolean => blocks.length > 1 || children.every(stays)
  const isMarked = (section: Section | undefined): boolean =>
    section !== undefined && overruled.has(section) && (hasText(section) || isMarked(section.parent))
  // A marker above covers a subsection, unless that has a marker of its own.
  const needsMarker = (section: Section): boolean =>
    section.marker === 'move' || (hasText(section) && !isMarked(section.parent))
  for (;;) {
    const draft = draftOf(site, plan, [...overruled].filter(needsMarker))
    const {size} = overruled
    for (const section of movedNextTime(site, draft, {...options, ...plan.options}).filter(stays))
      overruled.add(section)
    if (overruled.size === size) return draft
  }
}
