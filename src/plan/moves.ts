import {groupBy, unique} from '../collections.js'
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

const copyIt = 'Copy it from the output of `skillshift plan`.'

type Part = Move['parts'][number]

/** A plan is untrusted, so a refusal names the field. */
function refusalOf(plan: Plan, entry: PlanSection, field: keyof PlanSection, reason: string, fix: string): Refusal {
  return new Refusal(`sections[${plan.sections.indexOf(entry)}].${field}`, reason, fix)
}

function keyOf(file: string, heading: string[], occurrence: number = 1): string {
  return JSON.stringify([file, heading, occurrence])
}

function partsOf(sources: Source[]): Part[] {
  return sources.flatMap((source) => source.document.sections.map((section) => ({source, section})))
}

/** Each entry's section. */
export function locateEntries({sources}: Survey, plan: Plan): Map<PlanSection, Part> {
  const files = sources.filter(({shared}) => !shared)
  const known = new Map(
    partsOf(files).map((part) => [keyOf(part.source.name, part.section.path, part.section.occurrence), part])
  )
  const seen = new Set<Section>()
  const locate = (entry: PlanSection): Part => {
    const {file, heading, occurrence, destination} = entry
    const refusal = refusalOf.bind(undefined, plan, entry)
    if (leavesProject(file)) throw refusal('file', `${file} lies outside the project`, copyIt)
    if (!files.some(({name}) => name === file)) throw refusal('file', `${file} is not being migrated`, copyIt)
    const part = known.get(keyOf(file, heading, occurrence))
    if (!part && known.has(keyOf(file, heading)))
      throw refusal('occurrence', `${file} has fewer than ${occurrence} sections with this heading`, copyIt)
    if (!part) throw refusal('heading', `${file} has no section "${heading.join(' > ')}"`, copyIt)
    if (seen.has(part.section)) throw refusal('heading', 'this section has an entry already', 'Remove one of the two.')
    seen.add(part.section)
    if (destination === 'root') return part
    if (part.section.marker === 'keep') {
      const fix = 'Set it to "root", or remove the marker and make a new plan.'
      throw refusal('destination', 'this section has a keep marker', fix)
    }
    if (part.section.heading.pin === 'region')
      throw refusal('destination', 'another tool manages this section', 'Set it to "root".')
    return part
  }
  return new Map(plan.sections.map((entry) => [entry, locate(entry)]))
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

function importMoves({sources, layout}: Survey, {imports}: Plan): Move[] {
  return imports.flatMap(({path, destination, trigger}, at): Move[] => {
    const source = sources.find((other) => other.shared && other.path === path)
    if (!source) throw new Refusal(`imports[${at}].path`, `${path} is not an imported file of this project`, copyIt)
    if (imports.findIndex((other) => other.path === path) < at)
      throw new Refusal(`imports[${at}].path`, 'this file has an entry already', 'Remove one of the two.')
    if (destination === 'root') return []
    const name = relative(layout.folder, path)
    return [
      {destination, name, description: '', trigger, paths: [], path, indexPath: name, parts: [], source, entries: []}
    ]
  })
}

/** The entries that share a name must agree, and a rule must say where it loads. */
function refuseBadGroup(plan: Plan, entries: [PlanSection, ...PlanSection[]], existing: ReadonlySet<string>): void {
  const [first] = entries
  const problem = first.name && whyNameIsRefused(first.name, existing)
  if (problem) throw refusalOf(plan, first, 'name', problem, 'Choose another name.')
  const odd = entries.find(({destination}) => destination !== first.destination)
  if (odd) {
    const reason = `the entries named "${first.name}" have different destinations`
    throw refusalOf(plan, odd, 'destination', reason, 'Give them one, or different names.')
  }
  if (first.destination === 'rule' && !entries.some(({paths}) => paths?.length))
    throw refusalOf(plan, first, 'paths', 'a rule needs the globs on which it loads', 'Add them, as in ["src/api/**"].')
  const outside = entries.find(({paths}) => paths?.some(leavesProject))
  if (outside) {
    const fix = 'Give globs from the folder of the instruction file.'
    throw refusalOf(plan, outside, 'paths', 'a glob leads outside the project', fix)
  }
}

function realPathOf({bridged, layout}: Survey, indexPath: string): string {
  const path = join(layout.folder, indexPath)
  const real = resolve(bridged, path)
  if (real) return real
  throw new Refusal(path, 'a link on the way leads outside the project', 'Replace the link with a folder.')
}

export function movesOf(survey: Survey, plan: Plan): Move[] {
  const {bridged, layout, sources} = survey
  const covering = coverage(survey, plan)
  const entryOf = ({section}: Part): PlanSection => covering.get(section) as PlanSection
  const going = partsOf(sources).filter((part) => covering.has(part.section) && entryOf(part).destination !== 'root')
  const groups = groupBy(going, (part) => entryOf(part).name ?? entryOf(part))
  const existing = groups.size > 0 ? takenNames(bridged, layout) : new Set<string>()
  const taken = new Set([...existing, ...[...groups.keys()].filter((key) => typeof key === 'string')])
  const moveOf = (parts: Part[]): Move => {
    const entries = unique(parts.map(entryOf)) as [PlanSection, ...PlanSection[]]
    refuseBadGroup(plan, entries, existing)
    const {source} = parts[0] as Part
    const sections = parts.filter((part) => part.source === source).map(({section}) => section)
    const subject = subjectOf(source.document, sections)
    const name = entries[0].name ?? nameFor(subject, taken, nameOf(layout.folder))
    taken.add(name)
    const description = entries.find((entry) => entry.description)?.description
    const trigger = entries.find((entry) => entry.trigger)?.trigger
    const generated = description && trigger ? {description, trigger} : describe(subject)
    const destination = entries[0].destination === 'rule' ? 'rule' : 'skill'
    const indexPath = destination === 'rule' ? `.claude/rules/${name}.md` : `.claude/skills/${name}/SKILL.md`
    return {
      destination,
      name,
      description: description ?? generated.description,
      trigger: trigger ?? generated.trigger,
      paths: unique(entries.flatMap(({paths = []}) => paths)),
      path: realPathOf(survey, indexPath),
      indexPath,
      parts,
      source,
      entries,
      isManual: subject.manual !== undefined
    }
  }
  return [...[...groups.values()].map(moveOf), ...importMoves(survey, plan)]
}
