import {groupBy, memoize, unique} from '../collections.js'
import {stemOf, wordsOf} from '../classify/headings.js'
import type {Statement} from '../classify/statements.js'
import type {Document} from '../document/document.js'
import {statementsIn, type Subject} from './subject.js'
import {commonVerbs, functionWords, relativeAdjectives, vagueNouns} from './words.js'

function isVerbForm(word: string): boolean {
  const forms = [word, word.replace(/e?s$/, ''), word.replace(/s$/, ''), word.replace(/ies$/, 'y')]
  return /(?:[^e]ed|ly|hand|back|able|ible|ate)$/.test(word) || forms.some((form) => commonVerbs.has(form))
}

/** Compounds between a determiner and a function word or punctuation, which are safe to take for noun phrases. */
const compoundsIn = memoize((statement: Statement): string[] =>
  statement.sentences.flatMap(({text}) => {
    const tokens = text.slice(0, 600).match(/`[^`]*`|[A-Za-z][A-Za-z'-]*|\S/g) ?? []
    const isContent = (token: string = ''): boolean =>
      /^[A-Za-z][A-Za-z-]+$/.test(token) && !functionWords.has(token.toLowerCase())
    return tokens.flatMap((token, at) => {
      if (!/^(?:an?|the|their|its|your|our)$/i.test(token)) return []
      let end = at + 1
      while (isContent(tokens[end])) end++
      const run = tokens.slice(at + 1, end).filter((word, place) => place > 0 || !relativeAdjectives.has(word))
      const [last = '', next = ''] = [run.at(-1), tokens[end]]
      const endsCleanly =
        /^(?:[.,;:)]|is|are|was|has|and|or|can|cannot|must|that|which|for|with|from|to|in|on|when|if|before|after)?$/.test(
          next
        )
      const mayBeClause =
        (/[^s]s$/.test(last) && !/^(?:are|[.,])$/.test(next)) ||
        run.slice(0, -1).some((word) => /[^s]s$/.test(word) || commonVerbs.has(word) || vagueNouns.has(word))
      const isCompound = run.length > 1 && run.length < 4 && endsCleanly && !mayBeClause && !isVerbForm(last)
      return isCompound && !vagueNouns.has(last.toLowerCase()) ? [run.join(' ')] : []
    })
  })
)

const wordSpread = memoize((document: Document): Map<string, unknown[]> => {
  const stems = document.sections.flatMap((section) =>
    unique(section.blocks.flatMap(({text}) => wordsOf(text)).map(stemOf))
  )
  return groupBy(stems, (stem) => stem)
})

/** The things that the subject's prose speaks of and its siblings' does not, best first. */
export function thingsOf(subject: Subject, evenOnce: boolean): string[] {
  const {document, sections, tops} = subject
  const statements = statementsIn(subject, sections).slice(0, 200)
  const compounds = unique(statements.flatMap(compoundsIn))
  if (compounds.length === 0) return []
  const prose = statements.flatMap(({sentences}) => sentences.map(({text}) => text)).join(' ')
  const [spread, counts] = [wordSpread(document), groupBy(wordsOf(prose), stemOf)]
  const weight = (stem: string): number =>
    Math.sqrt(counts.get(stem)?.length ?? 0) * Math.log(1 + document.sections.length / (spread.get(stem)?.length ?? 1))
  // Technical prose is full of passing compounds, so one must usually recur.
  const ranked = compounds
    .filter((text) => evenOnce || prose.split(text).length > 3)
    .map((text, at) => ({
      text,
      score: wordsOf(text).reduce((total, word) => total + weight(stemOf(word)), 0) * (1 + 1 / (at + 2))
    }))
  const said = new Set(tops.flatMap(({title}) => wordsOf(title).map(stemOf)))
  const best: string[] = []
  for (const {text} of ranked.sort((a, b) => b.score - a.score)) {
    const stems = wordsOf(text).map(stemOf)
    if (best.length === 3 || said.has(stems.at(-1) ?? '')) continue
    best.push(`the ${text}`)
    for (const stem of stems) said.add(stem)
  }
  return best
}
