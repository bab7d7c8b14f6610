import {groupBy} from '../src/collections.js'
import type {Fragment} from '../src/document/fragments.js'
import type {Edit} from './page.js'
import type {Run} from './slices.js'

function asBullet({text, start}: Fragment): Edit[] {
  const [marker = '', indent = ''] = /^( *)\d+[.)] {1,4}(?=\S)/.exec(text) ?? []
  if (!marker) return []
  const excess = marker.length - indent.length - 2
  const lines = [...text.matchAll(/\n([ \t]+)/g)]
  // A tab cannot be shortened, so the bullet takes the number's width.
  const isPadded = lines.some(([, space = '']) => space.includes('\t'))
  if (isPadded) return excess < 4 ? [{start, end: start + marker.length, text: `${indent}-`.padEnd(marker.length)}] : []
  const dedents = lines.map(({1: space = '', index}) => ({
    start: start + index + 1,
    end: start + index + 1 + Math.min(excess, space.length),
    text: ''
  }))
  return [{start, end: start + marker.length, text: `${indent}- `}, ...dedents]
}

/** Steps that stay without the ones before them become bullets, since "2., 5." would read as a broken list. */
export function bulletLoneSteps(runs: Run[]): Run[] {
  const byBlock = groupBy(runs, ({block}) => block)
  return runs.map((run) => {
    const {block, span, fragments} = run
    const isStart = byBlock.get(block)?.length === 1 && span?.start === block.start && fragments.length > 1
    return span && block.node.type === 'list' && block.node.ordered && !isStart
      ? {...run, edits: fragments.flatMap(asBullet)}
      : run
  })
}
