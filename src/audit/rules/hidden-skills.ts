import {negation} from '../../logic/hook/words.js'
import {isListed, readClaudeDefinitions} from '../../runtimes/claude-listing.js'
import {toStrings} from '../../runtimes/settings.js'
import {locateKey, type Problem} from '../finding.js'
import {listRemarks} from '../remarks.js'
import type {Scope} from '../scope.js'

/** A slash command in the text is for the user to type, and a path can be read, so only the plain name counts. */
function tellsToUse(text: string, name: string): boolean {
  const isNamed = text.replace(/[`*"]/g, '').includes(` ${name} skill`) && !text.includes(`/${name}`)
  return isNamed && /\b(?:use|invoke|load)\b/i.test(text) && !negation.test(text)
}

/** Finds the sentences and the subagents that rely on a skill which Claude Code hides from the model. */
export function findHiddenSkillsInUse(scope: Scope): Problem[] {
  const hidden = scope.claudeSkills.filter((skill) => !isListed(scope, skill))
  return hidden.flatMap(({name, path, frontMatter}) => {
    const isGated = Boolean(frontMatter.paths)
    const sentences = listRemarks(scope, scope.pages).filter(({text}) => tellsToUse(text, name))
    const subagents = (isGated ? [] : readClaudeDefinitions(scope, '.claude/agents'))
      .filter((agent) => toStrings(agent.frontMatter.skills).join().split(/,\s*/).includes(name))
      .map((agent) => locateKey(scope.snapshot, agent.path, 'skills'))
    const message = `This relies on the skill \`${name}\`, which the model may not invoke${isGated ? ' until it has read a file in its `paths`' : ''}.`
    const fix = isGated
      ? `In ${path}, move the globs to \`when-paths\` under \`metadata\`, which does not hide the skill.`
      : `Take \`disable-model-invocation\` out of ${path} and any override out of the settings, or give the path to read.`
    return [...sentences, ...subagents].map(({file, line}): Problem => ({
      id: 'disabled-skill',
      file,
      line,
      message,
      fix
    }))
  })
}
