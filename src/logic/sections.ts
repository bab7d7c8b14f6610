import type {Code} from 'mdast'
import {toString} from 'mdast-util-to-string'
import type {Block} from '../document/blocks.js'
import {walk} from '../document/markdown.js'
import {ancestorsOf, familyOf, type Section} from '../document/sections.js'
import {findDecisions, type Decision, type Obstacle} from './decisions.js'
import {recogniseProgram, type Program} from './programs.js'

/** Text of a section that can become a script. */
export type Logic = {section: Section; block: Block} & ({program: Program; node: Code} | {decision: Decision})

export interface SectionLogic {
  logic: Logic[]
  problems: Obstacle[]
}

function programsIn(section: Section, block: Block, above: Block | undefined): Logic[] {
  const found: Logic[] = []
  let lead = above?.node.type === 'paragraph' ? toString(above.node) : ''
  walk(block.node, (node) => {
    if (node.type === 'paragraph') lead = toString(node)
    const program = node.type === 'code' && recogniseProgram(node, `${section.title}\n${lead}`)
    if (program) found.push({section, block, program, node})
    return node.type !== 'paragraph' && node.type !== 'table' && node.type !== 'blockquote'
  })
  return found
}

export function logicOf(section: Section): SectionLogic {
  const blocks = section.blocks.filter(({pin, quoted}) => !pin && !quoted)
  const {decisions, problems} = findDecisions(
    blocks.map(({node}) => node),
    section.title,
    () =>
      [...ancestorsOf(section), ...familyOf(section).slice(1)].flatMap((other) => other.blocks.map(({node}) => node))
  )
  const logic = blocks.flatMap((block, at): Logic[] => [
    ...(/```|~~~/.test(block.text) ? programsIn(section, block, blocks[at - 1]) : []),
    ...decisions.filter(({node}) => node === block.node).map((decision) => ({section, block, decision}))
  ])
  return {logic, problems: [...problems, ...decisions.flatMap((decision) => decision.problems)]}
}
