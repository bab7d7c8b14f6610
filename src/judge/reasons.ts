import type {Section} from '../document/sections.js'
import {wordsOf} from '../document/titles.js'
import {weightOf, type Features, type Model} from './model.js'
import {stemsOf} from './words.js'

interface Seen {
  section: Section
  tokens: number
  features: Features
}

const forms: Record<string, string> = {
  steps: 'has numbered steps',
  code: 'is largely code',
  table: 'is largely a table',
  list: 'is a list of points',
  paragraph: 'is prose'
}
/** Below this, in log-odds, a feature is no reason. */
const leastPull = 0.08

/** The features that pull hardest the way that the sections go, in words. They are read off the largest section. */
export function reasonsFor(all: Seen[], moves: boolean, model: Model): string[] {
  const {section, tokens, features} = all.reduce((a, b) => (b.tokens > a.tokens ? b : a))
  const pullOf = (name: string): number => (features.get(name) ?? 0) * weightOf(model, name) * (moves ? 1 : -1)
  const total = (prefix: string): number =>
    [...features.keys()].filter((name) => name.startsWith(prefix)).reduce((pull, name) => pull + pullOf(name), 0)
  const strongest = (prefix: string, text: string, count: number): string =>
    [...new Set(wordsOf(text))]
      .filter((word) => word.length > 3 && word.length < 20)
      .map((word) => ({word, pull: pullOf(prefix + stemsOf(word)[0])}))
      .filter(({pull}) => pull > 0)
      .sort((a, b) => b.pull - a.pull)
      .slice(0, count)
      .map(({word}) => `"${word}"`)
      .join(' and ')
  const body = section.blocks
    .map(({text}) => text.slice(0, 1000))
    .join(' ')
    .slice(0, 4000)
  const quoting = (start: string, words: string): string => words && `${start} ${words}`
  const reasons: [string, number][] = [
    [quoting('its heading has', strongest('heading:', section.title, 1)), total('heading:') + total('title:')],
    [quoting('stands under', strongest('parent:', section.path.slice(0, -1).join(' '), 1)), total('parent:')],
    [quoting('has words such as', strongest('word:', body, 2)), total('word:') + total('pair:')],
    [moves ? (tokens > 200 ? 'is long' : '') : tokens < 150 ? 'is short' : '', total('size:')],
    ...Object.entries(forms).map(([form, reason]): [string, number] => [reason, pullOf(`form:${form}`)])
  ]
  const found = reasons.filter(([reason, pull]) => reason && pull > leastPull).sort((a, b) => b[1] - a[1])
  if (found.length > 0) return found.slice(0, 3).map(([reason]) => reason)
  return [moves ? 'stands among text that few tasks need' : 'stands among text that most tasks need']
}
