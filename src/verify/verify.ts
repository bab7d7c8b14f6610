// The only proof. It holds the files to be written against those on the disk, and knows nothing of the operations.
import {traceSources, type Draft} from '../edits/draft.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {folderOf, nameOf} from '../workspace/paths.js'
import type {Change} from '../workspace/snapshot.js'
import type {Flow, Verified} from '../workspace/verified.js'
import {findFalseDrops} from './drops.js'
import {
  findInvalidSkills,
  findOverwrittenFiles,
  findRulesThatLeave,
  findUnloadedFiles,
  findUnnamedFiles,
  findWiderModes
} from './files.js'
import {
  findChangedHeadings,
  findChangedNesting,
  findCutSeries,
  findPartedLeadIns,
  findReorderedText
} from './meaning.js'
import {orderWrites} from './order.js'
import {refuseBlockedPaths} from './paths.js'
import {startProof, type Clause, type Promises} from './proof.js'
import {
  findAlteredWords,
  findBrokenLinks,
  findDoubledText,
  findLostText,
  findRevealedComments,
  findUndeclaredText
} from './text.js'

export const clauses: Clause[] = [
  findLostText,
  findAlteredWords,
  findUndeclaredText,
  findDoubledText,
  findFalseDrops,
  findBrokenLinks,
  findRevealedComments,
  findChangedHeadings,
  findChangedNesting,
  findPartedLeadIns,
  findCutSeries,
  findReorderedText,
  findRulesThatLeave,
  findUnloadedFiles,
  findUnnamedFiles,
  findInvalidSkills,
  findOverwrittenFiles,
  findWiderModes
]

export function findFaults(draft: Draft, promises?: Promises): Note[] {
  if (draft.changes.length === 0) return []
  const proof = startProof(draft, promises)
  return clauses.flatMap((clause) => clause(proof))
}

/** Text also flows where it is dropped as a repeat, since the file with its twin must then be committed too. */
function findFlows(draft: Draft): Flow[] {
  const targets = [...draft.claims, ...draft.sourcesByFile].flatMap(([to]) =>
    draft.after.entry(to)?.type === 'file' ? [to] : []
  )
  const moved = targets.flatMap((to) =>
    traceSources(draft, to).map((from) => ({from, to, isQuote: /^(?:hooks|evals)$/.test(nameOf(folderOf(to)))}))
  )
  return [...moved, ...draft.repeats].filter(({from, to}) => from !== to)
}

/** `fix` is what the user can do if the proof fails. */
export function verify(draft: Draft, fix: string, promises?: Promises): Verified {
  refuseBlockedPaths(draft.before, draft.changes)
  const [first] = findFaults(draft, promises)
  if (first) {
    const place = first.line ? `${first.file}:${first.line}` : first.file
    throw new Refusal(
      place,
      `verification failed: ${first.message}`,
      `Nothing was written. ${fix}, and please report this as a bug.`
    )
  }
  const flows = draft.changes.length > 0 ? findFlows(draft) : []
  return {changes: orderWrites(draft.changes, flows), flows} as Verified
}

/** Runs that each started from what the earlier ones left, as one. */
export function joinVerified(runs: readonly Verified[]): Verified {
  const changes = new Map<string, Change>()
  for (const change of runs.flatMap((run) => run.changes))
    changes.set(change.path, {...change, before: (changes.get(change.path) ?? change).before})
  const flows = runs.flatMap((run) => run.flows)
  return {changes: orderWrites([...changes.values()], flows), flows} as Verified
}
