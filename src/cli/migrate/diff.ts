import {groupBy} from '../../collections.js'
import {nameOf, packageOf} from '../../workspace/paths.js'
import type {Change} from '../../workspace/snapshot.js'
import {clean, color} from '../terminal.js'
import {hunksBetween} from './hunks.js'

const textOf = (entry: Change['before']): string => (entry?.type === 'file' ? entry.text : '')

function painted(line: string): string {
  const paint = {'+': color.green, '-': color.red, '@': color.cyan}[line.charAt(0)] ?? color.dim
  return paint(clean(line))
}

/** A diff for reading. A new AGENTS.md is shown against the CLAUDE.md that it comes from, so that only the moves show. */
export function drawDiff(changes: readonly Change[]): string[] {
  const claudeFiles = groupBy(
    changes.filter(({path, before}) => before?.type === 'file' && /^claude\.md$/i.test(nameOf(path))),
    ({path}) => packageOf(path)
  )
  const isNewRoot = ({path, before, after}: Change): boolean =>
    !before && after?.type === 'file' && nameOf(path) === 'AGENTS.md'
  const origins = new Map(
    changes.filter(isNewRoot).map((change) => [change, claudeFiles.get(packageOf(change.path))?.[0]])
  )
  const emptied = new Set(origins.values())
  return changes.flatMap((change) => {
    const {path, before, after} = change
    const origin = origins.get(change)
    const title = (remark: string): string => `${color.bold(clean(path))} ${color.dim(`(${clean(remark)})`)}`
    if (after?.type === 'link') return [title(`link to ${after.target}`), '']
    const isWhole = emptied.has(change) || !(before ?? origin)
    const hunks = hunksBetween(isWhole ? '' : textOf((origin ?? change).before), textOf(after))
    const remark = origin
      ? `new, compared with ${origin.path}`
      : emptied.has(change)
        ? 'all that it now holds'
        : before
          ? after
            ? 'changed'
            : 'deleted'
          : 'new'
    return [title(remark), ...hunks.slice(isWhole ? 1 : 0).map(painted), '']
  })
}
