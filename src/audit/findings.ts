import type {Config} from '../config/config.js'
import {defaultSeverities} from '../config/severities.js'
import type {Finding, Problem} from './finding.js'
import {findContradictions} from './rules/contradictions.js'
import {findDeadEnds} from './rules/dead-ends.js'
import {findGatedSkills} from './rules/gated-skills.js'
import {findStaleGuards} from './rules/guard-hooks.js'
import {findMisreadImports} from './rules/imports.js'
import {checkListing, overlappingDescriptions, findSkillsOffIndex} from './rules/listing.js'
import {
  findCutFiles,
  findDamagedFiles,
  findDroppedFiles,
  findTextNeedingTrust,
  findUnreadAgentsFiles
} from './rules/loading.js'
import {findMisscopedRules} from './rules/scoped-rules.js'
import {checkSkillFiles} from './rules/skill-files.js'
import {findUnreachedSkills} from './rules/skill-reach.js'
import {findStaleNames} from './rules/stale.js'
import {findStaleScripts} from './rules/stale-scripts.js'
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
  findMisscopedRules,
  findContradictions,
  findPassedOverFiles,
  findDeadEnds,
  findStaleNames,
  findStaleScripts,
  checkSkillFiles,
  findUnreachedSkills,
  findGatedSkills,
  findUnmatchedTriggers,
  findStaleGuards,
  findSkillsOffIndex,
  overlappingDescriptions,
  checkListing,
  findMistypedMarkers,
  findBrokenIndexes,
  findUnmatchedPatterns
]

/** The rules' problems and `more`, with their severities, less what is turned off or silenced. */
export function collectFindings(scope: Scope, config: Config, more: Problem[] = []): Finding[] {
  return [...more, ...rules.flatMap((rule) => rule(scope))].flatMap((problem) => {
    const {id, file, line, message, fix} = problem
    const severity = config.check?.severities?.[id] ?? defaultSeverities[id]
    return severity === 'off' || isSilenced(scope.snapshot, problem) ? [] : {id, severity, file, line, message, fix}
  })
}
