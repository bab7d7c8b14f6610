import {conditionsIn} from '../document/conditions.js'
import type {Document} from '../document/document.js'
import {inOrder, isDefinition, isSeparator, type Fragment} from '../document/fragments.js'
import type {Reference} from '../document/references.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {groupBy} from '../collections.js'
import {textOfPassage} from './kept.js'

/** What it takes to read any part of one document as it was meant. */
export interface Surroundings {
  headingOf(section: Section): Fragment
  /** Its own conditions, and any sentence elsewhere that speaks for it, such as "the next two sections apply to…". */
  conditionsOf(section: Section): Fragment[]
  /** The fragments in order, with the tags around them, their separators, and what keeps two lists apart. */
  complete(fragments: Iterable<Fragment>): Fragment[]
}

const isHeading = ({block, section}: Fragment): boolean => block === section?.heading

/** Whether Markdown would take a fragment for more of a list above it. */
const joinsList = ({block, text}: Fragment): boolean => block.node.type === 'list' || /^[ \t]/.test(text)

export function surroundingsIn(document: Document, references: Reference[]): Surroundings {
  const {fragments: all, passagesAt, pairs} = document
  const headings = new Map(all.filter(isHeading).map((heading) => [heading.section, heading]))
  const positions = new Map(all.map((fragment, at) => [fragment, at]))
  const byBlock = groupBy(all, ({block}) => block.index)
  const counted = references
    .filter(({by}) => by === 'count')
    .flatMap(({targets, fragment}) => targets.map((target) => ({target, fragment})))
  const speakingFor = groupBy(counted, ({target}) => target)
  const tags = pairs
    .filter(({kind}) => kind === 'wrapper')
    .map(({open, close}) => [byBlock.get(open)?.[0], byBlock.get(close)?.[0]] as [Fragment, Fragment])
    .filter((pair) => pair.every(({block}) => block.pin === 'wrapper'))
  const headingOf = (section: Section): Fragment => headings.get(section) as Fragment
  const wholeOf = (fragment: Fragment): Fragment[] =>
    isHeading(fragment) ? [] : (passagesAt.get(fragment) ?? []).slice(0, 1).flatMap(textOfPassage)
  const neighbour = (fragment: Fragment, step: number): Fragment | undefined =>
    all[(positions.get(fragment) as number) + step]

  const withTags = (chosen: Fragment[]): Fragment[] => {
    const [first, last] = [chosen[0]?.start ?? 0, chosen.at(-1)?.start ?? -1]
    const around = tags.filter(
      ([open, close]) =>
        open.start <= last &&
        first <= close.start &&
        chosen.some(({start}) => open.start <= start && start <= close.start)
    )
    return around.length > 0 ? inOrder([...chosen, ...around.flat()]) : chosen
  }
  const keptApart = (chosen: Fragment[]): Fragment[] =>
    chosen.flatMap((fragment, at) => {
      const above = chosen.slice(Math.max(0, at - 20), at).findLast((other) => !isDefinition(other))
      if (above?.block.node.type !== 'list' || above.block === fragment.block || !joinsList(fragment)) return [fragment]
      let between = neighbour(fragment, -1)
      while (between && between !== above && (joinsList(between) || isDefinition(between)))
        between = neighbour(between, -1)
      return between && between !== above && !between.block.pin ? [between, ...wholeOf(between), fragment] : [fragment]
    })
  /** A separator goes with the text below it, unless it would then stand at the top or under a bare heading. */
  const withSeparators = (chosen: Fragment[]): Fragment[] =>
    chosen.flatMap((fragment, at) => {
      let first = fragment
      for (let up = neighbour(first, -1); up && isSeparator(up) && !up.block.pin; up = neighbour(up, -1)) first = up
      const above = chosen[at - 1]
      if (first === fragment) return [fragment]
      const run = all.slice(positions.get(first), positions.get(fragment))
      if (neighbour(first, -1) === above) return [...run, fragment]
      const isParted =
        above &&
        !isHeading(above) &&
        !isSeparator(above) &&
        !isSeparator(fragment) &&
        (above.section !== undefined || isSeparator(neighbour(above, 1) ?? above))
      return isParted ? [first, fragment] : [fragment]
    })

  return {
    headingOf,
    conditionsOf: (section) => [
      ...conditionsIn(section),
      ...(speakingFor.get(section) ?? []).flatMap(({fragment}) => [
        ...(fragment.section ? [...ancestorsOf(fragment.section), fragment.section].map(headingOf) : []),
        ...wholeOf(fragment)
      ])
    ],
    complete: (fragments) => inOrder(withSeparators(withTags(inOrder(keptApart(inOrder(fragments))))))
  }
}

/** Some fragments with the headings and conditions of their sections and of all above those but the `loose`. */
export function underHeadings(
  fragments: Fragment[],
  sections: Section[],
  surroundings: Surroundings,
  loose: Section[] = []
): Fragment[] {
  const chain = new Set(
    sections.flatMap((section) => [...ancestorsOf(section).filter((above) => !loose.includes(above)), section])
  )
  const above = [...chain].flatMap((section) => [
    surroundings.headingOf(section),
    ...surroundings.conditionsOf(section)
  ])
  return surroundings.complete([...above, ...fragments])
}
