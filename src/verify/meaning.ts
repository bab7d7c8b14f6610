// Meaning survives: text keeps its headings, its lead-in, its nesting and its place in the order.
import {groupBy} from '../collections.js'
import {folderOf, isWithin} from '../workspace/paths.js'
import {endsInColon, type Leaf} from './leaves.js'
import {fault, type Clause, type Match, type Proof} from './proof.js'
import {haveSameWords, isOnDemand} from './text.js'

const divide = (pairs: Match[], readKey: (pair: Match) => unknown): Match[][] => [...groupBy(pairs, readKey).values()]

const isPlaced = ({was, is}: Match): boolean => !was.isFree && !was.isGenerated && !is.isGenerated

/** A file's title names the file and need not go with a part. A skill's title is its subject, which holds for all its pages. */
function findRequiredHeadings({reasonByLeaf}: Proof, {headings, file}: Leaf, is: Leaf): Leaf[] {
  const needsTitle = isOnDemand(file.path) && !isWithin(`${folderOf(file.path)}/references`, is.file.path)
  const isDropped = (heading: Leaf): boolean => /^(?:file-head|generated)$/.test(reasonByLeaf.get(heading) ?? '')
  return headings.filter(
    (heading) => (heading !== file.title || needsTitle) && !isDropped(heading) && !heading.isGenerated
  )
}

/** Whether `is` stands under the headings that `was` did, and under no others but a title. */
export function haveSameHeadings(proof: Proof, was: Leaf, is: Leaf): boolean {
  const required = findRequiredHeadings(proof, was, is)
  const isTitle = (heading: Leaf): boolean => {
    const [claim, original] = [proof.claimOf(heading), proof.originalByLeaf.get(heading)]
    if (was.file.title && haveSameWords(was.file.title, heading)) return true
    if (claim?.kind === 'insert')
      return claim.reason === 'title' || (heading.isGenerated === true && was.tags.length > 0)
    return original
      ? original === original.file.title || (heading === heading.file.title && original.file !== was.file)
      : heading === heading.file.title
  }
  // A page of a skill is read under the headings of the line that leads to it.
  const isPage = /(?:^|\/)references\/[^/]+$/.test(was.file.path)
  for (const heading of is.headings.toReversed()) {
    const expected = required.at(-1)
    if (expected && haveSameWords(expected, heading)) required.pop()
    else if (!isTitle(heading) && !(isPage && !expected)) return false
  }
  return required.length === 0
}

function haveSameTags(was: Leaf, is: Leaf): boolean {
  const isAroundAll = ({file, tags: [outer]}: Leaf): boolean =>
    file.leaves.every(({depth, tags, isGenerated}) => tags[0] === outer || isGenerated || (!depth && tags.length === 0))
  if (was.tags.join() === is.tags.join()) return true
  const [earlier, later] = [was, is].map((leaf) => leaf.tags.slice(1).join())
  return (earlier === is.tags.join() && isAroundAll(was)) || (later === was.tags.join() && isAroundAll(is))
}

export const findChangedHeadings: Clause = (proof) =>
  proof.pairs
    .filter((pair) => isPlaced(pair) && pair.is.depth !== 6 && pair.is.headings.at(-1)?.depth !== 6)
    .filter(({was, is}) => !haveSameHeadings(proof, was, is) || !haveSameTags(was, is))
    .map(({was}) => fault(was, 'this text would stand under other headings'))

export const findChangedNesting: Clause = ({pairs}) =>
  pairs
    .filter(({was, is}) => was.nesting !== is.nesting && was.kind !== 'definition')
    .map(({was}) => fault(was, 'this text would be nested or numbered differently'))

/** Someone has chosen to change this block: on a branch, or by accepting an agent's proposal. */
function isReworked({bases, reasonByLeaf}: Proof, leaf: Leaf | undefined): boolean {
  return bases.length > 0 || (leaf?.block.some((other) => reasonByLeaf.get(other) === 'tidy') ?? false)
}

export function haveSameLead(proof: Proof, was: Leaf, is: Leaf): boolean {
  const isOurLead = /^(?:generated|respelled|link)$/.test((was.lead && proof.reasonByLeaf.get(was.lead)) ?? '')
  if (isOurLead || isReworked(proof, was.lead)) return true
  if (was.lead) return is.lead !== undefined && haveSameWords(was.lead, is.lead)
  if (!is.lead || !endsInColon(is.lead) || proof.claimOf(is.lead)?.kind === 'insert') return true
  // A page's text may take the place of the line that led to it.
  const replaced = proof.originalByLeaf.get(is.lead)?.leadsTo
  return replaced !== undefined && proof.reasonByLeaf.get(replaced) === 'link'
}

/** Whether a paragraph such as "Run this:" would have nothing below it. A pointer of ours may go from there. */
function leadsNowhere({bases, reasonByLeaf}: Proof, {was, is}: Match): boolean {
  if (!was.leadsTo || is.leadsTo || !endsInColon(was)) return false
  return bases.length === 0 && reasonByLeaf.get(was.leadsTo) !== 'generated' && !was.leadsTo.isGenerated
}

export const findPartedLeadIns: Clause = (proof) =>
  proof.pairs
    .filter(isPlaced)
    .filter((pair) => !haveSameLead(proof, pair.was, pair.is) || leadsNowhere(proof, pair))
    .map(({was}) => fault(was, 'this text would be parted from its lead-in, or from what it leads in'))

export const findCutSeries: Clause = (proof) => {
  const inSeries = proof.pairs.filter((pair) => pair.was.isSeries && isPlaced(pair))
  const parts = divide(inSeries, ({is}) => is.block).flatMap((together) => [...groupBy(together, ({was}) => was.block)])
  return parts
    .filter(([block, kept]) => kept.length < block.filter(({kind}) => kind !== 'html').length)
    .filter(([block]) => !isReworked(proof, block[0]))
    .map(([block]) => fault(block[0] as Leaf, 'this table or numbered list would be cut'))
}

/** The text of a section keeps its order, and so do the subsections of one. */
export const findReorderedText: Clause = ({pairs}) => {
  const isAboveEarlier = (pair: Match, earlier: Match | undefined): boolean =>
    earlier !== undefined && !pair.isCopy && !earlier.isCopy && pair.was.line < earlier.was.line
  return divide(pairs.filter(isPlaced), ({is}) => is.file)
    .flatMap((inFile) => divide(inFile, ({was}) => was.headings.at(-1) ?? was.file))
    .flatMap((inSection) => divide(inSection, ({was}) => Boolean(was.depth)))
    .flatMap((siblings) => siblings.filter((pair, at) => isAboveEarlier(pair, siblings[at - 1])))
    .map(({was}) => fault(was, 'this text would be out of order'))
}
