import {groupBy, unique} from '../collections.js'
import type {Document} from '../document/document.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {shortTitle} from '../document/titles.js'
import type {Judgement} from '../judge/judge.js'
import {stemsOf} from '../judge/words.js'
import {slugOf} from './slug.js'

/** What a skill is about, in the author's words. */
export interface Subject {
  /** The heading that covers all of it, or the several that it has side by side. */
  titles: string[]
  /** The heading above, which tells apart titles that say little. */
  parent?: string
  /** The subheadings. */
  topics: string[]
  /** Words of its text that the headings lack, the most telling first. */
  terms: string[]
  /** The first sentences. */
  opening: string[]
  /** What the pasted manual is for, if it is one. */
  manual?: string
}

/** Alone, these say nothing of the subject. */
const vague =
  /^(?:(?:overview|notes?|misc(?:ellaneous)?|details|examples?|usage|references?|summary|general|other|tips|introduction|background|appendix|guide|guidelines|important|additional|key|core|common|quick|basic|steps?|rules|concepts?|process|workflows?|patterns?|tasks|information|context|section|part|prerequisites|purpose|why|what|it|works|best|practices|files|\d+)(?:-|$))+$/
const [longestTitle, mostTerms, leastTermChance] = [90, 6, 0.2]

export function isVague(title: string): boolean {
  return vague.test(slugOf(title)) || !/\p{L}/u.test(title)
}

/** As plain text on one line, without what a skill's front matter may not hold. */
function titleText({title}: Section): string {
  const text = shortTitle(title)
    .replace(/[<>]|-{3,}/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
  return text.length > longestTitle ? `${[...text].slice(0, longestTitle).join('').replace(/ \S*$/, '')}…` : text
}

function termsBeyond(headings: string[], sections: Section[], judgement: Judgement): string[] {
  const said = new Set(headings.flatMap(stemsOf))
  const candidates = judgement.terms(sections).filter(({chance}) => chance >= leastTermChance)
  const terms: string[] = []
  for (const found of candidates) {
    // "Circuit breaker" says more than either word.
    const pair = candidates.find(
      ({stems, chance}) =>
        stems.length > 1 && chance > found.chance / 2 && found.stems.every((stem) => stems.includes(stem))
    )
    const {text, stems} = pair ?? found
    if (
      stems.every((stem) => said.has(stem)) ||
      terms.some((term) => stemsOf(term).some((stem) => stems.includes(stem)))
    )
      continue
    if (terms.push(text) === mostTerms) break
  }
  return terms
}

/** Gives the subject of any sections of one document, which are in source order. */
export function subjectsIn(document: Document, judgement: Judgement): (sections: Section[]) => Subject {
  const namesakes = groupBy(document.sections, (section) => titleText(section).toLowerCase())
  const isTelling = (section: Section): boolean =>
    !isVague(titleText(section)) && namesakes.get(titleText(section).toLowerCase())?.length === 1
  const statements = groupBy(judgement.statements, ({section}) => section)
  return (sections) => {
    const members = new Set(sections)
    const tops = sections.filter((section) => !ancestorsOf(section).some((above) => members.has(above)))
    const [first] = tops as [Section]
    const shared = tops.length > 1 && tops.every(({parent}) => parent === first.parent) ? first.parent : undefined
    // A heading stands for the skill only if it covers no others.
    const isWhole = shared !== undefined && shared.children.every((child) => members.has(child))
    const heads = isWhole ? [shared] : tops
    const below = heads.flatMap(({children}) => children).filter((child) => members.has(child))
    const topics = unique(
      below.flatMap((child) => (isTelling(child) ? child : child.children.filter(isTelling))).map(titleText)
    )
    const titles = unique(heads.map(titleText).filter(Boolean))
    const above =
      shared && !isWhole ? shared : heads.length === 1 && !isTelling(heads[0] as Section) ? heads[0]?.parent : undefined
    const parent = above && (heads.length > 1 || !isVague(titleText(above))) ? titleText(above) : undefined
    const {manual} = judgement.sections.get(first) ?? {}
    const prose = (statements.get(first) ?? []).filter(({form}) => form !== 'heading').slice(0, 3)
    return {
      titles,
      parent,
      topics,
      terms: termsBeyond([parent ?? '', ...titles, ...topics], sections, judgement),
      opening: tops.length === 1 ? prose.filter(({form}) => form === 'paragraph').map(({text}) => text) : [],
      manual: manual && (manual.name ?? manual.site?.replace(/^(?:docs|www)\.|\.\w+$/g, ''))
    }
  }
}
