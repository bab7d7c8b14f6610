import {sum} from '../collections.js'
import {wasCut, type Verdict} from '../classify/classify.js'
import {plainTitle} from '../classify/headings.js'
import {countTokens} from '../tokens/count.js'
import {describe} from '../describe/describe.js'
import {nameFor} from '../describe/name.js'
import {subjectOf, type Subject} from '../describe/subject.js'
import {titleOf} from '../document/sections.js'
import type {Source, Survey} from '../layout/sources.js'
import {listingEntry} from '../runtimes/skills.js'
import {nameOf} from '../workspace/paths.js'
import type {Decision} from './decide.js'
import {mergeGroups, type Group} from './group.js'
import {existingSkills, takenNames} from './names.js'
import {hashOf, type Options, type Plan, type PlanImport, type PlanSection} from './plan.js'
import {scopeOf} from './scope.js'
import {logicOf} from '../logic/sections.js'

/** Claude Code gives the listing 1% of a 200,000-token window, which it reckons in characters. */
export const listingBudget = 8000
const usualEntry = 190
const fewestSkills = 3

type Label = Pick<PlanSection, 'name' | 'description' | 'trigger'> & {name: string; description: string}

function subjectOfGroup({document}: Source, group: Group): Subject {
  return subjectOf(
    document,
    group.flatMap(({members}) => members)
  )
}

/** Names and describes the groups, merging them until the listing fits. */
function labelGroups({bridged, layout}: Survey, decisions: Decision[]): Map<Group, Label> {
  const count = sum(decisions.map(({groups}) => groups.length))
  const room = listingBudget - sum(existingSkills(bridged, layout).map((skill) => listingEntry(skill).length))
  // Where the skills that exist leave no room, merging cannot make the listing fit and would only blur the new ones.
  const target = room < fewestSkills * usualEntry ? listingBudget / 2 : room
  for (let most = Math.min(count, Math.floor(target / 100)); ;) {
    const taken = count > 0 ? takenNames(bridged, layout) : new Set<string>()
    const labels = new Map<Group, Label>()
    for (const {source, groups} of decisions) {
      for (const group of mergeGroups(groups, Math.floor((groups.length * most) / count))) {
        const subject = subjectOfGroup(source, group)
        const name = nameFor(subject, taken, nameOf(layout.folder))
        taken.add(name)
        labels.set(group, {name, ...describe(subject)})
      }
    }
    const size = sum([...labels.values()].map((label) => listingEntry(label).length))
    if (size <= target || most <= 1) return labels
    most = Math.min(most - 1, Math.floor((most * target) / size))
  }
}

function entryFor(source: Source, verdict: Verdict): PlanSection {
  const {section, tokens, kind, confidence, reasons} = verdict
  const {line} = source.locate(section.heading.line)
  return {
    file: source.name,
    heading: section.path,
    occurrence: section.occurrence,
    line,
    tokens,
    kind,
    confidence,
    reasons,
    destination: 'root'
  }
}

function importEntry({path, document}: Source): PlanImport {
  const title = document.title && plainTitle(titleOf(document.title))
  const topics = document.sections
    .filter(({parent}) => !parent)
    .slice(0, 4)
    .map((section) => plainTitle(section.title))
  const trigger = (title || nameOf(path)) + (topics.length > 0 ? ` (${topics.join(', ')})` : '')
  return {path, tokens: countTokens(document.text), destination: 'root', trigger}
}

export function proposePlan(survey: Survey, decisions: Decision[], options: Options): Plan {
  const labels = new Map(
    [...labelGroups(survey, decisions)].flatMap(([group, label]) =>
      group.map((verdict) => [verdict, {group, label}] as const)
    )
  )
  const sections = decisions.flatMap(({source, verdicts}) =>
    verdicts.flatMap((verdict): PlanSection[] => {
      const {section, members} = verdict
      const {group, label} = labels.get(verdict) ?? {}
      const isBareHeading = wasCut(verdict) && section.blocks.every(({node}) => /heading|thematicBreak/.test(node.type))
      if (isBareHeading && !label) return []
      const entry = entryFor(source, verdict)
      const isFirst = !group || group[0] === verdict
      const {paths} =
        (isFirst && scopeOf(survey.bridged, survey.layout.folder, subjectOfGroup(source, group ?? [verdict]))) || {}
      if (!group || !label) return [{...entry, paths}]
      const isLogic = options.scripts !== false && members.some((member) => logicOf(member).logic.length > 0)
      const isRule = options.rules && paths && group.length === 1 && !isLogic
      return [
        {
          ...entry,
          kind: isLogic ? 'logic' : entry.kind,
          destination: isRule ? 'rule' : 'skill',
          ...(isFirst ? label : {name: label.name}),
          paths
        }
      ]
    })
  )
  const {bridge, agents, scripts = true, hooks = false, canary = false} = options
  return {
    version: 1,
    target: survey.target || '.',
    options: {bridge, agents, scripts, hooks, canary},
    sources: survey.inputs.map(({path, text}) => ({path, hash: hashOf(text)})),
    sections,
    imports: survey.sources
      .filter(({shared, path}) => shared && /\.(?:mdx?|txt)$|(?:^|\/)[^.]+$/i.test(path))
      .map(importEntry),
    waivers: []
  }
}
