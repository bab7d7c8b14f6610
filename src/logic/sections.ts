import {isMarker, type Block} from '../document/blocks.js'
import {listAncestors, type Section} from '../document/sections.js'
import {checkDecision} from './decision/check.js'
import {compilePlain} from './decision/plain.js'
import {renderDecision} from './decision/render.js'
import type {Decision} from './decision/schema.js'
import {recogniseProgram, renderProgram, type Program} from './programs.js'
import type {Script, ScriptPlace} from './script.js'
import {toPlainText} from './text.js'

/** Text of a section that can become a script. A program's sentence replaces its fence; a decision's follows its block. */
export type Logic = {section: Section; block: Block; render(place: ScriptPlace): Script} & (
  {program: Program} | {decision: Decision}
)

/** Under such a heading, a table is not today's policy, or its rows add up. */
const doubtfulTitle =
  /\d|\b(?:old|former|previous|legacy|deprecated|draft|proposed|examples?|marginal|brackets?|bands?|progressive|cumulative)\b/i

/** A fence inside a list does not count, since a list is never cut. */
function findPrograms(section: Section): Logic[] {
  return section.blocks.flatMap((block, at) => {
    const above = section.blocks[at - 1]?.node
    if (block.pin || block.quoted || block.node.type !== 'code' || above?.type !== 'paragraph') return []
    const program = recogniseProgram(block.node, toPlainText(above))
    return program ? {section, block, program, render: (place) => renderProgram(program, place)} : []
  })
}

/** Any other sentence, here or in a section above or below, may cap or qualify the rows. Only a reader can tell. */
function findDecision(section: Section): Logic[] {
  const listText = ({blocks, heading}: Section): Block[] => blocks.filter((it) => it !== heading && !isMarker(it))
  const [block, another] = listText(section)
  if (!block || another || block.pin || block.quoted || section.children.length > 0) return []
  if (block.node.type !== 'list' && block.node.type !== 'table') return []
  if (listAncestors(section).some((above) => listText(above).length > 0)) return []
  if (section.path.some((title) => doubtfulTitle.test(title))) return []
  const decision = compilePlain(block.node, section.title)
  if (!decision || checkDecision(decision, block.text).length > 0) return []
  return [{section, block, decision, render: (place) => renderDecision(decision, block.text, place)}]
}

export function findLogic(section: Section): Logic[] {
  return [...findPrograms(section), ...findDecision(section)]
}
