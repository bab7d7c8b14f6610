// Claude Code's rules and skills that load always or never, against their author's intent.
import {readFrontMatter} from '../../document/front-matter.js'
import {claudeCode, readClaudeRules, readRuleGlobs} from '../../runtimes/claude.js'
import {toStrings} from '../../runtimes/settings.js'
import {listFoldersDownTo} from '../../workspace/paths.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {locateKey, type Problem} from '../finding.js'
import {listLoaded, type Scope} from '../scope.js'
import {matchesAFile} from './triggers.js'

/** A rule that is linked from Cursor's folder has Cursor's keys, so only one that lies in Claude Code's counts. */
export function findIgnoredKeys(scope: Scope): Problem[] {
  return listLoaded(scope, claudeCode).flatMap(({path, text}) => {
    const {data} = readFrontMatter(path.includes('.claude/rules/') ? text : '')
    if (!data.globs || data.paths || data.alwaysApply === true) return []
    const message = 'Claude Code ignores `globs`, so this rule is in every request.'
    return {id: 'ignored-key', ...locateKey(scope.snapshot, path, 'globs'), message, fix: 'Call the key `paths`.'}
  })
}

/** It errs towards a match, so a glob may start at any depth, and a class such as `[jt]` stands for anything. */
function checkPaths(snapshot: Snapshot, folder: string, file: string, lists: string[], kind: string): Problem[] {
  const globs = lists
    .flatMap((list) => list.split(/,(?![^{]*\})/))
    .map((glob) => glob.trim().replace(/\[.*?\]|[?*+@!]\(.*?\)|^!.*/g, '*'))
  if (globs.length === 0 || globs.some((glob) => matchesAFile(snapshot, folder, glob, true))) return []
  const message = `No file matches ${lists.join(', ')}, so Claude Code never loads this ${kind}.`
  return [{id: 'unmatched-paths', ...locateKey(snapshot, file, 'paths'), message, fix: 'Correct its paths.'}]
}

export function findUnmatchedPaths({snapshot, folder, clients, claudeSkills}: Scope): Problem[] {
  const ofRules = (clients.includes(claudeCode) ? listFoldersDownTo(folder) : []).flatMap((parent) =>
    readClaudeRules(snapshot, parent).flatMap((rule) =>
      checkPaths(snapshot, parent, rule.path, readRuleGlobs(rule), 'rule')
    )
  )
  const ofSkills = claudeSkills.flatMap(({path, frontMatter}) =>
    checkPaths(snapshot, '', path, toStrings(frontMatter.paths).filter(Boolean), 'skill')
  )
  return [...ofRules, ...ofSkills]
}
