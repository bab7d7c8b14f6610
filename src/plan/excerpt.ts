import {mayBeCondition} from '../document/cues.js'
import {getBounds, getFragments, type Document} from '../document/document.js'
import {inOrder, isSeparator, type Fragment} from '../document/fragments.js'
import {listFragments, type Part} from '../document/parts.js'
import {findConditions} from '../document/passages.js'
import {listAncestors, type Section} from '../document/sections.js'
import type {JudgedSource} from './judged.js'
import {isAgentPlan, type Plan} from './plan.js'
import type {Excerpt} from './resolved.js'
import {findFragment} from './rules.js'

/** The text of a section that goes along with any of what is below it, since it may limit that. */
export function listConditions(source: JudgedSource, section: Section, {judge, loose = []}: Plan): Fragment[] {
  const isLoose = loose.some(
    ({file, line}) => file === source.name && findFragment(source, line)?.block === section.heading
  )
  const found = findConditions(section, isAgentPlan({judge})).filter(
    ({blocks}) => !isLoose || blocks.some(mayBeCondition)
  )
  const counting = source.references.filter(
    ({by, fragment}) => by === 'count' && fragment.section === section && section.children.length > 0
  )
  return [...found, ...counting.flatMap(({fragment}) => source.document.passageByFragment.get(fragment) ?? [])].flatMap(
    ({fragments}) => fragments
  )
}

/** A separator goes with the text below it, unless it would then stand at the top or under a bare heading. */
export function addSeparators(document: Document, chosen: Fragment[]): Fragment[] {
  const [first = 0, last = -1] = [chosen[0]?.block.index, chosen.at(-1)?.block.index]
  const isAtTop = document.blocks.findIndex((block) => !isSeparator(block)) >= first
  const all = getFragments(document, document.blocks.slice(isAtTop ? 0 : first, last + 1))
  const wanted = new Set(chosen)
  const result: Fragment[] = []
  let [separators, isNext]: [Fragment[], boolean] = [[], true]
  for (const fragment of all) {
    const above = result.at(-1)
    if (wanted.has(fragment)) {
      const isParted = above && !isSeparator(above) && !isSeparator(fragment) && above.block !== above.section?.heading
      result.push(...(isNext ? separators : isParted ? separators.slice(0, 1) : []), fragment)
    }
    if (isSeparator(fragment) && !wanted.has(fragment)) separators.push(fragment)
    else [separators, isNext] = [[], wanted.has(fragment)]
  }
  return result
}

/** Some parts and sections with the headings and conditions that they stand under. */
export function makeExcerpt(source: JudgedSource, parts: Part[], sections: Section[], plan: Plan): Excerpt {
  const {document} = source
  const direct = new Set([...sections, ...parts.flatMap(({passage}) => passage.section ?? [])])
  const above = new Set([...direct].flatMap(listAncestors))
  const own = new Set([...listFragments(parts), ...sections.flatMap((section) => getBounds(document, section))])
  const context = [...new Set([...above, ...direct])].flatMap((section) => [
    ...getBounds(document, section),
    ...listConditions(source, above.has(section) ? section : {...section, children: []}, plan)
  ])
  const fragments = addSeparators(document, inOrder([...own, ...context]))
  return {
    source,
    fragments: fragments.slice(fragments.findIndex((one) => !isSeparator(one))),
    copies: new Set(context.filter((one) => !own.has(one))),
    links: []
  }
}
