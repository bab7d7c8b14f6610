import type {Config} from '../config/config.js'
import type {Budget} from '../config/schema.js'
import {findRuntime} from '../layout/clients.js'
import {Refusal} from '../refusal.js'
import {makeMatcher} from '../runtimes/globs.js'
import type {Runtime} from '../runtimes/runtime.js'
import {findPackageFolder, relative} from '../workspace/paths.js'
import {adviseShrinking} from './advice.js'
import type {Bill, Item} from './bill.js'
import type {Problem} from './finding.js'
import type {Scope} from './scope.js'

/** `3000`, or `codex=3000`. */
export function parseBudget(text: string): Budget {
  const [, agent, digits] = /^(?:(\w+)=)?([1-9][\d_]*)$/.exec(text.trim()) ?? []
  if (!digits) throw new Refusal('--budget', `"${text}" is not a number of tokens`, 'Write 3000, or codex=3000.')
  return {
    tokens: Number(digits.replaceAll('_', '')),
    agent: agent ? (findRuntime(agent, '--budget').id as Budget['agent']) : undefined
  }
}

/** Flags win over the config. Within each a package outranks a client, and of two equals the later wins. */
export function chooseBudget(client: Runtime, folder: string, flags: Budget[], config: Config): number | undefined {
  const path = relative(config.folder, folder)
  const applies = ({agent, package: glob}: Budget): boolean =>
    (!agent || agent === client.id) && (!glob || glob === path || makeMatcher([glob.replace(/\/$/, '')])(path))
  const rank = (budget: Budget): number => (budget.package ? 2 : 0) + (budget.agent ? 1 : 0)
  const pickBudget = (budgets: Budget[]): number | undefined =>
    budgets
      .filter(applies)
      .sort((a, b) => rank(a) - rank(b))
      .at(-1)?.tokens
  return pickBudget(flags) ?? pickBudget(config.check?.budgets ?? []) ?? config.budget
}

export function checkBudget(scope: Scope, client: Runtime, bill: Bill, budget: number | undefined): Problem[] {
  const uncounted = bill.items.find(({damage, tokens}) => damage && tokens === 0)
  if (budget !== undefined && uncounted) {
    const message = `The budget of ${client.name} cannot be checked with this file: ${uncounted.damage}.`
    return [{id: 'over-budget', file: uncounted.path, line: 1, message, fix: 'Make it readable text of under 4 MiB.'}]
  }
  const largest = bill.items.find(({personal}) => !personal) ?? bill.items[0]
  if (budget === undefined || bill.tokens <= budget || !largest) return []
  const [used, over, allowed] = [bill.tokens, bill.tokens - budget, budget].map((count) =>
    count.toLocaleString('en-US')
  )
  const {folder} = scope
  const own = bill.items.find(
    ({path}) => findPackageFolder(path) === folder && scope.pages.some((page) => page.path === path)
  )
  const message = `${client.name} loads ${used} tokens${folder && ` in ${folder}`}, ${over} over the budget of ${allowed}.`
  const fix = `${adviseShrinking(scope, own?.path ?? folder, budget)} Or raise the budget.`
  return [{id: 'over-budget', file: largest.path, line: 1, message, fix}]
}

/** This is twice the tokens that the specification advises for a skill, which is not even always-on. */
const largestRoot = 10_000

/** It stands in for a budget where there is none. `items` are those of the clients in use. */
export function findLargeRoot(scope: Scope, items: Item[]): Problem[] {
  const [largest] = items
    .filter(
      ({path, personal, category}) => !personal && category !== 'hook' && findPackageFolder(path) === scope.folder
    )
    .sort((a, b) => b.tokens - a.tokens)
  if (!largest || largest.tokens <= largestRoot) return []
  const message = `This file puts ${largest.tokens.toLocaleString('en-US')} tokens in every request.`
  const fix = `${adviseShrinking(scope, largest.path)} Or set a budget, which replaces this warning.`
  return [{id: 'large-root', file: largest.path, line: 1, message, fix}]
}
