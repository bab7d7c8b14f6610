// The offline judge moves whole sections, and only those in which it sees nothing that may be a rule.
import {groupBy} from '../collections.js'
import {canNameOccasion} from '../describe/english.js'
import {findStem, findSubject, isAction, isVague, isWholeFile} from '../describe/subject.js'
import {findUsualSubject} from '../describe/usual.js'
import {findBonds} from '../document/bonds.js'
import {findConditions} from '../document/passages.js'
import {phrases} from '../document/phrases.js'
import type {Reference} from '../document/references.js'
import {listAncestors, listFamily, type Section} from '../document/sections.js'
import {listDefinedNames, templateSyntax} from '../document/template.js'
import {shortTitle} from '../document/titles.js'
import {
  averageChance,
  holdsDecision,
  canLeaveRules,
  countOwnTokens,
  findPossibleRule,
  isWhollyMovable,
  getJudgement
} from './caution.js'
import type {JudgedPackage, JudgedSource} from './judged.js'
import {findFittingSkill} from './hosts.js'
import {findLaterMoves, nameSection} from './later.js'
import {explainWhyFixed, findRulingOver, type Ruling} from './rulings.js'

/** The sections of one skill, in source order. */
export interface Group {
  members: Section[]
  /** Why they move, if the judge did not decide it. */
  ruling?: string
}

type Rulings = ReadonlyMap<Section, Ruling>

/** From this chance on, a section's subsections count as unrelated. */
const leastMixed = 0.5
/** A subsection this surely needed holds back the sections around it, unless it is tiny. */
const needed = {chance: 0.35, tokens: 60}
/** What a subsection needs in order to leave the rest of its subject: this chance, and this many times the least size. */
const alone = {chance: 0.75, size: 1.6}
/** In tokens. Shorter subsections that leave one subject share a skill. */
const mostForPart = 450

/** Nothing fills in a variable that has left a prompt, unless the application is known to and the prompt does not set it. */
export function hasUnfilledTemplate({layout, sources, afterUpkeep}: JudgedPackage, text: string): boolean {
  if (layout.kind !== 'prompt' || !templateSyntax.test(text)) return false
  const defined = sources.flatMap(({document}) => afterUpkeep.cache.get(listDefinedNames, document))
  return !layout.fillsTemplates || defined.some((name) => new RegExp(`\\{[{%][^}]*\\b${name}\\b`).test(text))
}

const warning = /\b(?:destructive|safety|forbidden|mandatory|critical|never|must)\b|[⚠🚨⛔]/iu
const loudLabel = /^(?:[-*] )?\*\*[^*\n]*\b(?:CRITICAL|MANDATORY)\b/m
const goodOrBad = /[✅❌]|^\W*(?:good|bad|avoid|prefer|wrong|correct|incorrect)\W*(?::|$)/im
const namedPath = /`[^`\s]*\w(?:\/[^`\s]*|\.[a-z]{1,4})`/

/** Good and bad examples that name no file are advice for any code, and nothing would call for their skill. */
function isStyleAdvice(family: Section[]): boolean {
  const texts = family.flatMap(({blocks}) => blocks.map(({text}) => text))
  return texts.some((text) => goodOrBad.test(text)) && !texts.some((text) => namedPath.test(text))
}

export const pinnedReason = 'has an import, a comment or managed text, which works only here'

/** Why the judge would not move a section with those below it, however few tasks need them. */
function explainWhyJudgeKeeps(judged: JudgedPackage, source: JudgedSource, family: Section[]): string | undefined {
  const rule = findPossibleRule(source, family)
  if (rule && !family.every((section) => canLeaveRules(source, section)))
    return `may hold a rule, at line ${source.locate(rule.line).line}`
  if (!source.isForBot && [...listAncestors(family[0] as Section), ...family].some(({title}) => warning.test(title)))
    return 'has a heading that warns or insists'
  if (!source.isForBot && family.some(({blocks}) => blocks.some(({text}) => loudLabel.test(text))))
    return 'has a label that warns or insists'
  if (family.some(({blocks}) => blocks.some(({text}) => hasUnfilledTemplate(judged, text))))
    return 'has a template variable'
  if (!family.every(isWhollyMovable)) return pinnedReason
  const citation = family.map((section) => source.findCitations().get(section)).find(Boolean)
  if (citation) return `is cited at ${citation.file}:${citation.line}`
  const subject = findSubject(source.document, family, [])
  const {titles, topics, parent} = subject
  const isUnnamed = titles.every(isVague)
    ? !parent && topics.length === 0
    : !source.isForBot && source.phrases === phrases.en && !canNameOccasion(subject)
  if (isUnnamed) return 'has no heading that says what it is for'
  if (findUsualSubject(subject)?.isEveryday) return 'may be needed by most tasks'
  const isHeld = family.some((section) => source.holders.get(section)?.isSame)
  if (!source.isMigrated && !isHeld && findFittingSkill(family[0] as Section, judged.hosts))
    return 'may repeat a skill that exists'
  const isAuthors = !source.isForBot && !getJudgement(source, family[0] as Section).manual
  return isAuthors && isStyleAdvice(family) ? 'may be a convention for all code' : undefined
}

/** In the words that end the sentence "It stays, since it …". */
export function explainStay(judged: JudgedPackage, source: JudgedSource, members: Section[], rulings: Rulings): string {
  const [section] = members as [Section]
  const {chance, tokens} = source.caution
  const ruling = findRulingOver(section, rulings)
  if (ruling?.decision === 'keep') return ruling.reason
  if (source.left?.has(nameSection(section))) return 'was left here by an earlier run'
  const obstacle = members.map((member) => explainWhyFixed(source, member)).find(Boolean)
  if (obstacle) return obstacle
  if (averageChance(source, members) < chance) return 'may be needed by most tasks'
  const hindrance = explainWhyJudgeKeeps(judged, source, members)
  return (
    hindrance ??
    (countOwnTokens(source, members) < tokens ? 'is too small to pay for an index line' : 'would save too little alone')
  )
}

/** Each section that the user has told to move, with the subsections that have no ruling of their own. */
function groupRuled(source: JudgedSource, rulings: Rulings): Group[] {
  return [...rulings]
    .filter(([, {decision}]) => decision === 'move')
    .map(([section, ruling]) => ({
      members: listFamily(section).filter(
        (member) => findRulingOver(member, rulings) === ruling && !source.twins.has(member)
      ),
      ruling: ruling.reason
    }))
}

/** Whether a heading names no subject: it is vague, or stands above the level at which the file is organised. */
function isMereContainer({document}: JudgedSource, section: Section): boolean {
  return isVague(section.title) || isWholeFile(document, section) || section.depth < document.level
}

/** Whether a section is only a folder for unrelated subjects, which then get a skill each. */
function isMixed(source: JudgedSource, section: Section): boolean {
  const {mixed, manual} = getJudgement(source, section)
  return !manual && (mixed >= leastMixed || isMereContainer(source, section))
}

/** Whether a heading names one subject, so that a task which needs one short part of it needs the others too. */
function isOneSubject(source: JudgedSource, section: Section): boolean {
  return !isMereContainer(source, section) && !findUsualSubject(findSubject(source.document, [section], []))?.isEveryday
}

/** Equal for the sections that belong in one skill: a manual's pages, a subject's short parts, and namesakes. */
function identifySubject(source: JudgedSource, members: Section[]): unknown {
  const [first] = members as [Section]
  const [{manual}, {parent, title}] = [getJudgement(source, first), first]
  if (manual ?? source.isForBot) return manual ?? members
  const subject = findSubject(source.document, members, [])
  const usual = findUsualSubject(subject)
  if (usual) return usual
  const isPart = !isAction(title) && countOwnTokens(source, members) < mostForPart
  if (parent && isPart && isOneSubject(source, parent)) return parent
  const stem = subject.parent ? undefined : findStem(subject.titles[0] ?? '')
  return stem ?? `${parent?.heading.index} ${shortTitle(title)}`
}

function groupFirstMoves(
  judged: JudgedPackage,
  source: JudgedSource,
  isDecided: (section: Section) => boolean
): Group[] {
  const caution = source.caution
  const series = findBonds(source.document, [])
  const isNeeded = (section: Section): boolean => {
    const {chance, tokens} = getJudgement(source, section)
    return chance < needed.chance && tokens > needed.tokens
  }
  const isMovable = (family: Section[]): boolean =>
    !family.some((member) => isDecided(member) || isNeeded(member)) &&
    averageChance(source, family) >= caution.chance &&
    !explainWhyJudgeKeeps(judged, source, family)
  /** Whether a section is only a folder for subjects that each deserve a skill. */
  const isFolder = (section: Section): boolean => {
    const {children, passages, title} = section
    // The parts of a usual subject, such as the architecture, are mostly needed together.
    const size = findUsualSubject(findSubject(source.document, [section], [])) ? 3 : 1.5
    const areLarge = countOwnTokens(source, listFamily(section).slice(1)) >= size * caution.tokens * children.length
    const isSeries = series.some(({sections}) => sections[0]?.parent === section)
    const hasOnlyIntroduction = findConditions(section, false).length === passages.length
    return (
      children.length > 1 &&
      hasOnlyIntroduction &&
      !isSeries &&
      isMixed(source, section) &&
      (areLarge || isVague(title))
    )
  }
  const standsAlone = (family: Section[]): boolean =>
    (isAction(family[0]?.title ?? '') || countOwnTokens(source, family) >= alone.size * caution.tokens) &&
    averageChance(source, family) >= alone.chance
  /** To leave one sibling behind only because it is short would look like chance. */
  const companions = new Set<Section>()
  const visit = (section: Section): Section[][] => {
    const [family, {children}] = [listFamily(section), section]
    const isWhollyFree = isMovable(family)
    if (isWhollyFree && !isFolder(section)) return [family]
    if (isWhollyFree) for (const child of children) companions.add(child)
    // One subject is not dealt out to two files, unless a part of it is plainly a subject of its own.
    return children.flatMap(visit).filter((below) => isMixed(source, section) || standsAlone(below))
  }
  const isLargeEnough = (members: Section[]): boolean =>
    countOwnTokens(source, members) >= caution.tokens * (companions.has(members[0] as Section) ? 0.6 : 1)
  const tops = source.document.sections.filter(({parent}) => !parent)
  const bySubject = groupBy(tops.flatMap(visit), (members) => identifySubject(source, members))
  return [...bySubject.values()]
    .map((same) => ({members: same.flat()}))
    .filter(({members}) => isLargeEnough(members) || holdsDecision(source, members))
}

function groupLaterMoves(
  judged: JudgedPackage,
  source: JudgedSource,
  isDecided: (section: Section) => boolean
): Group[] {
  const isRepeat = (section: Section): boolean => source.holders.get(section)?.isSame === true
  const isBlocked = (section: Section): boolean =>
    isDecided(section) || section.blocks.some(({text}) => hasUnfilledTemplate(judged, text))
  const root = {skills: judged.hosts, isThere: () => true, isDecided: isBlocked, isRepeat}
  return findLaterMoves(source, root, source.caution).map((section) => {
    const holder = listFamily(section)
      .filter(isRepeat)
      .map((member) => source.holders.get(member))[0]
    return {members: listFamily(section), ruling: holder && `is in the skill ${holder.host.name} already`}
  })
}

/** The sections that move, by skill. A section that is in no group stays. */
export function chooseGroups(judged: JudgedPackage, source: JudgedSource, rulings: Rulings): Group[] {
  const isDecided = (section: Section): boolean =>
    source.twins.has(section) || Boolean(findRulingOver(section, rulings) ?? explainWhyFixed(source, section))
  // "See above" may mean the section before, and "Testing below" would be false, so offline these are not parted either.
  const saysWhere = ({by, end}: Reference): boolean =>
    by !== 'name' || /^\W*(?:\w+ )?\(?(?:above|below)\b/.test(source.document.text.slice(end, end + 24))
  const bonds = findBonds(source.document, source.references.filter(saysWhere))
  const cutsBond = ({members}: Group): boolean =>
    bonds.some(
      ({sections}) =>
        sections.some((one) => members.includes(one)) &&
        !sections.every((one) => members.includes(one) || members.some((member) => listAncestors(member).includes(one)))
    )
  const judgedGroups = (source.isMigrated ? groupLaterMoves : groupFirstMoves)(judged, source, isDecided)
  return [...groupRuled(source, rulings), ...judgedGroups.filter((group) => !cutsBond(group))]
    .filter(({members}) => members.some(({passages}) => passages.length > 0))
    .sort((a, b) => (a.members[0] as Section).heading.index - (b.members[0] as Section).heading.index)
}
