// Skills and commands share one listing with the skills that Claude Code brings itself.
import {sum} from '../collections.js'
import {pluginSkills} from './claude-personal.js'
import {claudeSetting} from './claude-settings.js'
import type {ListedSkill, Offer, Place} from './runtime.js'
import {stringsOf} from './settings.js'
import {asDeclared, listingEntry, type Skill} from './skills.js'
import {alongChain, definitionsIn, inProjectAndHome, skillsAt} from './sources.js'

const longestDescription = 1536
/** In characters: a context window as the client reckons it, and what its bundled skills take of the listing. */
const windows = {small: 800_000, large: 3_000_000}
const bundled = 6350
const usualFraction = 0.01
/** The aliases, the default and the models since 4.7 have a million tokens. */
const smallModel = /claude-(?:3|\w+-4(?:-[0-6]\b|-\d{8}|$|@))(?!.*\[1m\])/

export function isListed(place: Place, {name, listed, frontMatter}: Skill): boolean {
  const override = claudeSetting(place, 'skillOverrides', name)
  return listed && !frontMatter.paths && override !== 'off' && override !== 'user-invocable-only'
}

export function allClaudeSkills(place: Place): ListedSkill[] {
  return [...skillsAt(place, alongChain(place.folder, ['.claude/skills']), ['.claude/skills']), ...pluginSkills(place)]
}

export function claudeSkills(place: Place): ListedSkill[] {
  return allClaudeSkills(place).filter((skill) => isListed(place, skill))
}

export function claudeEntry({name, description, firstLine, frontMatter}: Skill, place: Place): string {
  if (claudeSetting(place, 'skillOverrides', name) === 'name-only') return `- ${name}\n`
  const whole = [description || firstLine, ...stringsOf(frontMatter.when_to_use)].join(' - ')
  const longest = Number(claudeSetting(place, 'skillListingMaxDescChars')) || longestDescription
  return listingEntry({name, description: whole.slice(0, longest)})
}

export function claudeDefinitions(place: Place, folder: '.claude/commands' | '.claude/agents'): ListedSkill[] {
  return inProjectAndHome(place, alongChain(place.folder, [folder]), [folder], definitionsIn)
}

export function claudeOffers(place: Place): Offer[] {
  const commands = claudeDefinitions(place, '.claude/commands').filter((command) => isListed(place, command))
  const subagents = asDeclared(claudeDefinitions(place, '.claude/agents').filter(({frontMatter}) => frontMatter.name))
  return [
    ...commands.map((it): Offer => ({...it, category: 'command', text: claudeEntry(it, place)})),
    ...subagents.map((it): Offer => {
      const tools = stringsOf(it.frontMatter.tools).join(', ') || 'All tools'
      return {...it, category: 'subagent', text: `- ${it.name}: ${it.description} (Tools: ${tools})\n`}
    })
  ]
}

/** In characters. Past its room, the client lists entries by their names alone. */
export interface Listing {
  size: number
  /** With the model that the settings name, or else the default. */
  room: number
  /** With a model of 200,000 tokens. */
  smallRoom: number
}

export function listingOf(place: Place): Listing {
  const fixed = Number(claudeSetting(place, 'env', 'SLASH_COMMAND_TOOL_CHAR_BUDGET'))
  const fraction = Number(claudeSetting(place, 'skillListingBudgetFraction')) || usualFraction
  const roomIn = (window: number): number => Math.max(0, (fixed || Math.round(fraction * window)) - bundled)
  const model = claudeSetting(place, 'env', 'ANTHROPIC_MODEL') ?? claudeSetting(place, 'model')
  const commands = claudeOffers(place).filter(({category}) => category === 'command')
  const entries = [...claudeSkills(place).map((skill) => claudeEntry(skill, place)), ...commands.map(({text}) => text)]
  return {
    size: sum(entries.map(({length}) => length)),
    room: roomIn(smallModel.test(String(model)) ? windows.small : windows.large),
    smallRoom: roomIn(windows.small)
  }
}

/** Who loses descriptions and which setting prevents it, if anyone does. */
export function listingShortage(place: Place): {isCertain: boolean; message: string; fix: string} | undefined {
  const {size, room, smallRoom} = listingOf(place)
  if (size <= smallRoom) return undefined
  const isCertain = size > room
  const [used, left] = [size, isCertain ? room : smallRoom].map((count) => count.toLocaleString('en-US'))
  const where = isCertain ? '' : ' on a model with a 200k context (its default model has more)'
  const setting = claudeSetting(place, 'env', 'SLASH_COMMAND_TOOL_CHAR_BUDGET')
    ? `SLASH_COMMAND_TOOL_CHAR_BUDGET to ${size + bundled} or more`
    : `"skillListingBudgetFraction": ${Math.ceil((100 * (size + bundled)) / windows.small) / 100}`
  return {
    isCertain,
    message: `Claude Code has room for ${left} characters of this project's skill descriptions${where}. They take ${used}, so it would drop some.`,
    fix: `Set ${setting} in .claude/settings.json, or shorten the descriptions.`
  }
}
