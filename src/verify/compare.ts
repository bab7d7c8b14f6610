import type {Fragment} from '../document/fragments.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {proseOf} from '../document/sentences.js'
import type {Source} from '../layout/sources.js'
import type {Note} from '../note.js'
import {keepsLinks, type Leaf} from './leaves.js'
import type {ReadLeaf} from './reading.js'

/** A leaf of a source, with where it stands there. */
export interface SourceLeaf extends Leaf {
  source: Source
  fragment: Fragment
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** A script is its fence, byte for byte, below a shebang if it had none. */
export function isProgramOf({node}: Leaf, program: string): boolean {
  const code = node.type === 'code' ? node.value.replace(/\n?$/, '\n') : undefined
  return code !== undefined && (program === code || program.replace(/^#!\/usr\/bin\/env \w+\n/, '') === code)
}

function hasWordsOf(was: Leaf, is: ReadLeaf): boolean {
  return is.program === undefined ? is.key === was.key : isProgramOf(was, is.program)
}

/** A step that stays alone in a root becomes a bullet. */
function differenceOf(was: Leaf, is: Leaf, isRoot: boolean): string | undefined {
  const isBulleted = (mark: string, at: number): boolean =>
    isRoot && at === 0 && /\d/.test(mark) && is.nesting[0] === '-'
  if (
    was.nesting.length !== is.nesting.length ||
    was.nesting.some((mark, at) => mark !== is.nesting[at] && !isBulleted(mark, at))
  )
    return 'this text would be nested or numbered differently'
  const isLinked = keepsLinks(was, is) && is.links.every((link) => link.startsWith('#') || was.links.includes(link))
  return isLinked ? undefined : 'a link in this text would no longer lead where it does'
}

/** Follows the headings of one reading, and says whether each leaf is under those that it was written under. */
function headingChecker(loose: Section[]): (was: SourceLeaf | undefined, is: Leaf) => boolean {
  const stacks = new Map<string, {depth: number; section?: Section}[]>()
  const fileOf = new Map<Section, string>()
  let current: Section | 'index' | undefined
  return (was, {node, path}) => {
    const {section, block} = was?.fragment ?? {}
    if (node.type !== 'heading' || (was && block !== section?.heading)) {
      const isAboveHeading = block !== undefined && block.index < (section?.heading.index ?? 0)
      const isFree =
        !was ||
        node.type === 'html' ||
        was.isRuleCopy ||
        isAboveHeading ||
        /^(?:footer|wrapper|generated|front-matter)$/.test(block?.pin ?? '')
      return isFree || !section || current === section
    }
    const stack = (stacks.get(path) ?? []).filter(({depth}) => depth < node.depth)
    const above = section ? ancestorsOf(section).filter((one) => fileOf.has(one) || !loose.includes(one)) : []
    const parent = above.findLast((one) => fileOf.get(one) === path)
    // Markdown has no heading below the sixth level.
    const isPlaced =
      !section || node.depth === 6 || (stack.at(-1)?.section === parent && (parent !== undefined || stack.length === 0))
    stacks.set(path, [...stack, {depth: node.depth, section}])
    if (section) fileOf.set(section, path)
    current = section ?? 'index'
    return isPlaced && above.every((one) => fileOf.has(one))
  }
}

/**
 * Holds what a file has against what it should have, in both directions: the planned leaves in their order, and the
 * declared `inserts` in theirs. It gives the first difference, since the rest follow from it.
 */
export function compare(
  planned: SourceLeaf[],
  inserts: string[],
  actual: ReadLeaf[],
  path: string,
  isRoot: boolean,
  loose: Section[] = []
): Note[] {
  const expected = planned.filter(({isDefinition}) => !isDefinition)
  const waiting = inserts.map(oneLine)
  const isUnderItsHeadings = headingChecker(loose)
  const about = ({source, line}: SourceLeaf, message: string): Note[] => [{...source.locate(line), message}]
  let at = 0
  for (const is of actual.filter(({isDefinition}) => !isDefinition)) {
    const was = expected[at]
    if (was && hasWordsOf(was, is)) {
      const difference =
        differenceOf(was, is, isRoot) ??
        (isUnderItsHeadings(was, is) ? undefined : 'this text would stand under another heading')
      if (difference) return about(was, difference)
      at++
      continue
    }
    const insert =
      is.links.length === 0 && is.node.type !== 'code' && is.node.type !== 'html'
        ? waiting.indexOf(oneLine(proseOf(is.node)))
        : -1
    if (insert >= 0 && waiting.splice(insert, 1) && isUnderItsHeadings(undefined, is)) continue
    if (was && !actual.some((other) => hasWordsOf(was, other)))
      return about(was, `this text would be lost or altered in ${path}`)
    const isPlanned = expected.slice(at).some((other) => hasWordsOf(other, is))
    return was && isPlanned
      ? about(was, `this text would be out of order in ${path}`)
      : [{file: is.path, line: is.line, message: 'this text is not in the plan'}]
  }
  const missing = expected[at]
  if (missing) return about(missing, `this text would be lost or altered in ${path}`)
  return waiting.map((text) => ({file: path, message: `it would lack the line "${text}"`}))
}
