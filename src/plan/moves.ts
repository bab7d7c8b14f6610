import {groupBy} from '../collections.js'
import {describe} from '../describe/describe.js'
import {nameFor} from '../describe/name.js'
import {subjectOf} from '../describe/subject.js'
import type {Section} from '../document/sections.js'
import type {Source, Survey} from '../layout/sources.js'
import {Refusal} from '../refusal.js'
import {builtInCommands, nameProblem} from '../runtimes/skill-spec.js'
import {join, leavesProject, nameOf, relative} from '../workspace/paths.js'
import {resolve} from '../workspace/snapshot.js'
import {takenNames} from './names.js'
import type {Plan, PlanSection} from './plan.js'

/** One skill or rule file to make, or one import to replace: a plan's entries with their text found. */
export interface Move {
  destination: 'skill' | 'rule' | 'index'
  name: string
  description: string
  trigger: string
  paths: string[]
  /** The real path of the file that gets the text. */
  path: string
  /** The path that the index gives, from the package's folder. */
  indexPath: string
  /** Each section's own blocks go, in this order. */
  parts: {source: Source; section: Section}[]
  /** The source of the first part, or the imported file. */
  source: Source
  entries: PlanSection[]
  /** Its sections are the pages of a pasted manual. */
  isManual?: boolean
}

export function whyNameIsRefused(name: string, taken: ReadonlySet<string>): string | undefined {
  if (builtInCommands.has(name)) return `"${name}" would shadow a built-in command`
  return nameProblem(name) ?? (taken.has(name) ? `a skill, command or rule named "${name}" exists already` : undefined)
}

const keyOf = (file: string, heading: string[], occurrence: number = 1): string =>
  JSON.stringify([file, heading, occurrence])

/** Each entry's section. A plan is untrusted, so a refusal names the field. */
export function locateEntries({sources}: Survey, plan: Plan): Map<PlanSection, {source: Source; section: Section}> {
  const files = sources.filter(({shared}) => !shared)
  const known = new Map(
    files.flatMap((source) =>
      source.document.sections.map((section) => [
        keyOf(source.name, section.path, section.occurrence),
        {source, section}
      ])
    )
  )
  const seen = new Set<Section>()
  return new Map(
    plan.sections.map((entry, at) => {
      const refuse = (field: string, reason: string, fix: string): never => {
        throw new Refusal(`sections[${at}].${field}`, reason, fix)
      }
      const again = 'Copy it from the output of `skillshift plan`.'
      if (leavesProject(entry.file)) refuse('file', `${entry.file} lies outside the project`, again)
      if (!files.some(({name}) => name === entry.file)) refuse('file', `${entry.file} is not being migrated`, again)
      const found =
        known.get(keyOf(entry.file, entry.heading, entry.occurrence)) ??
        refuse('heading', `${entry.file} has no section "${entry.heading.join(' > ')}"`, again)
      if (seen.has(found.section)) refuse('heading', 'this section has an entry already', 'Remove one of the two.')
      seen.add(found.section)
      if (entry.destination !== 'root' && found.section.marker === 'keep')
        refuse(
          'destination',
          'this section has a keep marker',
          'Set it to "root", or remove the marker and make a new plan.'
        )
      if (entry.destination !== 'root' && found.section.heading.pin === 'region')
        refuse('destination', 'another tool manages this section', 'Set it to "root".')
      return [entry, found]
    })
  )
}

/** The entry that covers each section. A keep marker or another tool's region ends an entry's reach. */
export function coverage(survey: Survey, plan: Plan): Map<Section, PlanSection> {
  const covering = new Map([...locateEntries(survey, plan)].map(([entry, {section}]) => [section, entry]))
  for (const section of survey.sources.flatMap(({document}) => document.sections)) {
    const inherited = section.parent && covering.get(section.parent)
    if (inherited && !covering.has(section) && section.marker !== 'keep' && section.heading.pin !== 'region')
      covering.set(section, inherited)
  }
  return covering
}

function importMoves({sources}: Survey, plan: Plan, folder: string): Move[] {
  return plan.imports.flatMap(({path, destination, trigger}, at): Move[] => {
    const source = sources.find((other) => other.shared && other.path === path)
    if (!source)
      throw new Refusal(
        `imports[${at}].path`,
        `${path} is not an imported file of this project`,
        'Copy it from the output of `skillshift plan`.'
      )
    const indexPath = relative(folder, path)
    return destination === 'root'
      ? []
      : [
          {
            destination,
            name: indexPath,
            description: '',
            trigger,
            paths: [],
            path,
            indexPath,
            parts: [],
            source,
            entries: []
          }
        ]
  })
}

export function movesOf(survey: Survey, plan: Plan): Move[] {
  const {bridged, layout, sources} = survey
  const covering = coverage(survey, plan)
  const parts = sources.flatMap((source) =>
    source.document.sections.map((section) => ({source, section, entry: covering.get(section)}))
  )
  const groups = groupBy(
    parts.filter(({entry}) => entry && entry.destination !== 'root'),
    ({entry}) => entry?.name ?? entry
  )
  const existing = groups.size > 0 ? takenNames(bridged, layout) : new Set<string>()
  const taken = new Set([...existing, ...[...groups.keys()].filter((key) => typeof key === 'string')])
  const moves = [...groups.values()].map((group): Move => {
    const entries = [...new Set(group.map(({entry}) => entry as PlanSection))]
    const [first, source] = [entries[0] as PlanSection, group[0]?.source as Source]
    const refuse = (entry: PlanSection, field: string, reason: string, fix: string): never => {
      throw new Refusal(`sections[${plan.sections.indexOf(entry)}].${field}`, reason, fix)
    }
    const subject = subjectOf(
      source.document,
      group.filter((part) => part.source === source).map(({section}) => section)
    )
    const name = first.name ?? nameFor(subject, taken, nameOf(layout.folder))
    taken.add(name)
    const problem = whyNameIsRefused(name, existing)
    if (problem) refuse(first, 'name', problem, 'Choose another name.')
    const odd = entries.find(({destination}) => destination !== first.destination)
    if (odd)
      refuse(
        odd,
        'destination',
        `the entries named "${name}" have different destinations`,
        'Give them one, or different names.'
      )
    const given = <K extends keyof PlanSection>(key: K): PlanSection[K] | undefined =>
      entries.find((entry) => entry[key])?.[key]
    const [description, trigger, paths = []] = [given('description'), given('trigger'), given('paths')]
    const texts = description && trigger ? {description, trigger} : describe(subject)
    const isRule = first.destination === 'rule'
    if (isRule && paths.length === 0)
      refuse(first, 'paths', 'a rule needs the globs on which it loads', 'Add them, as in ["src/api/**"].')
    if (paths.some(leavesProject))
      refuse(first, 'paths', 'a glob leads outside the project', 'Give globs from the folder of the instruction file.')
    const indexPath = isRule ? `.claude/rules/${name}.md` : `.claude/skills/${name}/SKILL.md`
    const path = resolve(bridged, join(layout.folder, indexPath))
    if (!path)
      throw new Refusal(
        join(layout.folder, indexPath),
        'a link on the way leads outside the project',
        'Replace the link with a folder.'
      )
    return {
      destination: isRule ? 'rule' : 'skill',
      name,
      description: description ?? texts.description,
      trigger: trigger ?? texts.trigger,
      paths,
      path,
      indexPath,
      parts: group,
      source,
      entries,
      isManual: subject.manual !== undefined
    }
  })
  return [...moves, ...importMoves(survey, plan, layout.folder)]
}
