import type {Change, Entry} from '../../workspace/snapshot.js'
import {hunksBetween} from './hunks.js'

const contentOf = (entry: Entry | undefined): string => (entry?.type === 'link' ? entry.target : (entry?.text ?? ''))
const modeOf = (entry: Entry): string => (entry.type === 'link' ? '120000' : entry.mode & 0o100 ? '100755' : '100644')

/** As git quotes a name that has anything unusual in it. */
function quoted(path: string): string {
  const escaped = [...Buffer.from(path)]
    .map((byte) =>
      byte < 32 || byte > 126 || byte === 34 || byte === 92
        ? `\\${byte.toString(8).padStart(3, '0')}`
        : String.fromCharCode(byte)
    )
    .join('')
  return escaped === path && !path.includes(' ') ? path : `"${escaped}"`
}

function fileDiff(path: string, before: Entry | undefined, after: Entry | undefined): string[] {
  const [from, to] = [quoted(`a/${path}`), quoted(`b/${path}`)]
  const modes =
    !before && after
      ? [`new file mode ${modeOf(after)}`]
      : before && !after
        ? [`deleted file mode ${modeOf(before)}`]
        : []
  const hunks = hunksBetween(contentOf(before), contentOf(after))
  const names = hunks.length > 0 ? [`--- ${before ? from : '/dev/null'}`, `+++ ${after ? to : '/dev/null'}`] : []
  return [`diff --git ${from} ${to}`, ...modes, ...names, ...hunks]
}

/** A patch for `git apply`. A file that becomes a link, or the reverse, is deleted and made anew. */
export function formatPatch(changes: readonly Change[]): string {
  const lines = changes.flatMap(({path, before, after}) =>
    before && after && (before.type === 'link' || after.type === 'link')
      ? [...fileDiff(path, before, undefined), ...fileDiff(path, undefined, after)]
      : fileDiff(path, before, after)
  )
  return lines.map((line) => `${line}\n`).join('')
}
