import type {Config} from '../config/config.js'
import {defaultSeverities} from '../config/severities.js'
import type {Finding, Problem} from './finding.js'
import {contradictions} from './rules/contradictions.js'
import {deadEnds} from './rules/dead-ends.js'
import {findGatedSkills} from './rules/gated-skills.js'
import {findStaleGuards} from './rules/guard-hooks.js'
import {misreadImports} from './rules/imports.js'
import {listingOverBudget, overlappingDescriptions, unindexedSkills} from './rules/listing.js'
import {cutFiles, damagedFiles, droppedFiles, textNeedingTrust, unreadAgentsFiles} from './rules/loading.js'
import {misscopedRules} from './rules/scoped-rules.js'
import {skillFiles} from './rules/skill-files.js'
import {unreachedSkills} from './rules/skill-reach.js'
import {staleNames} from './rules/stale.js'
import {staleScripts} from './rules/stale-scripts.js'
import {findUnmatchedTriggers} from './rules/triggers.js'
import {findBrokenIndexes, mistypedMarkers, unmatchedPatterns} from './rules/typos.js'
import {unloadedFiles} from './rules/unloaded.js'
import type {Scope} from './scope.js'
import {isSilenced} from './silence.js'

const rules: ((scope: Scope) => Problem[])[] = [
  cutFiles,
  damagedFiles,
  droppedFiles,
  textNeedingTrust,
  unreadAgentsFiles,
  misreadImports,
  misscopedRules,
  contradictions,
  unloadedFiles,
  deadEnds,
  staleNames,
  staleScripts,
  skillFiles,
  unreachedSkills,
  findGatedSkills,
  findUnmatchedTriggers,
  findStaleGuards,
  unindexedSkills,
  overlappingDescriptions,
  listingOverBudget,
  mistypedMarkers,
  findBrokenIndexes,
  unmatchedPatterns
]

/** The rules' problems and `more`, with their severities, less what is turned off or silenced. */
export function findingsIn(scope: Scope, config: Config, more: Problem[] = []): Finding[] {
  return [...more, ...rules.flatMap((rule) => rule(scope))].flatMap((problem) => {
    const {id, file, line, message, fix} = problem
    const severity = config.check?.severities?.[id] ?? defaultSeverities[id]
    return severity === 'off' || isSilenced(scope.snapshot, problem) ? [] : {id, severity, file, line, message, fix}
  })
}
