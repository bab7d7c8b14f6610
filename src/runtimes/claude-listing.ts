// Skills and commands share one listing with the skills that Claude Code brings itself.
import {sum} from '../collections.js'
import {readPluginSkills} from './claude-personal.js'
import {getClaudeSetting} from './claude-settings.js'
import {collectSkills, joinAlongChain, readDefinitions, readProjectAndHome} from './files.js'
import type {Offer, Place} from './runtime.js'
import {toStrings} from './settings.js'
import {keepDeclared, writeListingEntry, type Skill} from './skills.js'

const longestDescription = 1536
/** The client reckons a context window in characters, and its bundled skills take so many of the listing. */
const windows = {small: 800_000, large: 3_000_000}
const bundled = 6350
const usualFraction = 0.01
/** The aliases, the default and the models since 4.7 have a million tokens. */
const smallModel = /claude-(?:3|\w+-4(?:-[0-6]\b|-\d{8}|$|@))(?!.*\[1m\])/

export function isListed(place: Place, {name, listed, frontMatter}: Skill): boolean {
  const override = getClaudeSetting(place, 'skillOverrides', name)
  return listed && !frontMatter.paths && override !== 'off' && override !== 'user-invocable-only'
}

export function readClaudeSkills(place: Place): Skill[] {
  return [
    ...collectSkills(place, joinAlongChain(place.folder, ['.claude/skills']), ['.claude/skills']),
    ...readPluginSkills(place)
  ]
}

export function readListedSkills(place: Place): Skill[] {
  return readClaudeSkills(place).filter((skill) => isListed(place, skill))
}

export function writeClaudeEntry({name, description, firstLine, frontMatter}: Skill, place: Place): string {
  if (getClaudeSetting(place, 'skillOverrides', name) === 'name-only') return `- ${name}\n`
  const whole = [description || firstLine, ...toStrings(frontMatter.when_to_use)].join(' - ')
  const longest = Number(getClaudeSetting(place, 'skillListingMaxDescChars')) || longestDescription
  return writeListingEntry({name, description: whole.slice(0, longest)})
}

export function readClaudeDefinitions(place: Place, folder: '.claude/commands' | '.claude/agents'): Skill[] {
  return readProjectAndHome(place, joinAlongChain(place.folder, [folder]), [folder], readDefinitions)
}

export function listClaudeOffers(place: Place): Offer[] {
  const commands = readClaudeDefinitions(place, '.claude/commands').filter((command) => isListed(place, command))
  const subagents = keepDeclared(
    readClaudeDefinitions(place, '.claude/agents').filter(({frontMatter}) => frontMatter.name)
  )
  return [
    ...commands.map((it): Offer => ({...it, category: 'command', text: writeClaudeEntry(it, place)})),
    ...subagents.map((it): Offer => {
      const tools = toStrings(it.frontMatter.tools).join(', ') || 'All tools'
      return {...it, category: 'subagent', text: `- ${it.name}: ${it.description} (Tools: ${tools})\n`}
    })
  ]
}

/** The sizes are in characters. Past its room, the client lists entries by their names alone. */
export interface Listing {
  size: number
  /** This holds for the model that the settings name, or else for the default. */
  room: number
  /** This holds for a model of 200,000 tokens. */
  smallRoom: number
}

export function measureListing(place: Place): Listing {
  const fixed = Number(getClaudeSetting(place, 'env', 'SLASH_COMMAND_TOOL_CHAR_BUDGET'))
  const fraction = Number(getClaudeSetting(place, 'skillListingBudgetFraction')) || usualFraction
  const measureRoom = (window: number): number => Math.max(0, (fixed || Math.round(fraction * window)) - bundled)
  const model = getClaudeSetting(place, 'env', 'ANTHROPIC_MODEL') ?? getClaudeSetting(place, 'model')
  const commands = listClaudeOffers(place).filter(({category}) => category === 'command')
  const entries = [
    ...readListedSkills(place).map((skill) => writeClaudeEntry(skill, place)),
    ...commands.map(({text}) => text)
  ]
  return {
    size: sum(entries.map(({length}) => length)),
    room: measureRoom(smallModel.test(String(model)) ? windows.small : windows.large),
    smallRoom: measureRoom(windows.small)
  }
}

/** Says which models would lose descriptions, if any would, and which setting prevents that. */
export function describeListingShortage(place: Place): {isCertain: boolean; message: string; fix: string} | undefined {
  const {size, room, smallRoom} = measureListing(place)
  if (size <= smallRoom) return undefined
  const isCertain = size > room
  const [used, left] = [size, isCertain ? room : smallRoom].map((count) => count.toLocaleString('en-US'))
  const where = isCertain ? '' : ' on a model with a 200k context (its default model has more)'
  const setting = getClaudeSetting(place, 'env', 'SLASH_COMMAND_TOOL_CHAR_BUDGET')
    ? `SLASH_COMMAND_TOOL_CHAR_BUDGET to ${size + bundled} or more`
    : `"skillListingBudgetFraction": ${Math.ceil((100 * (size + bundled)) / windows.small) / 100}`
  return {
    isCertain,
    message: `Claude Code has room for ${left} characters of this project's skill descriptions${where}. They take ${used}, so it would drop some.`,
    fix: `Set ${setting} in .claude/settings.json, or shorten the descriptions.`
  }
}
