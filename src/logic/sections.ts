import type {Code} from 'mdast'
import {isMarker, type Block} from '../document/blocks.js'
import {walk} from '../document/markdown.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {checkDecision} from './decision/check.js'
import {compilePlain} from './decision/plain.js'
import {renderDecision} from './decision/render.js'
import type {Decision} from './decision/schema.js'
import {recogniseProgram, renderProgram, type Program} from './programs.js'
import type {Script, ScriptPlace} from './script.js'
import {toPlainText} from './text.js'

/** Text of a section that can become a script. A program's sentence replaces its fence; a decision's follows its block. */
export type Logic = {section: Section; block: Block; render(place: ScriptPlace): Script} & (
  {program: Program; node: Code} | {decision: Decision}
)

export interface SectionLogic {
  logic: Logic[]
}

/** Under such a heading, a table is not today's policy, or its rows add up. */
const doubtfulTitle =
  /\d|\b(?:old|former|previous|legacy|deprecated|draft|proposed|examples?|marginal|brackets?|bands?|progressive|cumulative)\b/i

function findPrograms(section: Section, block: Block, above: Block | undefined): Logic[] {
  const found: Logic[] = []
  let lead = above?.node.type === 'paragraph' ? toPlainText(above.node) : ''
  walk(block.node, (node) => {
    if (node.type === 'paragraph') lead = toPlainText(node)
    if (node.type === 'code') {
      const program = recogniseProgram(node, lead)
      if (program) found.push({section, block, program, node, render: (place) => renderProgram(program, place)})
      lead = ''
    }
    return node.type !== 'paragraph' && node.type !== 'table' && node.type !== 'blockquote'
  })
  return found
}

/** Any other sentence, here or in a section above or below, may cap or qualify the rows. Only a reader can tell. */
function findDecision(section: Section): Logic[] {
  const listText = ({blocks, heading}: Section): Block[] => blocks.filter((it) => it !== heading && !isMarker(it))
  const [block, another] = listText(section)
  if (!block || another || block.pin || block.quoted || section.children.length > 0) return []
  if (block.node.type !== 'list' && block.node.type !== 'table') return []
  if (ancestorsOf(section).some((above) => listText(above).length > 0)) return []
  if (section.path.some((title) => doubtfulTitle.test(title))) return []
  const decision = compilePlain(block.node, section.title)
  if (!decision || checkDecision(decision, block.text).length > 0) return []
  return [{section, block, decision, render: (place) => renderDecision(decision, block.text, place)}]
}

export function findLogic(section: Section): SectionLogic {
  const programs = section.blocks.flatMap((block, at) =>
    !block.pin && !block.quoted && /```|~~~/.test(block.text)
      ? findPrograms(section, block, section.blocks[at - 1])
      : []
  )
  return {logic: [...programs, ...findDecision(section)]}
}
