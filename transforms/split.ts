import {countTokens} from '../src/tokens/count.js'
import type {Section} from '../src/document/sections.js'
import type {Source, Survey} from '../src/layout/sources.js'
import type {Lift} from '../src/plan/lifts.js'
import type {Move} from '../src/plan/moves.js'
import type {PlanOptions} from '../src/plan/plan.js'
import {skillLimits} from '../src/runtimes/skill-spec.js'
import {resolve, type Change} from '../src/workspace/snapshot.js'
import {addCanary} from './canary.js'
import {fileChange} from './change.js'
import {addKeepMarkers} from './keep-markers.js'
import {outlineOf} from './outline.js'
import {slicesOf, type Page} from './page.js'
import {placeBlocks, type Placement} from './place.js'
import type {AnchorMap} from './relink.js'
import {renderPages} from './render.js'
import {addRulesAndIndex} from './root.js'
import {emitRule, emitSkill} from './skill.js'
import {removeImports} from './unimport.js'

/** A plan with every choice made. */
export interface Order {
  moves: Move[]
  lifts: Lift[]
  /** Sections that get a keep marker. */
  kept: Section[]
  options: PlanOptions
}

/** The share of a SKILL.md's limits that its text may take at first. Links, pointers and definitions add to it. */
const firstRoom = 0.94

function rootPage(
  {bridged, layout}: Survey,
  {moves, lifts, kept, options}: Order,
  source: Source,
  {staying}: Placement
): Page {
  const isOwn = (move: Move): boolean => move.source.home === source.path
  const unimported = new Set(moves.flatMap(({destination, path}) => (destination === 'index' ? [path] : [])))
  let pieces = addKeepMarkers(slicesOf(source, staying), kept)
  pieces = addRulesAndIndex(
    pieces,
    source,
    moves.filter(isOwn),
    lifts.filter(({move}) => isOwn(move)),
    layout.folder
  )
  if (unimported.size > 0) pieces = removeImports(pieces, (path) => unimported.has(resolve(bridged, path) ?? ''))
  if (options.canary && source.path === layout.roots[0]) pieces = addCanary(pieces, source.path)
  return {path: source.path, pieces}
}

function isTooLong(text: string): boolean {
  return (
    text.split('\n').length >= skillLimits.lines ||
    (text.length >= skillLimits.tokens / 4 && countTokens(text) >= skillLimits.tokens)
  )
}

/** Moves the text. Files that receive it come first in the changes, then the roots, then the files that only shrink. */
export function split(survey: Survey, order: Order): {changes: Change[]; anchors: AnchorMap} {
  const {bridged, layout} = survey
  const sources = survey.sources.filter(({shared}) => !shared)
  const moves = order.moves.filter(({destination}) => destination !== 'index')
  const moveOf = new Map(moves.flatMap((move) => move.parts.map(({section}) => [section, move] as const)))
  const placements = new Map(sources.map((source) => [source, placeBlocks(source, moveOf)]))
  const roots = [...placements].map(([source, placement]) => rootPage(survey, order, source, placement))
  const rooms = new Map(moves.map((move) => [move, firstRoom]))
  for (;;) {
    const emitted = [...rooms].map(([move, room]) => {
      const outline = outlineOf(move, placements)
      return {
        move,
        ...(move.destination === 'rule'
          ? emitRule(move, outline)
          : emitSkill(move, outline, layout.folder, order.options.scripts !== false, room))
      }
    })
    const {texts, anchors} = renderPages([...roots, ...emitted.flatMap(({pages}) => pages)])
    const tight = [...rooms].filter(
      ([move, room]) => move.destination === 'skill' && room > 0.01 && isTooLong(texts.get(move.path) ?? '')
    )
    for (const [move, room] of tight) rooms.set(move, room * 0.7)
    if (tight.length > 0) continue
    const made = emitted.flatMap(({pages, scripts}) => [
      ...scripts.map(({path, text, mode}) => fileChange(bridged, path, text, {text: '', mode})),
      ...pages.map(({path}) => fileChange(bridged, path, texts.get(path) ?? ''))
    ])
    const shrunk = sources.filter(
      ({path, document}) => document.blocks.length + moves.length > 0 && texts.get(path) !== document.text
    )
    return {
      changes: [
        ...made,
        ...shrunk.map((source) => fileChange(bridged, source.path, texts.get(source.path) ?? '', source))
      ],
      anchors
    }
  }
}
