import MiniSearch from 'minisearch'
import {stemmer} from 'stemmer'
import {groupBy, sum, unique} from '../collections.js'
import {fillerWords} from './lexical-words.js'

export interface Described {
  name: string
  description: string
}

export interface Match {
  name: string
  score: number
}

/** Two descriptions overlap from this share of weighted terms in common. */
const leastOverlap = 0.7
/** A term that more skills than this share says nothing about any two of them, and would make pairing quadratic. */
const mostHolders = 24

/** Stemmed words without filler; scripts that have no spaces give pairs of characters. */
export function listTerms(text: string): string[] {
  const runs = text
    .toLowerCase()
    .match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}\p{M}])+/gu)
  return (runs ?? []).flatMap((run) => {
    if (!/^[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(run)) return fillerWords.has(run) ? [] : [stemmer(run)]
    return [...run].flatMap((character, at, all) => (at > 0 || all.length === 1 ? (all[at - 1] ?? '') + character : []))
  })
}

/** The skills that share words with a request, best first by BM25. A stand-in for a model's choice. */
export function route(request: string, skills: readonly Described[]): Match[] {
  const index = new MiniSearch({fields: ['text'], storeFields: ['name'], tokenize: listTerms})
  index.addAll(skills.map(({name, description}, id) => ({id, name, text: `${name} ${description}`})))
  return index.search(request).map(({name, score}) => ({name: name as string, score}))
}

/** The pairs of names whose descriptions would answer the same request, in the order given. */
export function findOverlaps(skills: readonly Described[]): [string, string][] {
  const texts = skills.map(({name, description}, at) => ({name, at, terms: new Set(listTerms(description))}))
  const holders = groupBy(
    texts.flatMap((text) => [...text.terms].map((term) => ({term, text}))),
    ({term}) => term
  )
  // What a pair shares is as telling as what one alone has, so the pair itself is not counted against a term.
  const weightOf = (term: string): number => 1 / Math.sqrt(Math.max(1, (holders.get(term)?.length ?? 0) - 1))
  const totals = texts.map(({terms}) => sum([...terms].map(weightOf)))
  const firstWith = groupBy(texts, ({terms}) => [...terms].sort().join(' '))
  return texts.flatMap(({name, at, terms}) => {
    const rare = [...terms].map((term) => holders.get(term) ?? []).filter((some) => some.length <= mostHolders)
    const twin = firstWith.get([...terms].sort().join(' '))?.slice(0, 1) ?? []
    return unique([...twin, ...rare.flat().map(({text}) => text)])
      .filter((other) => {
        if (other.at >= at) return false
        const shared = sum([...terms].filter((term) => other.terms.has(term)).map(weightOf))
        return shared / ((totals[at] ?? 0) + (totals[other.at] ?? 0) - shared) >= leastOverlap
      })
      .sort((a, b) => a.at - b.at)
      .map((other): [string, string] => [other.name, name])
  })
}
