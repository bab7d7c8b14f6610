import type {List} from 'mdast'
import type {Fragment} from '../src/document/fragments.js'
import type {Excerpt} from '../src/plan/resolved.js'
import type {Slice} from './page.js'
import {narrowTables} from './tables.js'

/** A slice, with the fragments that it was made from. */
export interface Run extends Slice {
  fragments: Fragment[]
}

/** An excerpt's text in as few slices as there can be. */
export function slicesOf({source: file, fragments, links}: Excerpt): Run[] {
  const runs: Run[] = []
  for (const fragment of fragments) {
    const {block, start, end} = fragment
    const above = runs.at(-1)
    const isSameBlock = above?.block === block
    if (isSameBlock && above.span && !file.document.text.slice(above.span.end, start).trim()) {
      above.span.end = end
      above.fragments.push(fragment)
    } else {
      const glue = isSameBlock ? ((block.node as List).spread ? '\n\n' : '\n') : undefined
      runs.push({file, block, span: {start, end}, glue, fragments: [fragment]})
    }
  }
  const slices = runs.map(({span, ...run}) => ({
    ...run,
    span: span?.start === run.block.start && span.end === run.block.end ? undefined : span,
    links: links.filter(({fragment}) => fragment.block === run.block && run.fragments.includes(fragment))
  }))
  return narrowTables(slices)
}
