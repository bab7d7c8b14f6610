import {readClaudeSkills} from '../../runtimes/claude-listing.js'
import {claudeCode} from '../../runtimes/claude.js'
import {toStrings, readFileText} from '../../runtimes/settings.js'
import {findKeyLine, type Problem} from '../finding.js'
import type {Scope} from '../scope.js'
import {mayMatch} from './scoped-rules.js'

/** Claude Code hides a skill with `paths` until a matching file is read, and until then fails to open it by name. */
export function findGatedSkills({snapshot, folder, clients, pages}: Scope): Problem[] {
  const skills = clients.includes(claudeCode) ? readClaudeSkills({snapshot, folder}) : []
  return skills.flatMap(({name, path: file, frontMatter}): Problem[] => {
    const globs = toStrings(frontMatter.paths).filter(Boolean)
    if (globs.length === 0) return []
    const line = findKeyLine(readFileText(snapshot, file) ?? '', 'paths')
    if (!mayMatch(snapshot, '', globs)) {
      const message = `No file matches ${globs.join(', ')}, so Claude Code never offers this skill.`
      return [{id: 'unmatched-paths', file, line, message, fix: 'Correct its paths, or delete the key.'}]
    }
    const relying = pages.find(({document}) => document.text.replace(/[`*"]/g, '').includes(` ${name} skill`))
    if (!relying) return []
    const message = `${relying.path} relies on this skill, which Claude Code cannot open until it has read a file in \`paths\`.`
    const fix = 'Move the globs to `when-paths` under `metadata`, which does not hide the skill.'
    return [{id: 'disabled-skill', file, line, message, fix}]
  })
}
