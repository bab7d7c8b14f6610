import {InvalidArgumentError, Option, type Command} from 'commander'
import {pickDefined} from '../../collections.js'
import {assumptionMeanings, defaultAssumptions, type Assumptions} from '../../config/assumptions.js'

const names = Object.keys(defaultAssumptions) as (keyof Assumptions)[]

/** Makes a parser for a flag whose value is a number of at least `least`. */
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

/** Picks the assumptions that the user gave. Flags win over the config's `cost`. */
export function pickAssumptions(flags: Partial<Assumptions>, configured?: Partial<Assumptions>): Partial<Assumptions> {
  return {...configured, ...pickDefined(flags, names)}
}

export function resolveAssumptions(flags: Partial<Assumptions>, configured?: Partial<Assumptions>): Assumptions {
  return {...defaultAssumptions, ...pickAssumptions(flags, configured)}
}
