import type {Root} from 'mdast'
import {getLine} from '../document/markdown.js'
import {covers} from '../triggers/fires.mjs'
import {isExample, isInDoubt} from './hook/doubt.js'
import {readFormatterRule} from './hook/formatters.js'
import type {Check, HookRule} from './hook/model.js'
import {findPrescribed, type Prescribed} from './hook/prescribed.js'
import {readProhibition} from './hook/prohibitions.js'
import {dropDecoration, forbidsItems, readParagraphs, type HookParagraph} from './hook/sentences.js'
import {exception, situation} from './hook/words.js'

export type {Check, HookRule} from './hook/model.js'

const longestRule = 500

/** Finds the rules in `files` that a hook can enforce on every task, less any that would block what `prescribing` asks for. */
export function findHookRules(files: {path: string; tree: Root}[], prescribing: Root[]): HookRule[] {
  const found = files
    .filter(({tree}) => !isScopedToPaths(tree))
    .flatMap(({path, tree}) => readParagraphs(tree).flatMap((paragraph) => readParagraphRules(paragraph, path)))
  if (found.length === 0) return []

  const prescribed = findPrescribed(prescribing)
  const rules = new Map<string, HookRule>()
  for (const rule of found) {
    const check = sparePrescribed(rule.check, prescribed)
    if (!check) continue
    // An exception holds wherever else the rule is repeated without it.
    const isSofter = check.action === 'ask' && rules.get(nameTarget(check))?.check.action === 'block'
    if (isSofter || !rules.has(nameTarget(check))) rules.set(nameTarget(check), {...rule, check})
  }
  return [...rules.values()]
}

/** Names what a check is about, whatever it does about it. */
export function nameTarget(check: Check): string {
  if ('commands' in check) return `command ${check.commands[0]}`
  return 'path' in check ? `path ${check.path}` : `format ${check.run.join(' ')} ${check.extensions?.join() ?? ''}`
}

function readParagraphRules(paragraph: HookParagraph, path: string): HookRule[] {
  const {node, sentences, leads, isStep, isItem} = paragraph
  if (isExample(paragraph)) return []
  const isListOfRules = /\b(?:rules?|never|constraints|guardrails|conventions|guidelines)\b/i.test(leads.at(-1) ?? '')
  if ((isStep && !isListOfRules) || leads.some((lead) => situation.test(dropDecoration(lead)))) return []
  const isExcused = [...leads.slice(-1), ...sentences].some((text) => exception.test(text))
  const firstSituation = sentences.findIndex((text) => situation.test(dropDecoration(text)))
  return sentences.flatMap((sentence, index) => {
    if (sentence.length > longestRule || (firstSituation >= 0 && index > firstSituation)) return []
    const isForbidden =
      isItem && index === 0 && forbidsItems(leads.at(-1) ?? '') && !/^\W*(?:never|do)\b/i.test(sentence)
    const rule = isForbidden ? `Never: ${sentence}` : sentence
    const text = isForbidden ? `never ${dropDecoration(sentence)}` : dropDecoration(sentence)
    const checks = [...readProhibition(text, isExcused), ...(isExcused ? [] : readFormatterRule(text))]
    const softened = checks.map((check): Check =>
      check.action === 'block' && isInDoubt(paragraph, sentence, check) ? {...check, action: 'ask'} : check
    )
    return softened.map((check) => ({path, line: getLine(node), rule, summary: summarizeCheck(check), check}))
  })
}

/** Asking is not blocking, so only a block gives way to what the text prescribes. */
function sparePrescribed(check: Check, {runs, edits}: Prescribed): Check | undefined {
  if (check.action !== 'block') return check
  if ('path' in check) return edits.some((file) => covers(check.path, file)) ? undefined : check
  const free = check.commands.filter((pattern) => !runs(pattern))
  return free[0] === check.commands[0] ? {...check, commands: free} : undefined
}

function summarizeCheck(check: Check): string {
  if (check.action === 'format') return `run \`${check.run.join(' ')}\` after each edit`
  const verb = check.action === 'block' ? 'block' : 'ask before'
  return 'path' in check ? `${verb} edits to \`${check.path}\`` : `${verb} \`${check.commands[0]}\``
}

function isScopedToPaths({children: [first]}: Root): boolean {
  return first?.type === 'yaml' && /^(?:paths|globs|applyTo): *(?:\S|\n +-)/m.test(first.value)
}
