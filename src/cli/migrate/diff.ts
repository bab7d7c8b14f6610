// Shows changes as a diff for people to read, or as a patch for `git apply`.
import {formatPatch as formatStructuredPatch, structuredPatch, type StructuredPatchHunk} from 'diff'
import {nameOf, findPackageFolder} from '../../workspace/paths.js'
import type {Change, Entry} from '../../workspace/snapshot.js'
import {clean, color} from '../terminal.js'

/** The search for the shortest diff is quadratic in the changed lines, so past this many the whole text is replaced. */
const mostEdits = 1500

function findHunks(before: string, after: string): StructuredPatchHunk[] {
  const compare = (from: string, to: string, maxEditLength: number): StructuredPatchHunk[] | undefined =>
    structuredPatch('', '', from, to, '', '', {context: 3, maxEditLength})?.hunks
  const shortest = before && after ? compare(before, after, mostEdits) : undefined
  if (shortest || before === after) return shortest ?? []
  const splitDiffLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []
  const [removed, added] = [splitDiffLines(before), splitDiffLines(after)]
  const mark = (sign: string, line: string): string[] =>
    line.endsWith('\n') ? [sign + line.slice(0, -1)] : [sign + line, '\\ No newline at end of file']
  const lines = [...removed.flatMap((line) => mark('-', line)), ...added.flatMap((line) => mark('+', line))]
  return [{oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines}]
}

const readContent = (entry: Entry | undefined): string => (entry?.type === 'link' ? entry.target : (entry?.text ?? ''))
const findGitMode = (entry: Entry): string =>
  entry.type === 'link' ? '120000' : entry.mode & 0o100 ? '100755' : '100644'

function formatFilePatch({path, before, after}: Change): string {
  // Git wants a file that becomes a link, or the reverse, to be deleted and made anew.
  if (before && after && before.type !== after.type)
    return formatFilePatch({path, before}) + formatFilePatch({path, after})
  return formatStructuredPatch({
    isGit: true,
    isCreate: !before,
    isDelete: !after,
    oldFileName: before ? `a/${path}` : '/dev/null',
    newFileName: after ? `b/${path}` : '/dev/null',
    oldHeader: undefined,
    newHeader: undefined,
    oldMode: before && !after ? findGitMode(before) : undefined,
    newMode: after && !before ? findGitMode(after) : undefined,
    hunks: findHunks(readContent(before), readContent(after))
  })
}

export function formatPatch(changes: readonly Change[]): string {
  return changes.map(formatFilePatch).join('')
}

function drawFile(path: string, remark: string, before: string, after: string): string[] {
  const paint = (line: string): string =>
    (({'+': color.green, '-': color.red})[line.charAt(0)] ?? color.dim)(clean(line))
  const hunks = findHunks(before, after).flatMap(({oldStart, oldLines, newStart, newLines, lines}) => [
    ...(before ? [color.cyan(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`)] : []),
    ...lines.map(paint)
  ])
  return [`${color.bold(clean(path))} ${color.dim(`(${clean(remark)})`)}`, ...hunks, '']
}

/** A new AGENTS.md is compared with the CLAUDE.md that it comes from, so that only the moves show. */
export function drawDiff(changes: readonly Change[]): string[] {
  const byPackage = (isWanted: (change: Change) => boolean): Map<string, Change> =>
    new Map(changes.filter(isWanted).map((change) => [findPackageFolder(change.path), change]))
  const oldRoots = byPackage(({path, before}) => before?.type === 'file' && /^claude\.md$/i.test(nameOf(path)))
  const newRoots = byPackage(
    ({path, before, after}) => !before && after?.type === 'file' && nameOf(path) === 'AGENTS.md'
  )
  return changes.flatMap((change) => {
    const {path, before, after} = change
    const [oldRoot, newRoot, text] = [
      oldRoots.get(findPackageFolder(path)),
      newRoots.get(findPackageFolder(path)),
      readContent(after)
    ]
    if (after?.type === 'link') return drawFile(path, `link to ${after.target}`, '', '')
    if (oldRoot && change === newRoot)
      return drawFile(path, `new, compared with ${oldRoot.path}`, readContent(oldRoot.before), text)
    if (newRoot && change === oldRoot) return drawFile(path, 'all that it now holds', '', text)
    return drawFile(path, !before ? 'new' : after ? 'changed' : 'deleted', readContent(before), text)
  })
}
