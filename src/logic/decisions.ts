import type {List, RootContent, Table} from 'mdast'
import {unique} from '../collections.js'
import {longBlock} from '../document/chunks.js'
import {lineOf, walk} from '../document/markdown.js'
import {compile} from './decision/compile.js'
import {findGaps} from './decision/gaps.js'
import {looksLikeRules, rowsOfList} from './decision/list.js'
import {NotUnderstood, type Decision, type Obstacle, type Branch} from './decision/model.js'
import {resolveOverlaps, type Ranking} from './decision/overlaps.js'
import {accountFor, sentencesIn} from './decision/surroundings.js'
import {rowsOfTable} from './decision/table.js'
import {cumulative, firstMatch, numberWords} from './decision/words.js'
import {plainText} from './text.js'

export type {Decision, Obstacle} from './decision/model.js'

/** Rules are compared in pairs, so their number is bounded. */
const mostRules = 80
const number = new RegExp(String.raw`\d|\b(?:${[...numberWords.keys()].join('|')})\b`, 'i')

/**
 * Compiles the lists and tables among a section's top-level nodes that decide by number.
 * `problems` says what stopped those that looked as if they did. `family` is the text above and below the section.
 */
export function findDecisions(
  nodes: RootContent[],
  title: string,
  family: () => RootContent[] = () => []
): {decisions: Decision[]; problems: Obstacle[]} {
  const decisions: Decision[] = []
  const problems: Obstacle[] = []
  // A marker between the two does not count.
  const isNextTo = (a: number, b: number): boolean =>
    nodes.slice(Math.min(a, b) + 1, Math.max(a, b)).every(({type}) => type === 'html')
  for (const [index, node] of nodes.entries()) {
    if ((node.type !== 'list' && node.type !== 'table') || !hasNumber(node)) continue
    if (continuesList(nodes[index - 1])) continue
    const around = [nodes[index - 1], nodes[index + 1]].map((near) =>
      near?.type === 'paragraph' ? plainText(near) : ''
    )
    try {
      const decision = decisionOf(node, [title.slice(0, 200), ...around].join('\n'))
      if (!decision) continue
      const sentences = [
        ...nodes.flatMap((other, at) =>
          other === node ? [] : sentencesIn(other, other.type === 'heading' || isNextTo(at, index))
        ),
        ...family().flatMap((other) => sentencesIn(other, other.type === 'heading'))
      ]
      decisions.push({...decision, provisos: accountFor(decision, title, sentences)})
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error
      problems.push({line: error.line, message: `no script was made: ${error.message}`})
    }
  }
  return {decisions, problems}
}

/** The parser gives a very long list in parts, and a script must not be made from the last alone. */
function continuesList(above: RootContent | undefined): boolean {
  return above?.type === 'list' && (above.position?.end.line ?? 0) - lineOf(above) >= longBlock - 2
}

function decisionOf(node: List | Table, context: string): Decision | undefined {
  const rows = node.type === 'table' ? rowsOfTable(node) : looksLikeRules(node) ? rowsOfList(node) : undefined
  if (!rows || rows.length < 2) return undefined
  if (rows.length > mostRules) throw new NotUnderstood(lineOf(node), `it has more than ${mostRules} rules`)
  const {inputs, rules, currency} = compile(rows)
  const hasDefault = rules.some(({path}) => path.some((step) => step.otherwise))
  const uses = inputs.map(({name, type}) => (type === 'choice' ? 0 : rules.filter(({when}) => when.has(name)).length))
  // Limits on unrelated quantities are a checklist: all of them apply.
  if (Math.max(0, ...uses) < (hasDefault ? 1 : 2)) return undefined
  if (cumulative.test(context)) throw new NotUnderstood(lineOf(node), 'the text says that several rules add up')
  const text = plainText(node)
  if (/\bpounds?\b/i.test(text) && (currency === '£' || !/weigh|parcel|package|\$/i.test(text + context)))
    throw new NotUnderstood(lineOf(node), '"pounds" may be money or a weight')

  const isSuggested = hasDefault || (node.type === 'list' && node.ordered)
  const ranking: Ranking = firstMatch.test(context) ? 'stated' : isSuggested ? 'suggested' : 'none'
  const resolved = resolveOverlaps(rules, ranking)
  const gaps = findGaps(inputs, rules)
  const problems = [...resolved.problems, ...gaps.problems, ...rateProblems(rules)].sort((a, b) => a.line - b.line)
  return {node, inputs, rules: [...gaps.gaps, ...resolved.rules], currency, problems}
}

/** "Over 5 days: $2 per day" is read as written, though its author may have meant each day past the fifth. */
function rateProblems(rules: Branch[]): Obstacle[] {
  const lines = rules.flatMap(({formula, when, line}) => {
    const range = formula?.rate !== undefined && formula.above === undefined && when.get(formula.of ?? '')
    if (!range || Array.isArray(range) || range.min <= 0 || (range.min === 1 && range.includesMin)) return []
    if (formula?.fixed)
      throw new NotUnderstood(line, 'it is unclear whether the rate applies to every unit or to the excess')
    return line
  })
  const message = 'the script applies this rate to every unit, not only to those past the threshold'
  return unique(lines)
    .slice(0, 1)
    .map((line) => ({line, message}))
}

function hasNumber(node: RootContent): boolean {
  let found = false
  walk(node, (child) => {
    found ||= 'value' in child && number.test(child.value)
    return !found
  })
  return found
}
