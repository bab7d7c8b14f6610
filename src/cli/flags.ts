// The flags and the parsers that several commands share.
import {InvalidArgumentError, Option, type Command} from 'commander'
import {pickDefined} from '../collections.js'
import {assumptionMeanings, defaultAssumptions, type Assumptions} from '../config/assumptions.js'

export interface BatchFlags {
  recursive?: boolean
  include?: string[]
  exclude?: string[]
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

/** For a flag that may be repeated, or hold several values with commas between them. */
export function collectList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',')]
}

export function makeNumberParser(
  least: number,
  isWhole: boolean = false,
  most: number = Infinity
): (text: string) => number {
  return (text) => {
    const value = Number(text.replace(isWhole ? /[_,]/g : /_/g, ''))
    if (text.trim() && (isWhole ? Number.isInteger : Number.isFinite)(value) && value >= least && value <= most)
      return value
    const range = most < Infinity ? `from ${least} to ${most}` : `of ${least} or more`
    throw new InvalidArgumentError(`Give a ${isWhole ? 'whole ' : ''}number ${range}.`)
  }
}

export function addBatchOptions(command: Command): Command {
  return command
    .option('-r, --recursive', 'take every package of a monorepo')
    .option('--include <glob>', 'with --recursive, only these package folders', collect)
    .option('--exclude <glob>', 'with --recursive, not these package folders', collect)
}

const assumptionNames = Object.keys(defaultAssumptions) as (keyof Assumptions)[]

export function addCostOptions(command: Command): Command {
  for (const name of assumptionNames) {
    const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
    const help = `${assumptionMeanings[name]} (default: ${/price|cache/.test(name) ? "each client's own" : defaultAssumptions[name]})`
    command.addOption(new Option(`--${flag} <n>`, help).argParser(makeNumberParser(name === 'requests' ? 1 : 0)))
  }
  return command
}

/** Picks the assumptions that the user gave. Flags win over the config's `cost`. */
export function pickAssumptions(flags: Partial<Assumptions>, configured?: Partial<Assumptions>): Partial<Assumptions> {
  return {...configured, ...pickDefined(flags, assumptionNames)}
}
