import {groupBy, memoize} from '../collections.js'
import type {Block} from '../document/blocks.js'
import type {Document} from '../document/document.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {narrowed} from './guardrail-words.js'
import * as words from './rule-words.js'
import {findGuardrails, folded, forbids, ruleAt, type Rule} from './guardrails.js'
import * as headingWords from './heading-words.js'
import {isBroadRules, isGeneric, keyWordsOf, plainTitle, taskOf} from './headings.js'
import {statementsOf, type Statement} from './statements.js'

const longestConvention = 260

/** `own` under "Code style", `topical` in a subsection of that with a subject of its own, and `none` under "Release rules". */
type Standing = 'own' | 'topical' | 'none'

function standingOf(section: Section): Standing {
  const titles = [...ancestorsOf(section), section].map(({title}) => plainTitle(title).toLowerCase())
  const at = titles.findIndex((title) => !isGeneric(title) || isBroadRules(title))
  if (!isBroadRules(titles[at] ?? '') || titles.some((title) => taskOf(title) ?? headingWords.task.test(title)))
    return 'none'
  return titles.slice(at).every((title) => isGeneric(title) || isBroadRules(title)) ? 'own' : 'topical'
}

function isConvention(written: string, standing: Standing, subject: string[]): boolean {
  const text = folded(written)
  const order = /^[^a-z`]*(?:[a-z -]{1,30}: )?(never|always|do not|don't)\b/.exec(text)?.[1]
  if (!order && !words.commands.test(text) && !forbids(text)) return false
  if (words.classWide.test(text) && !narrowed.test(text)) return true
  if (/^\W*(?:\w+: )?(?:All|Every) (?:\w+ ){1,2}(?:\([^)]*\) )?MUST\b/.test(written)) return true
  if (standing === 'own')
    return order !== undefined || /\b(?:never|must|always)\b|必ず|禁止|必须|반드시/.test(text.replace(/\(.*?\)/g, ''))
  // A rule that names its subsection's subject binds only there.
  const isEmphatic = order === 'never' || order === 'always' || /\b(?:NOT|NEVER|MUST)\b/.test(written)
  return standing === 'topical' && isEmphatic && !subject.some((stem) => text.includes(stem))
}

function kindOf(written: string, isStep: boolean, standing: Standing, subject: string[]): Rule['kind'] | undefined {
  const text = folded(written)
  if (text.length > longestConvention || text.length < 15 || /^[^a-z`]*(?:it|they|this|these)\b|^['"“]/.test(text))
    return undefined
  const isOrder = words.commands.test(text) || /\b(?:run|sync|update|push|read|check|make sure)\b/.test(text)
  if (!isStep && ((words.duty.test(text) && isOrder) || words.foreignDuty.test(text))) return 'duty'
  return isConvention(written, standing, subject) ? 'convention' : undefined
}

function lesserRulesIn(statement: Statement, standing: Standing, subject: string[]): Rule[] {
  if (statement.type === 'heading' || statement.type === 'row') return []
  // "After every change, you must:" says nothing without its items.
  const {lead} = statement
  const inherited = lead && !lead.isHeading && kindOf(lead.text, false, standing, subject)
  if (inherited && statement.sentences.length > 0) return [ruleAt(inherited, statement, 0, lead)]
  return statement.sentences.flatMap((sentence, at) => {
    const kind = kindOf(sentence.text, statement.type === 'step', standing, subject)
    return kind ? [ruleAt(kind, statement, at)] : []
  })
}

/** Every guardrail, convention and duty of a document's sections, by block. */
export const rulesOf = memoize((document: Document): Map<Block, Rule[]> => {
  const guardrails = groupBy(findGuardrails(document), ({statement}) => statement)
  const statements = statementsOf(document)
  const rules = new Map<Block, Rule[]>()
  const add = (block: Block, standing: Standing, subject: string[]): void => {
    const found = (statements.get(block) ?? []).flatMap((statement) => {
      const own = guardrails.get(statement) ?? []
      const lesser = lesserRulesIn(statement, standing, subject).filter(({at}) => !own.some((rule) => rule.at === at))
      return [...own, ...lesser].sort((a, b) => a.at - b.at)
    })
    if (found.length > 0) rules.set(block, found)
  }
  for (const block of document.blocks.slice(0, document.sections[0]?.blocks[0]?.index)) add(block, 'none', [])
  for (const section of document.sections) {
    const [standing, subject] = [
      standingOf(section),
      [section, ...ancestorsOf(section)].flatMap(({title}) => (isBroadRules(title) ? [] : keyWordsOf(title)))
    ]
    for (const block of section.blocks) add(block, standing, subject)
  }
  return rules
})
