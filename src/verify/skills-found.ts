import {countTokens} from '../tokens/count.js'
import {readFrontMatter} from '../document/front-matter.js'
import {builtInCommands, skillLimits, skillProblems} from '../runtimes/skill-spec.js'
import {folderOf, nameOf} from '../workspace/paths.js'

const template = /(?<!\\)\$(?:\d|ARGUMENTS)|\$\{CLAUDE_|(?:^|\s)!`|(?:```|~~~)!/

/** What would keep a new SKILL.md from being found, or from arriving as written. */
export function findSkillFaults(path: string, text: string): string[] {
  const name = nameOf(folderOf(path))
  return [
    ...skillProblems(name, text),
    builtInCommands.has(name) && 'it would shadow a built-in command',
    text.split('\n').length > skillLimits.lines && 'it would have too many lines',
    text.length >= skillLimits.tokens / 4 && countTokens(text) >= skillLimits.tokens && 'it would have too many tokens',
    template.test(readFrontMatter(text).body) && 'Claude Code would substitute or run part of it'
  ].filter((fault) => fault !== false)
}
