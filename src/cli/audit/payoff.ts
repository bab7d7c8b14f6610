import {InvalidArgumentError, type Command} from 'commander'
import {assumptionMeanings, defaultAssumptions, type Assumptions} from '../../config/assumptions.js'
import type {Payoff} from '../../audit/cost.js'

const names = Object.keys(defaultAssumptions) as (keyof Assumptions)[]

/** A parser for a flag whose value is a number of at least `least`. */
export function numberFrom(least: number): (text: string) => number {
  return (text) => {
    const value = Number(text.replaceAll('_', ''))
    if (text.trim() && Number.isFinite(value) && value >= least) return value
    throw new InvalidArgumentError(`Give a number of ${least} or more.`)
  }
}

export function addCostOptions(command: Command): Command {
  for (const name of names) {
    const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
    const help = `${assumptionMeanings[name]} (default: ${/price|cache/.test(name) ? "each client's own" : defaultAssumptions[name]})`
    command.option(`--${flag} <n>`, help, numberFrom(name === 'requests' ? 1 : 0))
  }
  return command
}

/** What the user gave. Flags win over the config's `cost`. */
export function givenAssumptions(
  options: Partial<Assumptions>,
  configured: Partial<Assumptions> = {}
): Partial<Assumptions> {
  const flags = names.filter((name) => options[name] !== undefined).map((name) => [name, options[name]] as const)
  return {...configured, ...Object.fromEntries(flags)}
}

export function assumptionsFrom(options: Partial<Assumptions>, configured: Partial<Assumptions> = {}): Assumptions {
  return {...defaultAssumptions, ...givenAssumptions(options, configured)}
}

function usageLimit({breakEvenRequests, mostSkills, skills, requests}: Payoff): string {
  if (breakEvenRequests === null) return 'A session that opens a skill costs more than before, however long it is.'
  const repaid = `A session repays that by request ${breakEvenRequests}`
  if (mostSkills === 0) return `${repaid}, so one of ${requests} stops paying as soon as it opens a skill.`
  if (mostSkills === skills) return `${repaid}; one of ${requests} still pays with every skill open.`
  return `${repaid}; one of ${requests} stops paying once it opens ${mostSkills + 1} of the ${skills} skills.`
}

export function describePayoff(payoff: Payoff): string[] {
  if (payoff.skills === 0) return []
  const [withSkill, extra] = [payoff.withSkill, payoff.extraRequest].map((tokens) => tokens.toLocaleString('en-US'))
  const verdict = payoff.outweighsOneRequest ? 'more' : 'less'
  return [
    `With one skill open a request carries ${withSkill} tokens. Opening it takes an extra request of about ${extra}, ${verdict} than one request saves.`,
    usageLimit(payoff)
  ]
}
