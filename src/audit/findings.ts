import type {Config} from '../config/config.js'
import {defaultSeverities} from '../config/severities.js'
import type {Finding, Problem} from './finding.js'
import {findContradictions} from './rules/contradictions.js'
import {findDeadEnds} from './rules/dead-ends.js'
import {findStaleGuards} from './rules/guard-hooks.js'
import {findHiddenSkillsInUse} from './rules/hidden-skills.js'
import {findMisreadImports} from './rules/imports.js'
import {checkListing, findSkillsOffIndex} from './rules/listing.js'
import {
  findCutFiles,
  findDamagedFiles,
  findDroppedFiles,
  findTextNeedingTrust,
  findUnreadAgentsFiles
} from './rules/loading.js'
import {findIgnoredKeys, findUnmatchedPaths} from './rules/scoped-rules.js'
import {checkSkillFiles} from './rules/skill-files.js'
import {findUnreachedSkills} from './rules/skill-reach.js'
import {findStaleScripts} from './rules/stale-scripts.js'
import {findStaleNames} from './rules/stale.js'
import {findUnmatchedTriggers} from './rules/triggers.js'
import {findBrokenIndexes, findMistypedMarkers, findUnmatchedPatterns} from './rules/typos.js'
import {findPassedOverFiles} from './rules/unloaded.js'
import type {Scope} from './scope.js'
import {isSilenced} from './silence.js'

const rules: ((scope: Scope) => Problem[])[] = [
  findCutFiles,
  findDamagedFiles,
  findDroppedFiles,
  findTextNeedingTrust,
  findUnreadAgentsFiles,
  findMisreadImports,
  findIgnoredKeys,
  findUnmatchedPaths,
  findContradictions,
  findPassedOverFiles,
  findDeadEnds,
  findStaleNames,
  findStaleScripts,
  checkSkillFiles,
  findUnreachedSkills,
  findHiddenSkillsInUse,
  findUnmatchedTriggers,
  findStaleGuards,
  findSkillsOffIndex,
  checkListing,
  findMistypedMarkers,
  findBrokenIndexes,
  findUnmatchedPatterns
]

/** Runs every rule. Each problem, those in `more` too, gets its severity unless it is turned off or silenced. */
export function collectFindings(scope: Scope, config: Config, more: Problem[] = []): Finding[] {
  return [...more, ...rules.flatMap((rule) => rule(scope))].flatMap((problem) => {
    const {id, file, line, message, fix} = problem
    const severity = config.check?.severities?.[id] ?? defaultSeverities[id]
    return severity === 'off' || isSilenced(scope.snapshot, problem) ? [] : {id, severity, file, line, message, fix}
  })
}
