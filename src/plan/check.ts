import {groupBy} from '../collections.js'
import {Refusal, refuseAll} from '../refusal.js'
import {leavesProject} from '../workspace/paths.js'
import {findPartsWithin, isOverlapping, sectionKey, sectionsByKey} from './entries.js'
import {listOwnSources, type JudgedPackage} from './judged.js'
import {listTakenNames, explainWhyNameIsRefused} from './names.js'
import {hashText, type Plan, type PlanSection} from './plan.js'
import {findFragment, waivedBy} from './rules.js'

type PlanFault = [field: string, reason: string, fix: string]

const again = 'Make a new plan with `skillshift plan`.'
const copyIt = 'Copy it from the output of `skillshift plan`.'
const removeOne = 'Remove one of the two.'

function* staleSources({inputs}: JudgedPackage, {sources}: Plan): Generator<PlanFault> {
  for (const [at, {path, hash}] of sources.entries()) {
    const input = inputs.find((file) => file.path === path)
    if (leavesProject(path)) yield [`sources[${at}].path`, `${path} lies outside the project`, again]
    else if (!input) yield [`sources[${at}].path`, `${path} is not one of the files being migrated`, again]
    else if (hashText(input.text) !== hash)
      yield [`sources[${at}].hash`, `the hash is stale: ${path} has changed since the plan was made`, again]
  }
  for (const {path} of inputs)
    if (!sources.some((source) => source.path === path)) yield ['sources', `the plan has no hash for ${path}`, again]
}

function* badSections(judgedPackage: JudgedPackage, plan: Plan): Generator<PlanFault> {
  const known = sectionsByKey(judgedPackage)
  const claimed = new Set<unknown>()
  for (const [at, {file, heading, occurrence, lines, destination}] of plan.sections.entries()) {
    const [field, place] = [`sections[${at}]`, known.get(sectionKey(file, heading, occurrence))]
    if (leavesProject(file)) yield [`${field}.file`, `${file} lies outside the project`, copyIt]
    else if (!place && !listOwnSources(judgedPackage).some(({name}) => name === file))
      yield [`${field}.file`, `${file} is not being migrated`, copyIt]
    else if (!place && known.has(sectionKey(file, heading)))
      yield [`${field}.occurrence`, `${file} has fewer than ${occurrence} sections with this heading`, copyIt]
    else if (!place) yield [`${field}.heading`, `${file} has no section "${heading.join(' > ')}"`, copyIt]
    if (!place) continue
    const covered = lines ? findPartsWithin(place, lines) : [place.section ?? place]
    if (!place.section && !lines)
      yield [`${field}.lines`, 'an entry with no heading needs lines', 'Take them from `skillshift brief`.']
    if (
      lines &&
      !place.source.parts.some(
        ({passage}) => passage.section === place.section && isOverlapping(place.source, passage, lines)
      )
    )
      yield [`${field}.lines`, 'this section has no text of its own there', 'Take the numbers from `skillshift brief`.']
    if (covered.some((part) => claimed.has(part)))
      yield lines
        ? [`${field}.lines`, 'another entry has some of these lines', 'Correct one of the two.']
        : [`${field}.heading`, 'this section has an entry already', removeOne]
    for (const part of covered) claimed.add(part)
    if (destination === 'root') continue
    if (place.section?.marker === 'keep')
      yield [
        `${field}.destination`,
        'this section has a keep marker',
        'Set it to "root", or remove the marker and make a new plan.'
      ]
    if (place.section?.heading.pin === 'region')
      yield [`${field}.destination`, 'another tool manages this section', 'Set it to "root".']
  }
}

/** The entries that share a name must agree, and a rule must say where it loads. */
function* badGroups({afterBridge, layout, hosts}: JudgedPackage, {sections}: Plan): Generator<PlanFault> {
  const groups = groupBy(
    sections.filter(({destination}) => destination !== 'root'),
    (entry) => entry.name ?? entry
  )
  const existing = groups.size > 0 ? listTakenNames(afterBridge, layout) : new Set<string>()
  const field = (entry: PlanSection, key: keyof PlanSection): string => `sections[${sections.indexOf(entry)}].${key}`
  for (const entries of groups.values()) {
    const [first] = entries as [PlanSection]
    const isHost = first.destination === 'skill' && hosts.some(({name}) => name === first.name)
    const problem = first.name && !isHost && explainWhyNameIsRefused(first.name, existing)
    if (problem) yield [field(first, 'name'), problem, 'Choose another name.']
    const odd = entries.find(({destination}) => destination !== first.destination)
    if (odd)
      yield [
        field(odd, 'destination'),
        `the entries named "${first.name}" have different destinations`,
        'Give them one, or different names.'
      ]
    if (first.destination === 'rule' && !entries.some(({paths, when}) => (paths ?? when?.paths)?.length))
      yield [field(first, 'paths'), 'a rule needs the globs on which it loads', 'Add them, as in ["src/api/**"].']
    for (const entry of entries) {
      if (entry.paths?.some((glob) => leavesProject(glob.replace(/^\//, ''))))
        yield [
          field(entry, 'paths'),
          'a glob leads outside the project',
          'Give globs from the folder of the instruction file.'
        ]
      const unknown = entry.alsoIn?.find((name) => !groups.has(name))
      if (unknown !== undefined)
        yield [field(entry, 'alsoIn'), `no entry that moves is named "${unknown}"`, 'Name a skill of this plan.']
    }
  }
}

function* badImports({sources}: JudgedPackage, {imports}: Plan): Generator<PlanFault> {
  for (const [at, {path}] of imports.entries()) {
    if (!sources.some((source) => source.shared && source.path === path))
      yield [`imports[${at}].path`, `${path} is not an imported file of this project`, copyIt]
    else if (imports.findIndex((other) => other.path === path) < at)
      yield [`imports[${at}].path`, 'this file has an entry already', removeOne]
  }
}

function* badRules({sources}: JudgedPackage, {waivers, rules = []}: Plan): Generator<PlanFault> {
  for (const [at, waiver] of waivers.entries()) {
    if (!sources.some((source) => source.judgement.statements.some(waivedBy([waiver]))))
      yield [
        `waivers[${at}]`,
        'no rule has these words',
        'Copy one `text` from `lifted` in `skillshift migrate --dry-run --json`.'
      ]
  }
  for (const [at, {file, line}] of rules.entries()) {
    if (!sources.some((source) => source.name === file && findFragment(source, line)))
      yield [
        `rules[${at}]`,
        `there is no text at ${file}:${line}`,
        'Give the file as in `sections`, and a line of the passage.'
      ]
  }
}

/** A plan is untrusted. Every fault is named by its field, after `fileName` if the plan came from a file. */
export function checkPlan(judgedPackage: JudgedPackage, plan: Plan, fileName?: string): void {
  const refuse = (faults: PlanFault[]): void =>
    refuseAll(
      faults.map(([field, reason, fix]) => new Refusal(fileName ? `${fileName}: ${field}` : field, reason, fix))
    )
  // Against other text, all the rest may be wrong too.
  refuse([...staleSources(judgedPackage, plan)])
  refuse([badSections, badGroups, badImports, badRules].flatMap((find) => [...find(judgedPackage, plan)]))
}
