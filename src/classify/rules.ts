import {groupBy, memoize} from '../collections.js'
import type {Block} from '../document/blocks.js'
import type {Document} from '../document/document.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import * as words from './guardrail-words.js'
import {findGuardrails, folded, forbids, ruleAt, type Rule} from './guardrails.js'
import * as headingWords from './heading-words.js'
import {isBroadRules, isGeneric, plainTitle, taskOf} from './headings.js'
import {statementsOf, type Statement} from './statements.js'

const longestConvention = 260

/** Whether the section states conventions for all code, as "Code style" does and "Release rules" does not. */
function holdsConventions(section: Section): boolean {
  const titles = [...ancestorsOf(section), section].map(({title}) => plainTitle(title).toLowerCase())
  const at = titles.findIndex((title) => headingWords.conventions.test(title))
  const title = titles[at]
  if (title === undefined || titles.some((other) => taskOf(other) ?? headingWords.task.test(other))) return false
  return isBroadRules(title) && titles.slice(0, at).every(isGeneric)
}

function lesserRulesIn(statement: Statement, amongConventions: boolean): Rule[] {
  if (statement.type === 'heading' || statement.type === 'row') return []
  return statement.sentences.flatMap((sentence, at) => {
    const text = folded(sentence.text)
    if (text.length > longestConvention || text.length < 15) return []
    const isOrder = /^[^a-z`]*(?:[a-z ]{1,24}: )?(?:never|always|do not|don't)\b/.test(text)
    const isDuty =
      words.duty.test(text) &&
      (words.commands.test(text) || /\b(?:run|sync|update|push|read|check|make sure)\b/.test(text))
    if (isDuty && statement.type !== 'step') return [ruleAt('duty', statement, at)]
    const binds = isOrder || words.commands.test(text) || forbids(text)
    const isConvention = amongConventions
      ? isOrder || (binds && /\b(?:never|must|always)\b|必ず|禁止|必须|반드시/.test(text))
      : binds && words.classWide.test(text)
    return isConvention && !/^[^a-z`]*(?:it|they|this|these)\b/.test(text) ? [ruleAt('convention', statement, at)] : []
  })
}

/** Every guardrail, convention and duty of a document's sections, by block. */
export const rulesOf = memoize((document: Document): Map<Block, Rule[]> => {
  const guardrails = groupBy(findGuardrails(document), ({statement}) => statement)
  const statements = statementsOf(document)
  const rules = new Map<Block, Rule[]>()
  const add = (block: Block, amongConventions: boolean): void => {
    const found = (statements.get(block) ?? []).flatMap((statement) => {
      const own = guardrails.get(statement) ?? []
      const lesser = lesserRulesIn(statement, amongConventions).filter(({at}) => !own.some((rule) => rule.at === at))
      return [...own, ...lesser].sort((a, b) => a.at - b.at)
    })
    if (found.length > 0) rules.set(block, found)
  }
  for (const block of document.blocks.slice(0, document.sections[0]?.blocks[0]?.index)) add(block, false)
  for (const section of document.sections) {
    const amongConventions = holdsConventions(section)
    for (const block of section.blocks) add(block, amongConventions)
  }
  return rules
})
