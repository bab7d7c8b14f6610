import {startDraft} from '../../src/edits/draft.js'
import {findFaults} from '../../src/verify/verify.js'
import {withChanges} from '../../src/workspace/snapshot.js'
import {snapshotOf} from '../migrate/memory.js'

/**
 * A draft that is made by hand, with claims that no honest operation would make. A line of `after` is said to be the
 * line of `before` with its text. `new <= old` says so of another line, and `+text` is an insert. `null` deletes a file.
 */
export function makeDraft({before, after, drops = {}, others = {}, base, mode = 0o644}) {
  const snapshot = snapshotOf(before)
  const lines = Object.entries(before).flatMap(([path, text]) =>
    text.split('\n').map((own, at) => ({text: own, origin: {path, line: at + 1}}))
  )
  const taken = new Set()
  const take = (wanted) => {
    const found = lines.filter(({text}) => text === wanted)
    const line = found.find((one) => !taken.has(one)) ?? found[0]
    taken.add(line)
    return line?.origin
  }
  const claim = (line) => {
    if (line.startsWith('+')) return {kind: 'insert', reason: 'index', text: line.slice(1)}
    const origin = line && take(line.split(' <= ').at(-1))
    return origin ? {kind: 'move', ...origin} : undefined
  }
  const claims = new Map(Object.entries(after).map(([path, text]) => [path, text?.split('\n').map(claim) ?? []]))
  const texts = Object.entries(after).map(([path, text]) => [path, text?.replace(/^\+| <= .*/gm, '')])
  const changes = [...texts, ...Object.entries(others)].map(([path, text]) => ({
    path,
    before: snapshot.entry(path),
    after: typeof text === 'string' ? {type: 'file', text, mode} : undefined
  }))
  return {
    ...startDraft(snapshot),
    after: withChanges(snapshot, changes),
    changes,
    claims,
    drops: Object.entries(drops).flatMap(([reason, some]) => some.map((text) => ({...take(text), reason}))),
    mergeInputs: base ? [{path: 'CLAUDE.md', text: base, mergeSide: 'base', isBase: true}] : []
  }
}

export const listFaults = (scene) => [
  ...new Set(findFaults(makeDraft(scene), scene.promises).map(({message}) => message))
]
