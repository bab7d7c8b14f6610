import {groupBy, sum} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import {isPinned} from '../document/passages.js'
import {listAncestors, listFamily, type Section} from '../document/sections.js'
import {readNumber, plainTitle} from '../document/titles.js'
import {countTokens} from '../tokens/count.js'
import {Features} from './model.js'
import {listPairs, listStems, roundSize} from './words.js'

/** Of a longer section, the models read this many characters. */
const longestText = 8000

/** A section's own text, without what cannot move. */
export function movableText({passages}: Section): Fragment[] {
  return passages.filter((passage) => !isPinned(passage)).flatMap(({fragments}) => fragments)
}

/** A migration rewrites links' targets, and that must not change what a second run makes of the text. */
function joinStableText(fragments: Fragment[]): string {
  return fragments.map(({text}) => text.replace(/\]\([^()\s]*\)/g, ']').replace(/(?<![ \t])[ \t]+$/gm, '')).join('\n')
}

export function countFragmentTokens(fragments: Fragment[]): number {
  // Spaces at the ends of lines are an editor's habit, and must not change what moves.
  return countTokens(joinStableText(fragments).replace(/(?<=\S)[ \t]+$/gm, ''))
}

function nameForm({block: {node}}: Fragment): string {
  return node.type === 'list' && node.ordered ? 'steps' : node.type
}

const titleStems = (section: Section | undefined): string[] => listStems(plainTitle(section?.title ?? ''))

/** Nothing here depends on what else the file holds. `tokens` is the size of its movable text. */
export function sectionFeatures(section: Section, tokens: number): Features {
  const features = new Features({[`size:${roundSize(tokens)}`]: 0.5})
  const fragments = movableText(section)
  const measure = (some: Fragment[]): number => sum(some.map(({text}) => text.length))
  for (const [form, some] of groupBy(fragments, nameForm))
    features.set(`form:${form}`, (0.6 * measure(some)) / measure(fragments))
  const [title, ancestors] = [titleStems(section), listAncestors(section)]
  const prose = joinStableText(fragments.filter(({node}) => node.type !== 'code')).slice(0, longestText)
  const stems = listStems(prose.replace(/`[^`\n]*`/g, ''))
  const code = joinStableText(fragments.filter(({node}) => node.type === 'code')).slice(0, longestText)
  features.addBag('heading', title)
  features.addBag('title', [title.join(' '), ...listPairs(title)], 0.6)
  features.addBag('ending', title.slice(-1), 0.4)
  features.addBag(
    'opens',
    [/^\S+ing\s/i.test(plainTitle(section.title)) ? 'ing' : '', `words${Math.min(title.length, 6)}`],
    0.4
  )
  features.addBag('parent', ancestors.flatMap(titleStems), 0.8)
  features.addBag('under', [titleStems(section.parent).join(' ')], 0.4)
  features.addBag('word', stems, 1.6)
  features.addBag('pair', listPairs(stems), 0.8)
  features.addBag('first', stems.slice(0, 12), 0.4)
  features.addBag('code', listStems(`${prose.match(/`[^`\n]*`/g)?.join(' ') ?? ''} ${code}`), 0.8)
  return features
}

/** What the first model and the rule models made of one section. */
export interface FirstLook {
  odds: number
  tokens: number
  /** The share of its statements that are rules of each kind, by their chances. */
  guardrails: number
  standing: number
}

/** Features of each section among the others: its place, and how it, its family and its neighbours look alone. */
export function featuresInFile(looks: ReadonlyMap<Section, FirstLook>): Features[] {
  const [sections, all] = [[...looks.keys()], [...looks.values()]]
  const tokensOf = (some: FirstLook[]): number => sum(some.map(({tokens}) => tokens))
  const meanOdds = (some: FirstLook[]): number =>
    sum(some.map(({odds, tokens}) => odds * (tokens + 1))) / (tokensOf(some) + some.length)
  const families = new Map(
    sections.map((section) => {
      const family = listFamily(section).map((member) => looks.get(member) as FirstLook)
      return [section, {odds: meanOdds(family), tokens: tokensOf(family)}]
    })
  )
  const [total, fileOdds] = [tokensOf(all), meanOdds(all)]
  const scale = (tokens: number): number => Math.log2(Math.min(tokens, 30_000) + 16) - 8
  let above = 0
  return sections.map((section, at) => {
    const own = all[at] as FirstLook
    const [family, parent] = [section, section.parent ?? section].map((one) => families.get(one)) as [
      FirstLook,
      FirstLook
    ]
    const place = above / (total + 1)
    above += own.tokens
    return new Features({
      odds: own.odds / 2,
      family: family.odds / 2,
      parent: parent.odds / 2,
      above: meanOdds(all.slice(Math.max(0, at - 2), at + 1)) / 2,
      below: meanOdds(all.slice(at, at + 3)) / 2,
      file: fileOdds / 2,
      place: Math.sqrt(place),
      size: scale(own.tokens) / 2,
      'family size': scale(family.tokens) / 2,
      'parent size': scale(parent.tokens) / 2,
      'file size': (scale(total) - 4) / 2,
      subsection: section.parent ? 0.5 : 0,
      guardrails: Math.sqrt(own.guardrails),
      standing: Math.sqrt(own.standing)
    })
  })
}

const isNumbered = ({title}: Section): boolean => readNumber(title) !== undefined

/** Features of a section with subsections, for whether those are unrelated and so need skills of their own. */
export function mixedFeatures(section: Section, tokensOf: (section: Section) => number): Features {
  const {children} = section
  const sizes = children.map((child) => sum(listFamily(child).map(tokensOf)))
  const [total, title] = [sum(sizes), titleStems(section)]
  const echoes = children.filter((child) => titleStems(child).some((stem) => title.includes(stem))).length
  const features = new Features({
    size: (Math.log2(total + 16) - 9.5) / 1.5,
    'size of each': (Math.log2(total / children.length + 16) - 7.5) / 1.5,
    count: (Math.log2(children.length) - 2) / 2,
    'own text': tokensOf(section) / (total + tokensOf(section) + 1),
    echoes: echoes / children.length,
    // Where every heading has a number, the numbers do not mean steps.
    numbered: isNumbered(section) ? 0 : children.filter(isNumbered).length / children.length,
    tasks: children.filter((child) => /^\S+ing\s/.test(plainTitle(child.title))).length / children.length,
    [`depth:${section.depth}`]: 0.5
  })
  features.addBag('heading', title)
  features.addBag('ending', title.slice(-1), 0.5)
  features.addBag('child', children.flatMap(titleStems))
  return features
}
