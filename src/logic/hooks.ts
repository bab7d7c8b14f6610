import type {Root} from 'mdast'
import {lineOf} from '../document/markdown.js'
import {isExample, isInDoubt} from './hook/doubt.js'
import {formattersOf} from './hook/formatters.js'
import {covers} from '../triggers/fires.mjs'
import type {Check, HookRule} from './hook/model.js'
import {prescribedBy, type Prescribed} from './hook/prescribed.js'
import {prohibitionsOf} from './hook/prohibitions.js'
import {forbidsItems, paragraphsOf, undecorated, type HookParagraph} from './hook/sentences.js'
import {exception, situation} from './hook/words.js'

export type {Check, HookRule} from './hook/model.js'

const longestRule = 500

/** The rules in `files` that a hook can enforce on every task, less any that would block what `prescribing` asks for. */
export function findHookRules(files: {path: string; tree: Root}[], prescribing: Root[]): HookRule[] {
  const found = files
    .filter(({tree}) => !isScopedToPaths(tree))
    .flatMap(({path, tree}) => paragraphsOf(tree).flatMap((paragraph) => rulesOf(paragraph, path)))
  if (found.length === 0) return []

  const prescribed = prescribedBy(prescribing)
  const rules = new Map<string, HookRule>()
  for (const rule of found) {
    const check = sparing(rule.check, prescribed)
    if (!check) continue
    // An exception holds wherever else the rule is repeated without it.
    const isSofter = check.action === 'ask' && rules.get(targetOf(check))?.check.action === 'block'
    if (isSofter || !rules.has(targetOf(check))) rules.set(targetOf(check), {...rule, check})
  }
  return [...rules.values()]
}

/** What a check is about, whatever it does about it. */
export function targetOf(check: Check): string {
  if ('commands' in check) return `command ${check.commands[0]}`
  return 'path' in check ? `path ${check.path}` : `format ${check.run.join(' ')} ${check.extensions?.join() ?? ''}`
}

function rulesOf(paragraph: HookParagraph, path: string): HookRule[] {
  const {node, sentences, leads, isStep, isItem} = paragraph
  if (isExample(paragraph)) return []
  const isListOfRules = /\b(?:rules?|never|constraints|guardrails|conventions|guidelines)\b/i.test(leads.at(-1) ?? '')
  if ((isStep && !isListOfRules) || leads.some((lead) => situation.test(undecorated(lead)))) return []
  const isExcused = [...leads.slice(-1), ...sentences].some((text) => exception.test(text))
  const firstSituation = sentences.findIndex((text) => situation.test(undecorated(text)))
  return sentences.flatMap((sentence, index) => {
    if (sentence.length > longestRule || (firstSituation >= 0 && index > firstSituation)) return []
    const isForbidden =
      isItem && index === 0 && forbidsItems(leads.at(-1) ?? '') && !/^\W*(?:never|do)\b/i.test(sentence)
    const rule = isForbidden ? `Never: ${sentence}` : sentence
    const text = isForbidden ? `never ${undecorated(sentence)}` : undecorated(sentence)
    const checks = [...prohibitionsOf(text, isExcused), ...(isExcused ? [] : formattersOf(text))]
    const softened = checks.map((check): Check =>
      check.action === 'block' && isInDoubt(paragraph, sentence, check) ? {...check, action: 'ask'} : check
    )
    return softened.map((check) => ({path, line: lineOf(node), rule, summary: summaryOf(check), check}))
  })
}

/** Asking is not blocking, so only a block gives way to what the text prescribes. */
function sparing(check: Check, {runs, edits}: Prescribed): Check | undefined {
  if (check.action !== 'block') return check
  if ('path' in check) return edits.some((file) => covers(check.path, file)) ? undefined : check
  const free = check.commands.filter((pattern) => !runs(pattern))
  return free[0] === check.commands[0] ? {...check, commands: free} : undefined
}

function summaryOf(check: Check): string {
  if (check.action === 'format') return `run \`${check.run.join(' ')}\` after each edit`
  const verb = check.action === 'block' ? 'block' : 'ask before'
  return 'path' in check ? `${verb} edits to \`${check.path}\`` : `${verb} \`${check.commands[0]}\``
}

function isScopedToPaths({children: [first]}: Root): boolean {
  return first?.type === 'yaml' && /^(?:paths|globs|applyTo): *(?:\S|\n +-)/m.test(first.value)
}
