import {lintMarker} from '../src/document/blocks.js'
import type {Package} from '../src/layout/sources.js'
import type {Remainder, ResolvedPlan} from '../src/plan/resolved.js'
import {fileAt, resolve, type Change} from '../src/workspace/snapshot.js'
import {addCanary} from './canary.js'
import {combineChanges, fileChange} from './change.js'
import {addIndex} from './index-block.js'
import {addRulesFirst} from './rules-first.js'
import type {Page} from './page.js'
import type {AnchorMap} from './relink.js'
import {renderPages} from './render.js'
import {remainingPieces} from './root.js'
import {pagesOf} from './skill.js'
import {removeImports} from './unimport.js'

function rootPage({bridged, layout}: Package, {plan, moves, isLinted}: ResolvedPlan, remainder: Remainder): Page {
  const {path} = remainder.source
  const unimported = new Set(moves.flatMap((move) => (move.destination === 'index' ? [move.path] : [])))
  let pieces = remainingPieces(remainder, new Set(moves.flatMap(({sections}) => sections)))
  pieces = addRulesFirst(pieces, remainder)
  pieces = addIndex(pieces, remainder, layout, isLinted)
  if (unimported.size > 0) pieces = removeImports(pieces, (file) => unimported.has(resolve(bridged, file) ?? ''))
  if (plan.options.canary && path === layout.roots[0]) pieces = addCanary(pieces, path)
  return {path, pieces}
}

/** Moves the text as planned. Files that receive it come first in the changes, then the bridge, then those that shrink. */
export function applyPlan(read: Package, resolved: ResolvedPlan): {changes: Change[]; anchors: AnchorMap} {
  const {snapshot, bridged, bridge} = read
  const {plan, moves, remainders} = resolved
  const exempt = (page: Page): Page =>
    resolved.isLinted && !fileAt(bridged, page.path)?.text.includes(lintMarker)
      ? {...page, pieces: [...page.pieces, {text: lintMarker}]}
      : page
  const made = moves
    .filter(({excerpts}) => excerpts.length > 0)
    .map((move) => ({move, pages: pagesOf(move, snapshot.cache).map(exempt)}))
  const roots = remainders.map((remainder) => rootPage(read, resolved, remainder))
  const {texts, anchors} = renderPages([...roots, ...made.flatMap(({pages}) => pages)])
  const added = made.flatMap(({move, pages}) => [
    ...move.scripts
      .flatMap(({files}) => files)
      .map(({path, text, mode}) => fileChange(bridged, path, text, {text: '', mode})),
    ...pages.map(({path}) => fileChange(bridged, path, texts.get(path) ?? '', fileAt(bridged, path)))
  ])
  const shrunk = remainders
    .map(({source}) => source)
    .filter(({path, document}) => document.blocks.length + moves.length > 0 && texts.get(path) !== document.text)
    .map((source) => fileChange(bridged, source.path, texts.get(source.path) ?? '', source))
  const {bridge: style = 'none', agents = []} = plan.options
  // A file that has nothing to move is left as it is, and so gets no bridge unless one was asked for.
  const isBridged =
    added.length + shrunk.length + read.upkeep.changes.length > 0 ||
    style !== 'none' ||
    agents.some((id) => id !== 'claude')
  return {changes: combineChanges(snapshot, [...added, ...(isBridged ? bridge.changes : []), ...shrunk]), anchors}
}
