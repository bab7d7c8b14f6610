import {groupBy, unique} from '../collections.js'
import {triggerFromDescription} from '../describe/describe.js'
import type {Wording} from '../describe/subject.js'
import {listFragments, type Part} from '../document/parts.js'
import type {Section} from '../document/sections.js'
import {chooseClients} from '../layout/clients.js'
import {locateSkill} from '../layout/layout.js'
import {Refusal} from '../refusal.js'
import {findMainFolders, placeScopedRules} from '../triggers/scope.js'
import {readSkillWhen, type When} from '../triggers/when.js'
import {join, relative} from '../workspace/paths.js'
import {resolve} from '../workspace/snapshot.js'
import type {Division} from './division.js'
import type {Coverage} from './entries.js'
import {makeExcerpt} from './excerpt.js'
import type {JudgedPackage, JudgedSource} from './judged.js'
import {listTakenNames} from './names.js'
import {isAgentPlan, type Plan, type PlanSection} from './plan.js'
import type {Excerpt, Move} from './resolved.js'
import {findFragment} from './rules.js'
import {joinFragments, makeScripts} from './scripts.js'
import {findNamedFiles, proposeWhen, proposeWords} from './words.js'

/** A part or a section on its way to one skill. */
interface Sent {
  division: Division
  text: Part | Section
  section?: Section
  entry?: PlanSection
}

const noWhen: When = {paths: [], commands: [], words: []}

function resolvePath({afterBridge}: JudgedPackage, path: string): string {
  const real = resolve(afterBridge, path)
  if (real) return real
  throw new Refusal(path, 'a link on the way leads outside the project', 'Replace the link with a folder.')
}

function listImportMoves({sources, layout}: JudgedPackage, {imports}: Plan): Move[] {
  return imports.flatMap(({path, destination, trigger}): Move[] => {
    const source = sources.find((other) => other.path === path)
    const name = relative(layout.folder, path)
    const empty = {
      folders: [],
      reminders: [],
      requests: [],
      ruleFiles: [],
      entries: [],
      sections: [],
      parts: [],
      excerpts: [],
      scripts: []
    }
    if (!source || destination !== 'index') return []
    return [
      {
        ...empty,
        destination,
        name,
        trigger,
        description: '',
        when: noWhen,
        path,
        indexPath: layout.prefix + name,
        source
      }
    ]
  })
}

/** Text that a skill has already, or that its twin in the first root takes there, is not written again. */
export function isRepeat({holders, twins}: JudgedSource, section: Section | undefined): boolean {
  return section !== undefined && (twins.has(section) || holders.get(section)?.isSame === true)
}

/** A reminder is for a rule that leaves the root with this skill. */
function listReminders(entries: PlanSection[], sent: Sent[]): Move['reminders'] {
  return entries.flatMap(({file, reminders = []}) =>
    reminders.flatMap(({line, text}) => {
      const found = unique(sent.map(({division}) => division))
        .filter(({source}) => source.name === file)
        .flatMap(({source, kept}) => {
          const fragment = findFragment(source, line)
          const isSent = sent.some((one) => one.section === fragment?.section)
          return fragment && isSent && !listFragments(kept).includes(fragment) ? [{source, fragment, text}] : []
        })
      return found.slice(0, 1)
    })
  )
}

/** The text that a skill does not have yet, by its source. */
function collectExcerpts(plan: Plan, skill: PlanSection, sent: Sent[]): Excerpt[] {
  const fresh = sent.filter(({division, section}) => !isRepeat(division.source, section))
  return [...groupBy(fresh, ({division}) => division)].flatMap(([{source, homes}, own]) => {
    const goesToo = (child: Section): boolean => Boolean(homes.get(child)?.includes(skill)) && !isRepeat(source, child)
    const parts = own.flatMap(({text}) => ('passage' in text ? [text] : []))
    // A heading alone goes with the skill only if nothing below it stays or is there already.
    const headings = own.flatMap(({text}) =>
      'heading' in text && (text.passages.length > 0 || text.children.every(goesToo)) ? [text] : []
    )
    return parts.length > 0 ? [makeExcerpt(source, parts, headings, plan)] : []
  })
}

function makeMove(judged: JudgedPackage, plan: Plan, entries: PlanSection[], sent: Sent[], taken: Set<string>): Move {
  const {layout, hosts} = judged
  const [first] = entries as [PlanSection]
  const given = <Key extends keyof PlanSection>(key: Key): PlanSection[Key] | undefined =>
    entries.find((entry) => entry[key])?.[key]
  const {source} = (sent[0] as Sent).division
  const host = hosts.find(({name}) => name === first.name)
  const sections = unique(sent.flatMap(({section}) => section ?? []))
  const ownSections = unique(sent.flatMap(({division, section}) => (division.source === source && section) || []))
  const rulePaths = first.destination === 'rule' ? given('paths') : undefined
  const proposed = host ? readSkillWhen(host.file.text) : (given('when') ?? proposeWhen(judged, source, ownSections))
  const when = rulePaths ? {...proposed, paths: rulePaths} : proposed
  let generated: (Wording & {name: string}) | undefined = host && {...host, trigger: triggerFromDescription(host)}
  const chooseWords = (key: 'name' | 'trigger' | 'description'): string =>
    (!host && given(key)) ||
    (generated ??= proposeWords(judged, source, ownSections, when, first.name === undefined ? taken : new Set()))[key]
  const [name, trigger] = [first.name ?? chooseWords('name'), chooseWords('trigger')]
  const hasCursor = (): boolean => chooseClients(judged, plan.options.agents).some(({id}) => id === 'cursor')
  const isRule = !host && first.destination === 'rule' && layout.kind === 'project'
  const ruleFiles = (isRule ? placeScopedRules(name, when, layout.folder, hasCursor()) : []).map((file) => ({
    ...file,
    path: resolvePath(judged, file.path)
  }))
  const skill = locateSkill(layout, name)
  const excerpts = collectExcerpts(plan, first, sent)
  const named = findNamedFiles(when, joinFragments(excerpts.flatMap(({fragments}) => fragments))).filter((path) =>
    path.endsWith('/')
  )
  const folders = isAgentPlan(plan) && given('when') ? findMainFolders(when) : named
  const move: Move = {
    destination: layout.kind === 'skill' ? 'part' : ruleFiles.length > 0 ? 'rule' : 'skill',
    host,
    name,
    description: chooseWords('description'),
    trigger,
    when,
    folders: trigger.includes('/') ? [] : folders,
    reminders: listReminders(entries, sent),
    requests: entries.flatMap(({requests = []}) => requests),
    path: ruleFiles[0]?.path ?? resolvePath(judged, join(layout.folder, skill.path)),
    indexPath: ruleFiles.length > 0 ? `.claude/rules/${name}.md` : skill.indexPath,
    ruleFiles,
    source,
    entries: entries.filter((entry) => sent.some((one) => one.entry === entry && 'passage' in one.text)),
    sections,
    parts: sent.flatMap(({text}) => ('passage' in text ? [text] : [])),
    excerpts,
    scripts: []
  }
  if (move.destination !== 'skill' || plan.options.scripts === false) return move
  const decisions = entries.flatMap((entry) => entry.decisions ?? [])
  return {...move, scripts: makeScripts(judged, move, decisions)}
}

/** The files that a plan makes, each with its text and its words. What the plan leaves out is generated. */
export function listMoves(judged: JudgedPackage, plan: Plan, divisions: Division[], {entries}: Coverage): Move[] {
  const all = divisions.flatMap((division) =>
    [...division.homes].flatMap(([text, homes]) =>
      homes.map((home) => ({
        home,
        division,
        text,
        entry: entries.get(text),
        section: 'passage' in text ? text.passage.section : text
      }))
    )
  )
  const groups = [...groupBy(all, ({home}) => home)].filter(([, sent]) => sent.some(({text}) => 'passage' in text))
  const names = groups.flatMap(([{name}]) => name ?? [])
  const taken = new Set(
    names.length < groups.length ? [...listTakenNames(judged.afterBridge, judged.layout), ...names] : []
  )
  const sentByHome = new Map(groups)
  const moving = plan.sections.filter(({destination}) => destination !== 'root')
  const made = [...groupBy(moving, (entry) => entry.name ?? entry).values()].flatMap((own) => {
    const sent = sentByHome.get(own[0] as PlanSection)
    return sent ? [makeMove(judged, plan, own, sent, taken)] : []
  })
  return [...made, ...listImportMoves(judged, plan)]
}
