// The offline judge moves whole sections, and only those in which it sees nothing that may be a rule.
import {groupBy} from '../collections.js'
import {isVague} from '../describe/subject.js'
import {findBonds} from '../document/bonds.js'
import {findConditions} from '../document/passages.js'
import {ancestorsOf, familyOf, type Section} from '../document/sections.js'
import {templateSyntax} from '../document/template.js'
import {
  averageChance,
  canLeaveRules,
  countOwnTokens,
  findPossibleRule,
  isWhollyMovable,
  judgementOf
} from './caution.js'
import type {JudgedPackage, JudgedSource} from './judged.js'
import {findLaterMoves, nameSection} from './later.js'
import {findObstacle, rulingOver, type Ruling} from './rulings.js'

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
const needed = {chance: 0.3, tokens: 60}

/** Nothing fills in a variable that has left a prompt, unless the application is known to. */
export function hasUnfilledTemplate({layout}: JudgedPackage, text: string): boolean {
  return layout.kind === 'prompt' && !layout.fillsTemplates && templateSyntax.test(text)
}

/** Why the judge would not move a section's own text, however few tasks need it. */
function findHindrance(judged: JudgedPackage, source: JudgedSource, section: Section): string | undefined {
  const rule = findPossibleRule(source, section)
  if (rule && !canLeaveRules(source, section)) return `may hold a rule, at line ${source.locate(rule.line).line}`
  if (section.blocks.some(({text}) => hasUnfilledTemplate(judged, text))) return 'has a template variable'
  return isWhollyMovable(section) ? undefined : 'has an import, a comment or managed text, which works only here'
}

/** In the words that end the sentence "It stays, since it …". */
export function explainStay(judged: JudgedPackage, source: JudgedSource, members: Section[], rulings: Rulings): string {
  const [section] = members as [Section]
  const {chance, tokens} = source.caution
  const ruling = rulingOver(section, rulings)
  if (ruling?.decision === 'keep') return ruling.reason
  if (source.left?.has(nameSection(section))) return 'was left here by an earlier run'
  const obstacle = members.map((member) => findObstacle(source, member)).find(Boolean)
  if (obstacle) return obstacle
  if (averageChance(source, members) < chance) return 'may be needed by most tasks'
  const hindrance = members.map((member) => findHindrance(judged, source, member)).find(Boolean)
  return (
    hindrance ??
    (countOwnTokens(source, members) < tokens ? 'is too small to pay for an index line' : 'is a close call')
  )
}

/** Each section that the user has told to move, with the subsections that have no ruling of their own. */
function groupRuled(source: JudgedSource, rulings: Rulings): Group[] {
  return [...rulings]
    .filter(([, {decision}]) => decision === 'move')
    .map(([section, ruling]) => ({
      members: familyOf(section).filter(
        (member) => rulingOver(member, rulings) === ruling && !source.twins.has(member)
      ),
      ruling: ruling.reason
    }))
}

/** Whether a section is only a folder for unrelated subjects, which then get a skill each. */
function isMixed(source: JudgedSource, section: Section): boolean {
  const {mixed, manual} = judgementOf(source, section)
  return !manual && (mixed >= leastMixed || isVague(section.title) || section.depth < source.document.level)
}

function groupFirstMoves(
  judged: JudgedPackage,
  source: JudgedSource,
  isDecided: (section: Section) => boolean
): Group[] {
  const caution = source.caution
  const isFree = (section: Section): boolean => {
    const {chance, tokens} = judgementOf(source, section)
    const isNeeded = chance < needed.chance * caution.chance * 2 && tokens > needed.tokens
    return !isDecided(section) && !isNeeded && !findHindrance(judged, source, section)
  }
  const free = new Set(source.document.sections.filter(isFree))
  const visit = (section: Section): Section[][] => {
    const [family, {children}] = [familyOf(section), section]
    const isMovable = family.every((member) => free.has(member)) && averageChance(source, family) >= caution.chance
    const areLarge = countOwnTokens(source, family.slice(1)) >= 1.5 * caution.tokens * children.length
    const isOnlyFolder = findConditions(section, false).length === section.passages.length
    const isDivided =
      children.length > 1 && isOnlyFolder && isMixed(source, section) && (areLarge || isVague(section.title))
    const below = children.map(visit)
    if (isMovable && !(isDivided && !source.isMigrated && !hasSeries(section))) return [family]
    if (isMixed(source, section)) return below.flat()
    // Subsections of one subject share a skill, although their parent stays.
    const whole = below.flat().filter(([first]) => first?.parent === section && below.flat().length > 1)
    return [...(whole.length > 0 ? [whole.flat()] : []), ...below.flat().filter((group) => !whole.includes(group))]
  }
  const series = findBonds(source.document, [])
  const hasSeries = (section: Section): boolean => series.some(({sections}) => sections[0]?.parent === section)
  const tops = source.document.sections.filter(({parent}) => !parent)
  const pages = groupBy(tops.flatMap(visit), (members) => judgementOf(source, members[0] as Section).manual ?? members)
  const decides = (section: Section): boolean => judgementOf(source, section).logic.some((found) => 'decision' in found)
  return [...pages.values()]
    .map((same) => ({members: same.flat()}))
    .filter(({members}) => countOwnTokens(source, members) >= caution.tokens || members.some(decides))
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
    const holder = familyOf(section)
      .filter(isRepeat)
      .map((member) => source.holders.get(member))[0]
    return {members: familyOf(section), ruling: holder && `is in the skill ${holder.host.name} already`}
  })
}

/** The sections that move, by skill. A section that is in no group stays. */
export function chooseGroups(judged: JudgedPackage, source: JudgedSource, rulings: Rulings): Group[] {
  const isDecided = (section: Section): boolean =>
    source.twins.has(section) || Boolean(rulingOver(section, rulings) ?? findObstacle(source, section))
  // "See above" may mean the section before, so offline the two are not parted either.
  const bonds = findBonds(
    source.document,
    source.references.filter(({by}) => by !== 'name')
  )
  const cutsBond = ({members}: Group): boolean =>
    bonds.some(
      ({sections}) =>
        sections.some((one) => members.includes(one)) &&
        !sections.every((one) => members.includes(one) || members.some((member) => ancestorsOf(member).includes(one)))
    )
  const judgedGroups = (source.isMigrated ? groupLaterMoves : groupFirstMoves)(judged, source, isDecided)
  return [...groupRuled(source, rulings), ...judgedGroups.filter((group) => !cutsBond(group))]
    .filter(({members}) => members.some(({passages}) => passages.length > 0))
    .sort((a, b) => (a.members[0] as Section).heading.index - (b.members[0] as Section).heading.index)
}
