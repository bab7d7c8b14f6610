import {groupBy, unique} from '../collections.js'
import {generatedBlocks} from '../document/document.js'
import {indexLinesIn} from '../document/index-lines.js'
import {isPinned, type Passage} from '../document/passages.js'
import {findReferences} from '../document/references.js'
import type {Section} from '../document/sections.js'
import {markdownlintConfig} from '../layout/signs.js'
import {doubtsIn} from './doubts.js'
import {coverageOf} from './entries.js'
import {surroundingsIn, underHeadings, type Surroundings} from './excerpt.js'
import {ownSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {textOfPassage} from './kept.js'
import {linkReferences} from './links.js'
import {sectionsToMark} from './markers.js'
import {movesOf} from './moves.js'
import type {Options, Plan} from './plan.js'
import {proposePlan} from './propose.js'
import {pointersIn, remainingText, type Division, type Homes} from './remainder.js'
import type {Excerpt, Move, Remainder, ResolvedPlan} from './resolved.js'
import {rulesUnder} from './rules.js'

function homesOf(moves: Move[]): Homes {
  const sent = moves.flatMap((move) => [...move.sections, ...move.passages].map((part) => ({part, move})))
  return new Map([...groupBy(sent, ({part}) => part)].map(([part, all]) => [part, all.map(({move}) => move)]))
}

/** Rules under their headings, for a root to repeat. */
function copyOf({source, surroundings}: Division, passages: Passage[]): Excerpt[] {
  const free = passages.filter((passage) => !isPinned(passage))
  const sections = unique(free.flatMap(({section}) => section ?? []))
  const fragments = underHeadings(free.flatMap(textOfPassage), sections, surroundings)
  const title = source.document.fragments.filter(({block}) => source.shared && block === source.document.title)
  return free.length > 0
    ? [{source, fragments: [...title, ...fragments].sort((a, b) => a.start - b.start), links: []}]
    : []
}

const isIndexed = ({document}: JudgedSource, {host, indexPath}: Move): boolean =>
  host !== undefined && indexLinesIn(document).some(({code}) => code.value === indexPath)

/** The sections that the offline judge would move if it were asked again. */
function proposedSections(judgedPackage: JudgedPackage, source: JudgedSource, options: Options): Section[] {
  const {places} = coverageOf(judgedPackage, proposePlan(judgedPackage, options))
  return [...places].flatMap(([{destination}, place]) =>
    destination !== 'root' && place.source === source ? [place.section] : []
  )
}

/**
 * Makes every choice that a checked plan leaves open. `options` are those that a later run will have. `cut` are the
 * rules that a client's limit would keep from the model where they stand.
 */
export function resolvePlan(
  judgedPackage: JudgedPackage,
  plan: Plan,
  options: Options,
  cut: ReadonlySet<Passage> = new Set()
): ResolvedPlan {
  const {sources} = judgedPackage
  const references = new Map(sources.map((source) => [source, source.shared ? [] : findReferences(source.document)]))
  const surroundings = new Map(
    sources.map((source) => [source, surroundingsIn(source.document, references.get(source) ?? [])])
  )
  const moves = movesOf(judgedPackage, plan, coverageOf(judgedPackage, plan), surroundings)
  const homes = homesOf(moves)
  const divisions = sources.map((source): Division => ({
    source,
    homes,
    rules: rulesUnder(plan, source),
    references: references.get(source) ?? [],
    surroundings: surroundings.get(source) as Surroundings
  }))
  const unimported = new Map(
    moves.filter(({destination}) => destination === 'index').map((move) => [move.source, move])
  )
  const sent = new Set(
    moves.flatMap(({excerpts, repeats}) => [...excerpts, ...repeats].flatMap(({fragments}) => fragments))
  )

  const excerpts = moves.flatMap((move) => move.excerpts)
  const remainders = divisions
    .filter(({source}) => !source.shared)
    .map((division): Remainder => {
      const {source} = division
      const {fragments, stubs} = remainingText(division, sent)
      const pointers = pointersIn(division, fragments, stubs)
      const hasIndex = source.isMigrated || moves.some((move) => move.source.home === source.home)
      // An agent that advises against any split leaves no trace.
      const isDeclined = plan.judge !== undefined && plan.sections.length === 0
      const proposed = (): Section[] =>
        isDeclined || source.document.sections.length === 0 ? [] : proposedSections(judgedPackage, source, options)
      const copied = generatedBlocks(source.document, 'rules')
        .map(({text}) => text)
        .join('\n')
      const copies = divisions
        .filter((other) => other.source.home === source.path)
        .flatMap((other) => {
          const passages = [...other.rules.passages].filter(
            (passage) => unimported.has(other.source) || cut.has(passage)
          )
          return copyOf(
            other,
            passages.filter(({fragments: own}) =>
              own.some(({text}) => !copied.includes(text.replace(/^\s*\d+[.)]/, '').split('\n')[0] ?? ''))
            )
          )
        })
      return {
        source,
        fragments,
        links: [],
        pointers,
        marked: sectionsToMark(
          judgedPackage,
          {source, fragments, pointers},
          options,
          hasIndex,
          proposed,
          homes,
          excerpts
        ),
        indexed: moves.filter((move) => move.source.home === source.path && !isIndexed(source, move)),
        copies
      }
    })

  const kept = divisions.flatMap(({source, rules}) =>
    rules.rules.flatMap((rule) => {
      const parts = [
        ...(source.document.passagesAt.get(rule.fragment) ?? []),
        ...(rule.fragment.block.node.type === 'heading' && rule.fragment.section ? [rule.fragment.section] : [])
      ]
      const move = unimported.get(source) ?? parts.flatMap((part) => homes.get(part) ?? [])[0]
      return move ? [{source, rule, move}] : []
    })
  )
  const decided = new Set([
    ...remainders.flatMap((remainder) => [remainder, ...remainder.copies]).flatMap(({fragments}) => fragments),
    ...divisions.flatMap(({rules}) => [...rules.waived])
  ])
  return {
    plan,
    moves,
    remainders,
    kept,
    isLinted: markdownlintConfig(judgedPackage.snapshot, judgedPackage.layout.folder) !== undefined,
    doubts: doubtsIn(
      [...ownSources(judgedPackage), ...unimported.keys()],
      (fragment) => decided.has(fragment),
      plan.judge === undefined
    ),
    notes: remainders.flatMap((remainder) => linkReferences(references.get(remainder.source) ?? [], remainder, moves))
  }
}
