import {groupBy, unique} from '../../collections.js'
import {textAt} from '../../runtimes/settings.js'
import {nameOf} from '../../workspace/paths.js'
import type {Problem} from '../finding.js'
import {placeOf, quote, remarksIn, type Remark} from '../remarks.js'
import type {Scope} from '../scope.js'
import {clientNames, directive, narratedStep, negation, pointsHere} from './words.js'

interface RuleCopy extends Remark {
  words: string[]
  key: string
}

type Copy = [copy: RuleCopy, original: RuleCopy]

/** A shorter sentence is too often a step that two procedures have in common. */
const fewestWords = 6
const fewestWordsInOneFile = 8
/** The share of their words that two sentences have in common when one is an edit of the other. */
const leastLikeness = 0.75
const mostCandidates = 20

function rulesOf({pages}: Scope): RuleCopy[] {
  return pages.flatMap(remarksIn).flatMap((remark) => {
    if (remark.type !== 'prose' || !directive.test(remark.text) || remark.text.endsWith(':')) return []
    if (pointsHere.test(remark.text)) return []
    const neutral = remark.text.toLowerCase().replace(clientNames, 'agent')
    const words = neutral.match(/[\p{L}\p{N}]+/gu) ?? []
    return words.length < fewestWords ? [] : [{...remark, words, key: words.join(' ')}]
  })
}

const pairOfFiles = ([copy, original]: Copy): string => `${copy.file}\n${original.file}`

/** One problem for each pair of files, since a copied file would otherwise give one for each sentence. */
function byFiles(copies: Copy[], describe: (copy: Copy, more: string) => Omit<Problem, 'file' | 'line'>): Problem[] {
  return [...groupBy(copies, pairOfFiles).values()].map((group) => {
    const first = group[0] as Copy
    const more =
      group.length > 1 ? ` So ${group.length === 2 ? 'does 1 more rule' : `do ${group.length - 1} more rules`}.` : ''
    return {file: first[0].file, line: first[0].line, ...describe(first, more)}
  })
}

/** Sibling sections, such as two procedures, each need a step that they have in common. */
function isRestated([copy, original]: Copy): boolean {
  if (copy.file !== original.file) return true
  const [here, there] = [copy.headings, original.headings]
  const isCommand = !narratedStep.test(copy.text)
  return isCommand && copy.words.length >= fewestWordsInOneFile && here[0] !== there[0] && here.at(-1) !== there.at(-1)
}

function duplicates({snapshot, folder, clients}: Scope, rules: RuleCopy[]): Problem[] {
  const copies = [...groupBy(rules, ({key}) => key).values()].flatMap(([original, ...rest]) =>
    rest.map((copy): Copy => [copy, original as RuleCopy])
  )
  const loads = clients.map((client) => client.load({snapshot, folder}).map(({path}) => path))
  // Two clients' files cost nobody anything by sharing one line, and one that names the other mirrors it knowingly.
  const names = ({file}: RuleCopy, other: RuleCopy): boolean =>
    Boolean(textAt(snapshot, file)?.includes(nameOf(other.file)))
  const isWorthSaying = (group: Copy[]): boolean =>
    loads.some((paths) => group.flat().every(({file}) => paths.includes(file))) ||
    (group.length > 1 && !group.some(([copy, original]) => names(copy, original) || names(original, copy)))
  const groups = [...groupBy(copies.filter(isRestated), pairOfFiles).values()].filter(isWorthSaying)
  return byFiles(groups.flat(), ([copy, original], more) => ({
    id: 'duplicate-rule',
    message: `${quote(copy)} repeats ${placeOf(original)}.${more}`,
    fix:
      copy.file === original.file
        ? 'Keep one of the two.'
        : 'Keep the text in one file, and import or link that from the other.'
  }))
}

function likeness(a: RuleCopy, b: RuleCopy): number {
  const [own, others] = [new Set(a.words), new Set(b.words)]
  const shared = [...own].filter((word) => others.has(word)).length
  return shared / Math.max(own.size, others.size)
}

/** Other words may say the same. Another command, number or negation does not. */
function differInSense(a: RuleCopy, b: RuleCopy): boolean {
  const [own, others] = [a, b].map(({text}) => text.match(/`[^`]+`|\d+/g)?.slice() ?? []) as [string[], string[]]
  const isSwapped = own.some((fact) => !b.text.includes(fact)) && others.some((fact) => !a.text.includes(fact))
  return isSwapped || negation.test(a.text) !== negation.test(b.text)
}

function drifted(rules: RuleCopy[]): Problem[] {
  const held = new Set(rules.map(({file, key}) => `${file}\n${key}`))
  const isAlone = (rule: RuleCopy, other: RuleCopy): boolean => !held.has(`${other.file}\n${rule.key}`)
  // An edited sentence keeps its start or its end, which saves comparing every pair.
  const endsOf = ({words}: RuleCopy): string[] => [`^${words.slice(0, 3).join()}`, `$${words.slice(-3).join()}`]
  const earlier = new Map<string, RuleCopy[]>()
  const copies = rules.flatMap((rule): Copy[] => {
    const original = unique(endsOf(rule).flatMap((end) => earlier.get(end) ?? [])).find(
      (other) =>
        isAlone(rule, other) &&
        isAlone(other, rule) &&
        likeness(rule, other) >= leastLikeness &&
        differInSense(rule, other)
    )
    for (const end of endsOf(rule)) earlier.set(end, [...(earlier.get(end) ?? []), rule].slice(0, mostCandidates))
    return original ? [[rule, original]] : []
  })
  return byFiles(copies, ([copy, original], more) => ({
    id: 'drifted-copy',
    message: `${quote(copy)} differs from its copy at ${placeOf(original)}, ${quote(original)}.${more}`,
    fix: 'Decide which is right, and keep it in one file.'
  }))
}

/** One rule in several homes, word for word or edited in one of them. */
export function copies(scope: Scope): Problem[] {
  const rules = rulesOf(scope)
  return [...duplicates(scope, rules), ...drifted(rules)]
}
