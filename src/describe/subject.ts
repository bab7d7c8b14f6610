import {unique} from '../collections.js'
import type {Document} from '../document/document.js'
import {listAncestors, listFamily, type Section} from '../document/sections.js'
import {shortTitle} from '../document/titles.js'
import {readContents, type Contents} from './contents.js'
import {makeSlug} from './slug.js'

export interface Wording {
  description: string
  /** The text of the index line. */
  trigger: string
}

/** What a skill is about, in the author's words. */
export interface Subject {
  /** The heading that covers all of it, or the several that it has side by side. */
  titles: string[]
  /** The heading above, where the titles say little without it. */
  parent?: string
  /** The subheadings. */
  topics: string[]
  /** The headings at any depth below that name something to make, such as "Adding a plugin". */
  tasks: string[]
  /** The files and folders that its heading names, or else the main ones of its text. */
  files: string[]
  /** Only a description needs this, and the judge looks at many subjects that get none. */
  readContents: () => Contents
}

/** Alone, these say nothing of the subject. */
const vague =
  /^(?:(?:overview|essential|technical|operating|aspects|notes?|gotchas|pitfalls|caveats|considerations|misc(?:ellaneous)?|details|examples?|usage|references?|summary|general|other|tips|introduction|background|appendix|guide|guidelines|important|additional|advanced|key|core|common|quick|basic|standard|typical|main|steps?|rules|concepts?|process|procedures?|workflows?|patterns?|tasks|operations|scenarios|topics|information|context|section|part|prerequisites|purpose|why|what|it|works|best|practices|files|development|and|\d+)(?:-|$))+$/
/** These name a side of a subject, so below another heading they need that one too. */
const aspect =
  /^(?:(?:architecture|structure|layout|configuration|setup|implementation|components|commands|conventions|options|flow|api|data|types|features|testing|tests|troubleshooting|debugging|directory|file|key|core|details|local|manual|running|development)(?:-|$))+$/
/** In characters. */
const [longestTitle, longestList] = [90, 130]
const mostListed = 6
const capitals = /^[A-Z][A-Z\d &/-]+$/

export function isVague(title: string): boolean {
  return vague.test(makeSlug(title)) || !/\p{L}/u.test(title)
}

/** A verb in -ing with its object. Other words in -ing, as in "Logging conventions", start the name of a thing. */
const action =
  /^(?:add|creat|runn|updat|writ|us|work|manag|mak|chang|sett|build|debugg|deploy|releas|publish|extend|modify|implement|edit|remov|regenerat|generat|bump|upgrad|cutt|review|fix|configur|install|migrat|handl|call|cancell?|restor|rotat|check|verify|profil|resolv|find|rebuild|troubleshoot|validat)ing \S|^\w+ing (?:an?|the|your|with|against) /i

export function isAction(title: string): boolean {
  return action.test(shortTitle(title))
}

/** The two words that start a heading, if they name a thing: "Job Queue Settings" and "Job Queue Errors" share a subject. */
export function findStem(title: string): string | undefined {
  const words = title.split(' ').slice(0, 2)
  const isThing =
    words.length === 2 && words.every((word) => /^\p{L}{3,}$/u.test(word) && !isVague(word) && makeSlug(word))
  return isThing && !isAction(title) ? words.join(' ') : undefined
}

/** Whether a heading is a second title, with nearly all of the file below it. */
export function isWholeFile({sections}: Document, section: Section): boolean {
  return (
    !section.parent &&
    !section.closingTag &&
    section.children.length > 2 &&
    listFamily(section).length >= 0.8 * sections.length
  )
}

/** Whether a section only holds others: a tag that is used again and again, or the heading above a merged file. */
function isWrapper({sections}: Document, section: Section): boolean {
  const {children, closingTag, title} = section
  const isRepeated = (): boolean =>
    sections.some((other) => other !== section && other.closingTag && other.title === title)
  return children.length > 0 && (closingTag ? isRepeated() : /^From \S*\.\S+$/.test(title))
}

/** As plain text on one line, without what a skill's front matter may not hold. */
function spellTitle(document: Document, {title}: Section): string {
  // Where several headings are in capitals, that is the file's style, and they are no abbreviations.
  const isShouted = capitals.test(title) && document.sections.filter((other) => capitals.test(other.title)).length > 2
  const text = shortTitle(isShouted ? title.charAt(0) + title.slice(1).toLowerCase() : title)
    .replace(/[<>]|-{3,}/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
  return text.length > longestTitle ? `${[...text].slice(0, longestTitle).join('').replace(/ \S*$/, '')}…` : text
}

/** As many of the items as fit in a description. */
export function takeFitting(items: string[], room: number = longestList): string[] {
  let used = 0
  return items.slice(0, mostListed).filter((item, at) => (used += item.length + 2) <= room || at === 0)
}

/** Lists those that fit, and shows that there are more. */
export function listFitting(items: string[], comma: string, room?: number): string {
  const fitting = takeFitting(items, room)
  return [...fitting, ...(fitting.length < items.length ? ['…'] : [])].join(comma)
}

/** The subject of some sections of one document, which are in source order. */
export function findSubject(document: Document, sections: Section[], files: string[]): Subject {
  const cleanTitle = (section: Section): string => spellTitle(document, section)
  const members = new Set(sections)
  const tops = sections
    .filter((section) => !listAncestors(section).some((above) => members.has(above)))
    .flatMap((top) => {
      const inner = top.children.filter((child) => members.has(child))
      return inner.length > 0 && isWrapper(document, top) ? inner : top
    })
  const [first] = tops
  const shared = tops.length > 1 && tops.every(({parent}) => parent === first?.parent) ? first?.parent : undefined
  // A heading stands for the skill only if it covers no others.
  const heads = shared?.children.every((child) => members.has(child)) ? [shared] : tops
  const isTelling = (section: Section): boolean =>
    !isVague(cleanTitle(section)) && !isWholeFile(document, section) && !isWrapper(document, section)
  const hasNamesake = ({title}: Section): boolean => (document.sectionsByTitle.get(title)?.length ?? 0) > 1
  const needsParent = (section: Section): boolean =>
    !isTelling(section) || hasNamesake(section) || aspect.test(makeSlug(cleanTitle(section)))
  const isNoSubject = (section: Section): boolean => !isTelling(section) || aspect.test(makeSlug(cleanTitle(section)))
  const above = heads.length > 1 || heads.some(needsParent) ? heads.flatMap(listAncestors).filter(isTelling) : []
  const parent =
    above.findLast((section) => !isNoSubject(section)) ??
    (heads.every(isTelling) && heads.length === 1 ? undefined : above.at(-1))
  const below = heads.flatMap(({children}) => children).filter((child) => members.has(child))
  const filesInTitle =
    (heads.length === 1 && first?.heading.text.match(/(?<=`)[\w./-]*\w(?:\/|\.\w{1,4})(?=`)/g)?.slice(0, 3)) || []
  let contents: Contents | undefined
  const titles = unique(heads.map(cleanTitle).filter(Boolean))
  const stems = unique(titles.map(findStem))
  const stem = titles.length > 1 && stems.length === 1 ? stems[0] : undefined
  return {
    titles: stem ? [stem] : titles,
    parent: stem ? undefined : parent && cleanTitle(parent),
    tasks: sections
      .filter((section) => !heads.includes(section))
      .map(cleanTitle)
      .filter((title) => /^(?:adding|creating|writing) /i.test(title) && !/ tests?$/i.test(title)),
    topics: stem ? titles : unique(below.filter(isTelling).map(cleanTitle)),
    files: filesInTitle.length > 0 ? filesInTitle : files,
    readContents: () => (contents ??= readContents(document, sections, tops.length === 1 ? first : undefined))
  }
}
