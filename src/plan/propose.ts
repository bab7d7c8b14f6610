import {pickDefined, sum, unique} from '../collections.js'
import {readTitle, type Section} from '../document/sections.js'
import {plainTitle} from '../document/titles.js'
import type {Note} from '../note.js'
import {measureListing} from '../runtimes/claude-listing.js'
import {countTokens} from '../tokens/count.js'
import {toScopeGlobs} from '../triggers/scope.js'
import type {When} from '../triggers/when.js'
import {nameOf} from '../workspace/paths.js'
import {averageChance, holdsDecision, countOwnTokens, getJudgement} from './caution.js'
import {listEntries, type Choices, type Proposed} from './entries.js'
import {findFittingSkill} from './hosts.js'
import {listParts, listOwnSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {listTakenNames} from './names.js'
import {chooseGroups, explainStay, type Group} from './offline.js'
import {hashText, planOptionKeys, type Options, type Plan, type PlanImport, type PlanSection} from './plan.js'
import {findRulings} from './rulings.js'
import {measureDemand, proposeWhen, proposeWords} from './words.js'

/** A plan, with what the user should know of how it was made. */
export interface Proposal {
  plan: Plan
  notes: Note[]
  /** An agent or the user made it. */
  isChosen?: boolean
  /** Why nothing moves, where something could have. */
  reason?: string
}

/** Text that more than this share of recent commits would load stays in the root. */
export const mostDemand = 0.5
/** In tokens: what a skill's index line and listing take from every request, and what the index takes besides. */
const [skillCost, botSkillCost, indexCost] = [60, 15, 50]
/** A first split is made only if it takes at least this share of the text from a typical task. */
export const leastGain = 0.12
export const notWorthSplitting = 'Not worth splitting: too little can safely move, or most tasks would need it again.'
/** In characters: a skill's usual entry in the listing, and the room that new ones have where the listing is full already. */
const [usualEntry, leastRoom] = [160, 4000]

function makeImportEntry({path, document}: JudgedSource): PlanImport {
  const title = document.title && plainTitle(readTitle(document.title))
  return {path, tokens: countTokens(document.text), destination: 'root', trigger: title || nameOf(path)}
}

/** A plan with these entries, whoever chose them. */
export function makePlan({target, inputs, sources}: JudgedPackage, sections: PlanSection[], options: Options): Plan {
  return {
    version: 1,
    target: target || '.',
    options: {scripts: true, hooks: false, canary: false, ...pickDefined(options, planOptionKeys)},
    sources: inputs.map(({path, text}) => ({path, hash: hashText(text)})),
    sections,
    imports: sources
      .filter(({shared, path}) => shared && /\.(?:mdx?|txt)$|(?:^|\/)[^.]+$/i.test(path))
      .map(makeImportEntry),
    waivers: []
  }
}

/** Under `--rules`, text that certain files call for goes to a rule that loads with them, unless it brings a script. */
export function chooseDestination(
  {layout}: JudgedPackage,
  when: When,
  mustBeSkill: boolean,
  options: Options
): Pick<Proposed, 'destination' | 'paths'> {
  const paths = when.paths.length > 0 ? toScopeGlobs(when) : undefined
  return {destination: options.rules && paths && !mustBeSkill && layout.kind === 'project' ? 'rule' : 'skill', paths}
}

/** A skill of these sections, with the name and the words that skillshift gives it. The name is added to `taken`. */
export function proposeSkill(
  judged: JudgedPackage,
  source: JudgedSource,
  members: Section[],
  taken: Set<string>,
  options: Options,
  when: When = proposeWhen(judged, source, members)
): Pick<Proposed, 'name' | 'destination'> {
  const host =
    members.map((member) => source.holders.get(member)).find((holder) => holder?.isSame)?.host ??
    findFittingSkill(members[0] as Section, judged.hosts)
  if (host) return {destination: 'skill', name: host.name}
  const hasScripts =
    options.scripts !== false && members.some((member) => getJudgement(source, member).logic.length > 0)
  const words = {...proposeWords(judged, source, members, when, taken), when}
  return {...chooseDestination(judged, when, hasScripts, options), ...words}
}

export function describeDemand(share: number): string {
  return `would be loaded by ${Math.round(100 * share)}% of recent commits`
}

interface Candidate extends Group {
  source: JudgedSource
  when: When
  demand: number
  /** The tokens that a typical task carries less if it moves. */
  gain: number
}

function weigh(judged: JudgedPackage, source: JudgedSource, group: Group): Candidate {
  const when = proposeWhen(judged, source, group.members)
  const demand = measureDemand(judged, when)
  const cost = source.isMigrated ? 0 : judged.layout.isForApi ? botSkillCost : skillCost
  return {...group, source, when, demand, gain: countOwnTokens(source, group.members) * (1 - demand) - cost}
}

/** The candidates that pay, and no more of them than a client will list. */
function choosePaying({afterBridge, layout}: JudgedPackage, candidates: Candidate[]): Set<Candidate> {
  const paying = candidates
    .filter(({demand, gain, source, members}) => demand <= mostDemand && (gain > 0 || holdsDecision(source, members)))
    .sort((a, b) => b.gain - a.gain)
  const {size, room} =
    paying.length * usualEntry > leastRoom
      ? measureListing({snapshot: afterBridge, folder: layout.folder})
      : {size: 0, room: 0}
  const most = layout.isForApi ? Infinity : Math.floor(Math.max(leastRoom, room - size) / usualEntry)
  return new Set([...candidates.filter(({ruling}) => ruling), ...paying.slice(0, most)])
}

/** The offline judge's plan. */
export function proposePlan(judged: JudgedPackage, options: Options): Proposal {
  const sources = listOwnSources(judged).map((source) => ({source, rulings: findRulings(judged, source, options)}))
  const candidates = sources.flatMap(({source, rulings}) =>
    chooseGroups(judged, source, rulings).map((group) => weigh(judged, source, group))
  )
  const paying = choosePaying(judged, candidates)
  const pays = (home: string): boolean => {
    const own = [...paying].filter(({source}) => source.home === home)
    const sizes = sources.map(({source}) =>
      source.home === home ? countOwnTokens(source, source.document.sections) : 0
    )
    const isForced = own.some(
      ({ruling, source, members}) => ruling ?? (source.isMigrated || holdsDecision(source, members))
    )
    return isForced || sum(own.map(({gain}) => gain)) - indexCost >= leastGain * sum(sizes)
  }
  const homes = new Set(unique(sources.map(({source}) => source.home)).filter(pays))
  const moving = candidates.filter((candidate) => paying.has(candidate) && homes.has(candidate.source.home))
  const taken = moving.length > 0 ? listTakenNames(judged.afterBridge, judged.layout) : new Set<string>()
  const choices: Choices = new Map()
  for (const {source, members, when, ruling} of moving) {
    const skill: Proposed = {
      confidence: ruling ? 1 : Math.min(0.99, Math.max(0.5, Number(averageChance(source, members).toFixed(2)))),
      reasons: [ruling ?? 'is needed by few tasks'],
      ...proposeSkill(judged, source, members, taken, options, when)
    }
    for (const member of members) for (const text of [member, ...listParts(source, member)]) choices.set(text, [skill])
  }
  const demands = new Map(candidates.flatMap(({members, demand}) => members.map((member) => [member, demand] as const)))
  const entries = sources.flatMap(({source, rulings}) =>
    listEntries(source, choices, (members) => {
      const demand = demands.get(members[0] as Section) ?? 0
      const reason = demand > mostDemand ? describeDemand(demand) : explainStay(judged, source, members, rulings)
      return {confidence: 1, reasons: [reason]}
    })
  )
  return {
    plan: makePlan(judged, entries, options),
    notes: [],
    reason:
      moving.length > 0 || candidates.length === 0
        ? undefined
        : `${notWorthSplitting} An agent may find more, with --assist.`
  }
}
