import {unique} from '../../collections.js'
import {isQualifier, type Phrase, type PolicyRow, type Term} from './condition.js'
import {NotUnderstood} from './model.js'
import {slug} from './units.js'
import {families} from './words.js'

/**
 * Decides what the words around the numbers are, which only the rows together can show: the thing measured,
 * values of one choice, or questions to answer with yes or no.
 */
export function resolvePhrases(rows: PolicyRow[]): PolicyRow[] {
  const phrases = rows.flatMap(phrasesOf)
  const plain = phrases.filter((phrase) => !phrases.some((other) => other.negated && keyOf(other) === keyOf(phrase)))
  const choices = new Map<string, Term>()
  for (const [name, values] of families) {
    const members = plain.filter((phrase) => !choices.has(keyOf(phrase)) && values.has(phrase.words[0] ?? ''))
    const tails = unique(members.map(({words}) => words.slice(1).join(' ')).filter(Boolean))
    if (unique(members.map(({words}) => words[0])).length < 2 || tails.length > 1) continue
    for (const phrase of members) choices.set(keyOf(phrase), {kind: 'choice', name, values: phrase.words.slice(0, 1)})
  }

  const unknown = plain.filter((phrase) => !choices.has(keyOf(phrase)) && !phrase.words.some(isQualifier))
  const keys = unique(unknown.map(keyOf))
  const conditional = rows.filter(({terms}) => terms.length > 0)
  const isOnEveryRow = conditional.every((row) => phrasesOf(row).filter((one) => unknown.includes(one)).length === 1)
  const isShared = isOnEveryRow && keys.length === 1 && unknown.every(({attached}) => attached)
  // Beside a default, "laptops over $500" leaves out whatever is not a laptop, so that has to be asked.
  const measures = rows.flatMap(({terms}) => terms.filter((term) => term.kind === 'measure'))
  const isMeasured = measures.every((measure) => measure.minUnit?.counted || subjectOf(measure, keys))
  const isSubject = isShared && (isMeasured || conditional.length === rows.length)
  const areBranches = unknown.every(({alone}) => alone) && rows.some(({path}) => path.length > 1)
  if (!areBranches && keys.length > 1 && keys.length === unknown.length && keys.length >= conditional.length - 1) {
    throw new NotUnderstood(
      rows[0]?.line ?? 1,
      `it is unclear whether "${unknown[0]?.written}" is a condition or names a range`
    )
  }
  if (keys.length > 1 && (areBranches || (isOnEveryRow && keys.length < unknown.length))) {
    const first = unique(keys.map((key) => key.split('-')[0] ?? ''))
    const name = (first.length === 1 && first[0]) || 'category'
    for (const phrase of unknown) choices.set(keyOf(phrase), {kind: 'choice', name, values: [slug(phrase.written)]})
  }

  return rows.map((row) => ({
    ...row,
    terms: row.terms.flatMap((term): Term[] => {
      if (term.kind === 'measure' && isSubject) return [{...term, subject: term.subject ?? subjectOf(term, keys)}]
      if (term.kind !== 'phrase') return [term]
      const choice = choices.get(keyOf(term))
      if (choice) return [choice]
      if (unknown.includes(term) && isSubject) return []
      if (unknown.includes(term) && term.attached && !isShared) {
        throw new NotUnderstood(row.line, `it is unclear whether "${term.written}" is a condition`)
      }
      return [{kind: 'choice', name: keyOf(term), values: [term.negated ? 'no' : 'yes']}]
    })
  }))
}

/** Where there is a unit, it makes the better name: `--lines` for "files over 500 lines". */
function subjectOf(term: Term & {kind: 'measure'}, keys: string[]): string | undefined {
  return !term.minUnit || term.minUnit.dimension === 'percent' ? keys[0] : undefined
}

function phrasesOf(row: PolicyRow): Phrase[] {
  return row.terms.filter((term) => term.kind === 'phrase')
}

function keyOf(phrase: Phrase): string {
  return slug(phrase.words.join(' '))
}
