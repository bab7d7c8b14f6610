import {readFrontMatter} from '../../document/front-matter.js'
import {readClaudeRules, claudeCode, readRuleGlobs} from '../../runtimes/claude.js'
import {makeMatcher} from '../../runtimes/globs.js'
import {chainOf, isWithin, join, relative} from '../../workspace/paths.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {findKeyLine, type Problem} from '../finding.js'
import type {Scope} from '../scope.js'

/** It errs towards a match: at any depth, as a folder, or in what git ignores. */
export function mayMatch(snapshot: Snapshot, folder: string, globs: string[]): boolean {
  const each = globs.flatMap((list) => list.split(/,(?![^{]*\})/)).map((glob) => glob.trim().replace(/^\.?\/|\/$/g, ''))
  const matches = makeMatcher(each.flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]))
  const examples = each.map((glob) => join(folder, glob.replace(/\*+/g, 'x'))).filter((path) => !path.startsWith('..'))
  return (
    snapshot.files().some((path) => isWithin(folder, path) && matches(relative(folder, path))) ||
    snapshot.ignored(examples).size > 0
  )
}

/** Claude Code's rules that load always or never, against their author's intent. */
export function findMisscopedRules({snapshot, folder, clients}: Scope): Problem[] {
  return (clients.includes(claudeCode) ? chainOf(folder) : []).flatMap((parent) =>
    readClaudeRules(snapshot, parent).flatMap((rule): Problem[] => {
      const [{path: file, text}, globs] = [rule, readRuleGlobs(rule)]
      const {data} = readFrontMatter(text)
      // A rule that is linked from Cursor's folder has Cursor's keys.
      if (data.globs && !data.paths && data.alwaysApply !== true && file.includes('.claude/rules/')) {
        const message = 'Claude Code ignores `globs`, so this rule is in every request.'
        return [{id: 'ignored-key', file, line: findKeyLine(text, 'globs'), message, fix: 'Call the key `paths`.'}]
      }
      if (globs.length === 0 || mayMatch(snapshot, parent, globs)) return []
      const message = `No file matches ${globs.join(', ')}, so this rule does not load.`
      const fix = 'Correct its paths, or delete the rule.'
      return [{id: 'unmatched-paths', file, line: findKeyLine(text, 'paths'), message, fix}]
    })
  )
}
