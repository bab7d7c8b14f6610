import {InvalidArgumentError, Option, type Command} from 'commander'
import {assumptionMeanings, defaultAssumptions, type Assumptions} from '../../config/assumptions.js'

const names = Object.keys(defaultAssumptions) as (keyof Assumptions)[]

/** A parser for a flag whose value is a number of at least `least`. */
export function makeNumberParser(least: number): (text: string) => number {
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
    command.addOption(new Option(`--${flag} <n>`, help).argParser(makeNumberParser(name === 'requests' ? 1 : 0)))
  }
  return command
}

/** What the user gave. Flags win over the config's `cost`. */
export function pickAssumptions(
  options: Partial<Assumptions>,
  configured: Partial<Assumptions> = {}
): Partial<Assumptions> {
  const flags = names.filter((name) => options[name] !== undefined).map((name) => [name, options[name]] as const)
  return {...configured, ...Object.fromEntries(flags)}
}

export function resolveAssumptions(options: Partial<Assumptions>, configured: Partial<Assumptions> = {}): Assumptions {
  return {...defaultAssumptions, ...pickAssumptions(options, configured)}
}
