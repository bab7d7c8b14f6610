import {groupBy, unique} from '../collections.js'
import {findGeneratedBlocks} from '../document/document.js'
import {makeTextKey, listOwnText} from '../document/gist.js'
import {findIndexLines} from '../document/index-lines.js'
import {isPinned} from '../document/passages.js'
import {listAncestors, type Section} from '../document/sections.js'
import {chooseCaution, type Caution} from './caution.js'
import {divideSource, followTwins, type Division} from './division.js'
import {findCoverage, type Coverage} from './entries.js'
import {makeExcerpt} from './excerpt.js'
import type {JudgedPackage, JudgedSource} from './judged.js'
import {findLaterMoves, nameSection} from './later.js'
import {linkReferences, listHeadedSections} from './links.js'
import {listMoves} from './moves.js'
import {chooseGroups} from './offline.js'
import {isAgentPlan, type Options, type Plan} from './plan.js'
import {makeRemainder} from './remainder.js'
import type {Excerpt, Move, Remainder, ResolvedPlan} from './resolved.js'
import {findPartsOfRule} from './rules.js'
import {explainWhyFixed, findRulings, findRulingOver} from './rulings.js'
import {resolveTidyings} from './tidy.js'

type Rest = ReturnType<typeof makeRemainder>

/** A link that is rewritten changes a section's size a little, so one near a later run's bars is listed too. */
function loosenLaterCaution({layout}: JudgedPackage): Caution {
  const {chance, tokens, mostChance, mostPerThousand} = chooseCaution(layout.isForApi, true, true)
  const looser = {guardrail: mostPerThousand.guardrail * 1.1, convention: mostPerThousand.convention * 1.1}
  return {chance: chance - 0.02, tokens: tokens * 0.9, mostChance, mostPerThousand: looser}
}

/** The sections that stay although a later run would move them. */
function findLeftOnPurpose(judged: JudgedPackage, rest: Rest, moves: Move[], options: Options): Section[] {
  const {source, fragments, pointers} = rest
  const [there, rulings] = [listHeadedSections(fragments), findRulings(judged, source, options)]
  const pointing = new Set([...pointers.keys()].map(({section}) => section))
  const titles = new Set([...there].map(({title}) => title))
  const copied = new Set(
    moves.flatMap(({excerpts}) =>
      excerpts.flatMap((excerpt) =>
        excerpt.fragments
          .filter(({section}) => section && titles.has(section.title))
          .map((one) => makeTextKey(one, excerpt.source.path))
      )
    )
  )
  const staying = new Set(fragments)
  return findLaterMoves(
    source,
    {
      skills: [...judged.hosts, ...moves.filter(({host}) => !host)],
      isThere: (section) => there.has(section),
      isEmptied: ({passages}) =>
        passages.length > 0 && !passages.some((one) => one.fragments.some((own) => staying.has(own))),
      isDecided: (section) =>
        pointing.has(section) ||
        findRulingOver(section, rulings)?.decision === 'keep' ||
        explainWhyFixed(source, section) !== undefined,
      isRepeat: (section) =>
        source.holders.has(section) ||
        listOwnText(source.document, section).every(
          (one) => !staying.has(one) || copied.has(makeTextKey(one, source.path))
        )
    },
    loosenLaterCaution(judged)
  )
}

/** A section that the user has told to move, and that this plan keeps where a later offline run might not. */
function findOverruled(
  judged: JudgedPackage,
  {source, fragments, pointers}: Rest,
  plan: Plan,
  {entries}: Coverage,
  options: Options
): Section[] {
  const rulings = findRulings(judged, source, options)
  const [staying, pointing] = [new Set(fragments), new Set([...pointers.keys()].map(({section}) => section))]
  const hasMarker = (section: Section): boolean =>
    fragments.some((one) => one.section === section && /<!--\s*skillshift:\s*move/i.test(one.text))
  const isStillRuled = (section: Section): boolean =>
    findRulingOver(section, rulings)?.decision === 'move' &&
    [...listAncestors(section), section].some(
      (one) => rulings.get(one)?.decision === 'move' && (one.marker !== 'move' || hasMarker(one))
    )
  return source.document.sections.filter(
    (section) =>
      isStillRuled(section) &&
      !pointing.has(section) &&
      listOwnText(source.document, section).some((fragment) => staying.has(fragment)) &&
      (isAgentPlan(plan) || entries.get(section)?.destination === 'root')
  )
}

/** The rules of an import that an index line replaces, unless the root repeats them already. */
function copyImportedRules({source, rules}: Division, root: JudgedSource, plan: Plan): Excerpt[] {
  const copied = findGeneratedBlocks(root.document, 'rules')
    .map(({text}) => text)
    .join('\n')
  const parts = unique(rules.flatMap(({fragment}) => findPartsOfRule(source, fragment))).filter(
    ({passage, fragments}) =>
      !isPinned(passage) && fragments.some(({text}) => !copied.includes(text.split('\n')[0] ?? ''))
  )
  if (parts.length === 0) return []
  const excerpt = makeExcerpt(source, parts, [], plan)
  const fragments = [
    ...source.document.fragments.filter(({block}) => block === source.document.title),
    ...excerpt.fragments
  ].sort((a, b) => a.start - b.start)
  return [{...excerpt, fragments, copies: new Set(fragments)}]
}

/**
 * Makes every choice that a checked plan leaves open. `options` are those that a later run will have. `isChosen` says
 * that an agent or the user made the plan, so that what it leaves must be protected from a later offline run.
 */
export function resolvePlan(judged: JudgedPackage, plan: Plan, options: Options, isChosen: boolean): ResolvedPlan {
  const coverage = findCoverage(judged, plan)
  const divisions = judged.sources.map((source) => divideSource(judged, source, plan, coverage))
  for (const division of divisions) followTwins(division, divisions[0] as Division)
  const moves = listMoves(judged, plan, divisions, coverage)
  const unimported = new Map(
    moves.filter(({destination}) => destination === 'index').map((move) => [move.source, move])
  )
  const rests = divisions.filter(({source}) => !source.shared).map((division) => makeRemainder(division, plan, moves))
  const restsByHome = groupBy(rests, ({source}) => source.home)
  // An agent that advises against any split leaves no trace.
  const isDeclined = isAgentPlan(plan) && plan.sections.length === 0

  const remainders = rests.map((rest): Remainder => {
    const {source} = rest
    const family = restsByHome.get(source.path) ?? []
    const parts = new Set(family.flatMap((member) => member.source.parts))
    const own = moves.filter(
      (move) =>
        move.parts.some((part) => parts.has(part)) || (move.destination === 'index' && move.source.home === source.path)
    )
    const listed = new Set(findIndexLines(source.document).map(({code}) => code.value))
    // Without an index, a later run judges the file as this one would have offline.
    const isUnsplit = own.length === 0 && !source.isMigrated
    const wouldMove =
      isUnsplit && !isDeclined && isChosen
        ? family
            .flatMap((member) => chooseGroups(judged, member.source, findRulings(judged, member.source, options)))
            .filter(({ruling}) => !ruling)
            .map(({members}) => members[0] as Section)
        : []
    const isListing = own.length > 0 || wouldMove.length > 0 || (source.isMigrated && !isDeclined && isChosen)
    const later = isListing ? family.flatMap((member) => findLeftOnPurpose(judged, member, moves, options)) : []
    return {
      ...rest,
      marked: isDeclined ? [] : findOverruled(judged, rest, plan, coverage, options),
      left: unique([...wouldMove, ...later].map(nameSection)),
      indexed: own.filter(({indexPath}) => !listed.has(indexPath)),
      importedRules: divisions
        .filter((other) => unimported.has(other.source) && other.source.home === source.path)
        .flatMap((other) => copyImportedRules(other, source, plan))
    }
  })

  const kept = divisions.flatMap(({source, rules}) =>
    rules.flatMap((rule) => {
      const parts = findPartsOfRule(source, rule.fragment)
      const move = unimported.get(source) ?? moves.find((one) => parts.some((part) => one.parts.includes(part)))
      return move ? [{source, rule, move}] : []
    })
  )
  const notes = [
    ...divisions.flatMap((division) => division.notes),
    ...remainders.flatMap((remainder) => linkReferences(remainder, moves))
  ]
  return {plan, moves, remainders, kept, tidyings: resolveTidyings(judged, plan, moves), notes}
}
