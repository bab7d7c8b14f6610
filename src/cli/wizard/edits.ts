// What each edit in the wizard does to the plan.
import {findConditions, type Passage} from '../../document/passages.js'
import {listFamily, type Section} from '../../document/sections.js'
import {makeEntry} from '../../plan/entries.js'
import type {JudgedSource} from '../../plan/judged.js'
import {isAgentPlan, type Destination, type PlanImport, type PlanSection} from '../../plan/plan.js'
import type {ImportRow, Row, SectionRow} from './rows.js'
import {revisePlan, type Session} from './session.js'

type Label = Partial<Pick<PlanSection, 'name' | 'description' | 'trigger' | 'when'>>

const noLabel: Label = {name: undefined, description: undefined, trigger: undefined, when: undefined}

/** Replaces an entry. The skills that it leaves and joins are described anew, unless the user or an agent wrote those words. */
function regroupEntries(session: Session, sections: PlanSection[], old: PlanSection, made: PlanSection[]): Session {
  const names = new Set([old, ...made].flatMap(({name}) => name ?? []))
  const proposed = isAgentPlan(session.proposal.plan) ? [] : session.proposal.plan.sections
  const generated = new Set<unknown>(proposed.flatMap(({description, trigger, when}) => [description, trigger, when]))
  const typed = <T>(words: T): T | undefined => (generated.has(words) ? undefined : words)
  return revisePlan(session, {
    sections: sections
      .flatMap((entry) => (entry === old ? made : [entry]))
      .map((entry) =>
        made.includes(entry) || names.has(entry.name ?? '')
          ? {...entry, description: typed(entry.description), trigger: typed(entry.trigger), when: typed(entry.when)}
          : entry
      )
  })
}

function replaceEntry(session: Session, {entry}: SectionRow, ...made: PlanSection[]): Session {
  return regroupEntries(session, session.plan.sections, entry, made)
}

function editImport(session: Session, {entry}: ImportRow, edit: Partial<PlanImport>): Session {
  const imports = session.plan.imports.map((other) => (other === entry ? {...entry, ...edit} : other))
  return revisePlan(session, {imports})
}

/** An entry that stays keeps its name, so that ticking it again puts it back where it was. */
export function toggleRow(session: Session, row: Row): Session {
  if (!row.section) return editImport(session, row, {destination: row.move ? 'root' : 'index'})
  const {entry} = row
  if (entry.destination !== 'root') return replaceEntry(session, row, {...entry, destination: 'root'})
  const namesake = [...session.plan.sections, ...session.proposal.plan.sections].find(
    ({name, destination}) => name !== undefined && name === entry.name && destination !== 'root'
  )
  return replaceEntry(session, row, {...entry, destination: namesake?.destination ?? 'skill'})
}

/** Sends a section to the root, or to a skill or a scoped rule of its own. */
export function sendSection(session: Session, row: SectionRow, destination: Destination): Session {
  const {entry} = row
  const isShared =
    entry.name !== undefined &&
    (row.move?.host !== undefined ||
      session.plan.sections.some((other) => other !== entry && other.name === entry.name))
  return replaceEntry(session, row, {...entry, ...(isShared && destination !== 'root' && noLabel), destination})
}

/** Puts a section in the skill of another, which gets one if it has none. */
export function mergeSections(session: Session, row: SectionRow, other: SectionRow): Session {
  const hosted = other.move ? session : sendSection(session, other, 'skill')
  const {plan, moves} = hosted.resolved
  const host = plan.sections[session.plan.sections.indexOf(other.entry)] as PlanSection
  const name = moves.find(({entries}) => entries.includes(host))?.name
  const {destination, paths} = host
  const joined = {...row.entry, ...noLabel, name, destination, ...(destination === 'rule' && {paths})}
  const sections = plan.sections.map((entry) => (entry === host ? {...host, name} : entry))
  const old = sections[session.plan.sections.indexOf(row.entry)] as PlanSection
  return {...regroupEntries(hosted, sections, old, [joined]), previous: session}
}

/** Puts a section at the end of a skill that exists. */
export function addToSkill(session: Session, row: SectionRow, name: string): Session {
  return replaceEntry(session, row, {...row.entry, ...noLabel, name, destination: 'skill'})
}

/** Gives each subsection a row. Where the section moves, each gets a skill of its own, and a mere introduction none. */
export function cutSection(session: Session, row: SectionRow): Session {
  const {source, section, members, entry} = row
  const makePart = (part: Section[], stays: boolean): PlanSection =>
    stays ? makeEntry(source, part) : {...makeEntry(source, part), kind: entry.kind, destination: 'skill'}
  const stays = entry.destination === 'root'
  const isIntroduction = findConditions(section, false).length === section.passages.length
  const children = section.children.filter((child) => members.includes(child))
  return replaceEntry(
    session,
    row,
    makePart([section], stays || isIntroduction),
    ...children.map((child) => makePart(listFamily(child), stays))
  )
}

/** Every entry of the skill gets the words, so that they outlast the leaving of any one. */
export function relabelRow(session: Session, row: Row, label: Label): Session {
  if (!row.section) return editImport(session, row, {trigger: label.trigger ?? row.entry.trigger})
  const isMember = (entry: PlanSection): boolean =>
    entry === row.entry || (entry.name !== undefined && entry.name === row.entry.name)
  const sections = session.plan.sections.map((entry) => (isMember(entry) ? {...entry, ...label} : entry))
  return revisePlan(session, {sections})
}

/** Keeps one passage always-on, or lets it go with its section. */
export function decidePassage(session: Session, source: JudgedSource, passage: Passage, stays: boolean): Session {
  const [file, line] = [source.name, source.numberOf(passage.line)]
  const isAboutIt = (rule: {file: string; line: number}): boolean =>
    rule.file === file && rule.line >= line && rule.line <= line + passage.lastLine - passage.line
  const others = (session.plan.rules ?? []).filter((rule) => !isAboutIt(rule))
  return revisePlan(session, {rules: [...others, stays ? {file, line} : {file, line, waived: true}]})
}
