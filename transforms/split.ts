import {lintMarker} from '../src/document/blocks.js'
import {makeFileChange} from '../src/edits/change.js'
import {addEdits, addFiles, type Draft} from '../src/edits/draft.js'
import {drop, insert, type Page, type Slice} from '../src/edits/edits.js'
import {findMarkdownlintConfig} from '../src/layout/signs.js'
import type {Package} from '../src/layout/sources.js'
import type {Move, ResolvedPlan} from '../src/plan/resolved.js'
import {requestsFile, writeRequests} from '../src/runtimes/requests.js'
import {folderOf} from '../src/workspace/paths.js'
import {kindOf} from '../src/workspace/snapshot.js'
import {makeRootPage} from './root.js'
import {makeSkillPages} from './skill.js'

/** A skill's scripts and its test requests. Requests that a skill has already stay as they are. */
function addSkillFiles(draft: Draft, {path, scripts, requests, destination}: Move): Draft {
  const requestsPath = `${folderOf(path)}/${requestsFile}`
  const hasRequests = destination === 'skill' && requests.length > 0 && !kindOf(draft.after, requestsPath)
  const files = [
    ...scripts.flatMap((script) => script.files),
    ...(hasRequests ? [{path: requestsPath, text: writeRequests(requests), mode: 0o644}] : [])
  ]
  return addFiles(
    draft,
    files.map(({path: file, text, mode}) => makeFileChange(draft.after, file, text, {text: '', mode})),
    [path]
  )
}

/** Moves the text as planned, on top of the bridge. */
export function splitSources(read: Package, resolved: ResolvedPlan): Draft {
  const {plan, moves, remainders} = resolved
  const tidyings = plan.options.tidy ? resolved.tidyings.filter(({obstacle}) => !obstacle) : []
  const tidied = new Map(tidyings.flatMap(({changes}) => [...changes]))
  const tidy = (slice: Slice): Slice[] => {
    const rewrite = tidied.get(slice.fragment)
    return rewrite ? [{...slice, rewrites: [rewrite], countsAs: 'tidy'}] : tidied.has(slice.fragment) ? [] : [slice]
  }
  const isLinted = findMarkdownlintConfig(read.afterUpkeep, read.layout.folder) !== undefined
  const exempt = (page: Page): Page =>
    isLinted && !kindOf(read.afterBridge, page.path)
      ? {...page, pieces: [...page.pieces, insert('marker', lintMarker)]}
      : page
  const skills = moves
    .filter(({destination}) => destination !== 'index')
    .flatMap((move) => makeSkillPages(read, move, tidy).map(exempt))
  const roots = remainders.map((remainder) => makeRootPage(read, resolved, remainder, tidy))
  const programs = moves.flatMap(({scripts, excerpts}) => {
    const replaced = new Set(scripts.filter(({replacesFragment}) => replacesFragment).map(({fragment}) => fragment))
    return excerpts.flatMap(({source, fragments}) =>
      drop(
        'script',
        source,
        fragments.filter((one) => replaced.has(one))
      )
    )
  })
  const drops = [
    ...roots.flatMap((root) => root.drops),
    ...programs,
    ...tidyings.flatMap(({source, changes}) => drop('tidy', source, [...changes.keys()]))
  ]
  const split = addEdits(read.bridge.draft, {
    pages: [...skills, ...roots.map(({page}) => page).filter(({pieces}) => pieces.length > 0 || moves.length > 0)],
    drops
  })
  return moves.reduce(addSkillFiles, split)
}
