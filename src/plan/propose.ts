import {sum} from '../collections.js'
import {describeSkill, type Wording} from '../describe/describe.js'
import {nameFor} from '../describe/name.js'
import {titleOf, type Section} from '../document/sections.js'
import {plainTitle} from '../document/titles.js'
import {listingOf} from '../runtimes/claude-listing.js'
import {listingEntry} from '../runtimes/skills.js'
import {countTokens} from '../tokens/count.js'
import {nameOf} from '../workspace/paths.js'
import {closeCallCost, groupVerdicts, mergeGroups, type Group} from './group.js'
import {hostFor} from './hosts.js'
import {judgementOf, ownSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {takenNames} from './names.js'
import {hashOf, type Options, type Plan, type PlanImport, type PlanSection, type SectionKind} from './plan.js'
import {rulingsIn} from './rulings.js'
import {pathScopeOf} from './scope.js'
import {verdictsOn, wasCut, type Verdict} from './verdicts.js'

/** In characters. Each is paid for in every request, so new skills take no more even where there is room. */
const mostRoom = 8000
/** In characters: a name and the shortest description that still says something. */
const shortestEntry = 150

export function sectionKindOf(source: JudgedSource, members: Section[], {scripts}: Options): SectionKind {
  if (scripts !== false && members.some((member) => judgementOf(source, member).logic.length > 0)) return 'logic'
  const hasSteps = members.some(({blocks}) => blocks.some(({node}) => node.type === 'list' && node.ordered))
  return hasSteps || /^(?:\S+ing|how to) \S/i.test(plainTitle(members[0]?.title ?? '')) ? 'procedure' : 'reference'
}

/** An entry that keeps these sections, the first and those below it, in the root. */
export function entryFor(source: JudgedSource, members: Section[]): PlanSection {
  const [section] = members as [Section]
  return {
    file: source.name,
    heading: section.path,
    occurrence: section.occurrence,
    line: source.locate(section.heading.line).line,
    tokens: sum(members.map((member) => countTokens(member.heading.text) + judgementOf(source, member).tokens)),
    kind: 'always-on',
    destination: 'root'
  }
}

function explain(
  source: JudgedSource,
  verdict: Verdict,
  isGrouped: boolean
): Pick<PlanSection, 'confidence' | 'reasons'> {
  const {members, moves, chance, ruling, saving} = verdict
  const tokens = sum(members.map((member) => judgementOf(source, member).tokens))
  const unpaid = saving < tokens / 2 ? 'is mostly rules that would stay' : 'is too small to pay for its index line'
  const isUnpaid = moves && !isGrouped && saving < closeCallCost
  const given = ruling ?? (isUnpaid ? unpaid : isGrouped && !moves ? 'introduces subsections that move' : undefined)
  if (given) return {confidence: 1, reasons: [given]}
  // 1 is for what no model decided.
  const confidence = Math.min(0.99, Math.max(0.5, Math.round(100 * (isGrouped ? chance : 1 - chance)) / 100))
  const isClose = !isGrouped && chance >= 0.5
  return {confidence, reasons: isClose ? ['is a close call, and those stay'] : source.judgement.reasons(members, moves)}
}

function importEntry({path, document}: JudgedSource): PlanImport {
  const title = document.title && plainTitle(titleOf(document.title))
  const topics = document.sections
    .filter(({parent}) => !parent)
    .slice(0, 4)
    .map((section) => plainTitle(section.title))
  const trigger = (title || nameOf(path)) + (topics.length > 0 ? ` (${topics.join(', ')})` : '')
  return {path, tokens: countTokens(document.text), destination: 'root', trigger}
}

/** A plan with these entries, whoever chose them. */
export function planWith({target, inputs, sources}: JudgedPackage, sections: PlanSection[], options: Options): Plan {
  const {bridge, skillsDir, unify, agents, scripts = true, hooks = false, canary = false} = options
  return {
    version: 1,
    target: target || '.',
    options: {bridge, skillsDir, for: options.for, unify, agents, scripts, hooks, canary},
    sources: inputs.map(({path, text}) => ({path, hash: hashOf(text)})),
    sections,
    imports: sources
      .filter(({shared, path}) => shared && /\.(?:mdx?|txt)$|(?:^|\/)[^.]+$/i.test(path))
      .map(importEntry),
    waivers: []
  }
}

/** A name, which is added to `taken`, and words for a skill of these sections. `room` is its share of the listing. */
export function wordsFor(
  {layout}: JudgedPackage,
  source: JudgedSource,
  sections: Section[],
  taken: Set<string>,
  room?: number
): Wording & {name: string} {
  const subject = source.subjectOf(sections)
  const name = nameFor(subject, taken, nameOf(layout.folder))
  taken.add(name)
  return {
    name,
    ...describeSkill(subject, name, source.phrases, room && room - listingEntry({name, description: ''}).length)
  }
}

/** The characters of the listing that the new skills may take. */
function listingRoom({bridged, layout}: JudgedPackage): number {
  const {size, room} = listingOf({snapshot: bridged, folder: layout.folder})
  // Where the skills that exist leave no room, merging cannot make the listing fit and would only blur the new ones.
  return room - size < 4 * shortestEntry ? mostRoom / 2 : Math.min(mostRoom, room - size)
}

/** The offline judge's plan. `cut` is a section to judge in parts. */
export function proposePlan(judgedPackage: JudgedPackage, options: Options, cut?: Section): Plan {
  const {bridged, layout} = judgedPackage
  const decided = ownSources(judgedPackage).map((source) => {
    const verdicts = verdictsOn(source, rulingsIn(judgedPackage, source, options), cut)
    return {source, verdicts, groups: groupVerdicts(source, verdicts)}
  })
  const count = sum(decided.map(({groups}) => groups.length))
  const [room, taken] = count > 0 ? [listingRoom(judgedPackage), takenNames(bridged, layout)] : [0, new Set<string>()]
  const most = Math.min(count, Math.floor(room / shortestEntry))
  const sections = decided.flatMap(({source, verdicts, groups}) => {
    const merged = mergeGroups(groups, Math.floor((groups.length * most) / count) || 0)
    const membersOf = (group: Group): Section[] =>
      group.flatMap(({members}) => members).sort((a, b) => a.heading.index - b.heading.index)
    const wordsOf = (members: Section[]): Partial<Wording> & {name: string} => {
      const host = source.holders.get(members[0] as Section) ?? hostFor(members, judgedPackage.hosts)
      return host ? {name: host.name} : wordsFor(judgedPackage, source, members, taken, room / most)
    }
    const words = new Map(merged.map((group) => [group, wordsOf(membersOf(group))]))
    const groupOf = new Map(merged.flatMap((group) => group.map((verdict) => [verdict, group] as const)))
    return verdicts.flatMap((verdict): PlanSection[] => {
      const {section, members} = verdict
      const group = groupOf.get(verdict)
      if (!group && wasCut(verdict) && section.passages.length === 0 && !section.marker) return []
      const entry = {...entryFor(source, members), ...explain(source, verdict, group !== undefined)}
      const isFirst = !group || group[0] === verdict
      const {paths} = (isFirst && pathScopeOf(bridged, layout.folder, membersOf(group ?? [verdict]))) || {}
      if (!group) return [{...entry, paths}]
      const [kind, label] = [sectionKindOf(source, members, options), words.get(group)]
      const isRule = options.rules && label?.trigger && paths && group.length === 1 && kind !== 'logic'
      return [
        {...entry, kind, destination: isRule ? 'rule' : 'skill', ...(isFirst ? label : {name: label?.name}), paths}
      ]
    })
  })
  return planWith(judgedPackage, sections, options)
}
