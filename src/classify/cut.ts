import type {Document} from '../document/document.js'
import type {Section} from '../document/sections.js'
import * as words from './heading-words.js'
import {isBroadRules, isGeneric, keyWordsOf, plainTitle, taskOf, wordsOf} from './headings.js'
import {manualPages} from './manual.js'
import {sizes} from './weights.js'

function isEveryday(title: string): boolean {
  return words.everydayCommands.test(title) || words.everyTask.test(title)
}

/** Whether a section's subsections are judged one by one: it is a drawer of subjects, or mixes everyday text with the rest. */
export function isMixed(section: Section, document: Document, tokens: number, inHandbook: boolean): boolean {
  const {children} = section
  if (children.length === 0 || manualPages(document).has(section)) return false
  if (section.depth < document.level) return true
  const title = plainTitle(section.title).toLowerCase()
  const titles = children.map((child) => plainTitle(child.title).toLowerCase())
  const shareOf = (test: (title: string) => unknown): number => titles.filter(test).length / titles.length
  if (tokens < sizes.worthCutting || (!isGeneric(title) && titles.some((other) => words.stepsFacet.test(other))))
    return false
  if (
    shareOf((other) => words.facet.test(other)) >= 0.5 ||
    (taskOf(title) && !isGeneric(title) && !words.everydayCommands.test(title))
  )
    return false
  if (isGeneric(title) || isBroadRules(title) || words.everydayCommands.test(title))
    return !(inHandbook && words.everyConversation.test(title))
  // Under an H1, H2 sections are the author's own units.
  if (section.depth === 1) return true
  if (inHandbook) return children.length > 3 && tokens / children.length > 130 && !words.everyConversation.test(title)
  const holdsRules = tokens > 4 * sizes.standsAlone && titles.some((other) => isBroadRules(other) && !isGeneric(other))
  if ((titles.some(isEveryday) || holdsRules) && !words.task.test(title)) return true
  // Where the word lists do not know the heading, large subsections that never echo it are subjects of their own.
  const stems = keyWordsOf(title)
  const echoes = shareOf((other) => stems.some((stem) => other.includes(stem)))
  const isBroad = /[^ -~]/.test(title) || wordsOf(title).length === 1
  return (
    isBroad &&
    !words.task.test(title) &&
    children.length > 2 &&
    echoes < 0.25 &&
    tokens / children.length > sizes.standsAlone
  )
}
