import {isMarker, type Block} from './blocks.js'
import {isException, isLabel, isLeadIn, mayBeCondition, refersBack} from './cues.js'
import {isDefinition, isSeparator, type Fragment} from './fragments.js'
import type {Pair} from './pairs.js'
import type {Section} from './sections.js'

/** A paragraph with the list, table or fence that it introduces, and whatever qualifies it. It moves or stays whole. */
export interface Passage {
  /** Undefined in the opening. */
  section?: Section
  blocks: Block[]
  fragments: Fragment[]
  line: number
  lastLine: number
}

/** In characters. In any language, a paragraph this short below another is often its exception or its remedy. */
const shortRemark = 200
/** In characters: the longest opening of a section that counts as a condition by its place, and by its words. */
const [longestOpening, longestCondition] = [200, 600]

/** Whether a block cannot be read without the passage above it. */
function continues({blocks}: Passage, block: Block, hasSections: boolean): boolean {
  const [first, last] = [blocks[0], blocks.at(-1)] as [Block, Block]
  const {type} = block.node
  if (isLabel(block) && !isException(block)) return isLabel(last)
  // A line in bold heads all the text up to the next one.
  if (isLabel(first) || isLeadIn(last) || last.end + 1 === block.start || isException(block)) return true
  if (type !== 'paragraph') return type === 'code' || blocks.some(({node}) => node.type === 'paragraph')
  // Where there are no headings, paragraphs are all that parts one subject from the next.
  const isRemark = hasSections && last.node.type === 'paragraph' && block.text.length <= shortRemark && !isLeadIn(block)
  return isRemark || refersBack(block)
}

/** Whether a passage holds something that works only in its own file, such as an import. */
export function isPinned({blocks}: Passage): boolean {
  return blocks.some(({pin}) => pin)
}

function isText(block: Block, section: Section | undefined): boolean {
  if (block.pin && !/^(?:import|unclosed|comment)$/.test(block.pin)) return false
  if (section && (block.index <= section.heading.index || block === section.closingTag)) return false
  return block.quoted === true || !(block.node.type === 'heading' || isMarker(block) || isDefinition(block))
}

/** The text of a document, but for its headings, separators, markers, definitions and what tools manage. */
export function cutIntoPassages(fragmentsByBlock: ReadonlyMap<Block, Fragment[]>, pairs: Pair[]): Passage[] {
  const closes = new Map(pairs.toReversed().map(({open, close}) => [open, close]))
  const hasSections = [...fragmentsByBlock.values()].some(([first]) => first?.section)
  const passages: Passage[] = []
  let open: Passage | undefined
  // All that stands between the two ends of an example, a small tag or a template's condition is one passage.
  let pairEnd = -1
  for (const [block, fragments] of fragmentsByBlock) {
    const [{section, line}, {lastLine}] = [fragments[0] as Fragment, fragments.at(-1) as Fragment]
    const isInPair = block.index <= pairEnd
    if (open?.section !== section || (isSeparator(block) && !isInPair)) open = undefined
    if (!isText(block, section) || (isSeparator(block) && !open)) continue
    pairEnd = Math.max(pairEnd, closes.get(block.index) ?? -1)
    const isComment = block.pin === 'comment' && block.node.type === 'html' && block.index > pairEnd
    if (open && !isComment && (isInPair || continues(open, block, hasSections))) {
      open.blocks.push(block)
      for (const fragment of fragments) open.fragments.push(fragment)
      open.lastLine = lastLine
    } else {
      passages.push({section, blocks: [block], fragments: [...fragments], line, lastLine})
      // A comment stays where it is hidden, and holds back nothing around it.
      if (!isComment) open = passages.at(-1)
    }
  }
  return passages
}

/** The items at which an agent or the user may divide a passage: those of a plain list with only prose above it. */
export function findDivisibleItems({blocks, fragments}: Passage): Fragment[] {
  const list = blocks.at(-1) as Block
  const isPlain = list.node.type === 'list' && !list.node.ordered && !list.quoted
  const items = fragments.filter(({block}) => block === list)
  const leansOnOthers = (item: Fragment): boolean => isException(item) || isLeadIn(item)
  const isProseAbove = blocks.slice(0, -1).every(({node}) => node.type === 'paragraph')
  return isPlain && isProseAbove && !items.some(leansOnOthers) ? items : []
}

/**
 * The passages of a section that may limit all that is below it, such as "Only for the legacy app". Where nobody has
 * judged the text, no wording is needed: a short paragraph at either end of it counts.
 */
export function findConditions({passages, children}: Section, isJudged: boolean): Passage[] {
  const edges = new Set([passages[0], children.length > 0 ? passages.at(-1) : undefined])
  return passages.filter((passage) => {
    if (!edges.has(passage) || isPinned(passage)) return false
    const [first, last] = [passage.blocks[0], passage.blocks.at(-1)] as [Block, Block]
    const size = last.end - first.start
    const isProse = passage.blocks.every(({node}) => node.type === 'paragraph' || node.type === 'blockquote')
    const isWorded = first.node.type !== 'list' && mayBeCondition(first) && size <= longestCondition
    return isWorded || (isProse && size <= longestOpening && (!isJudged || isLeadIn(last)))
  })
}
