import type {Note} from '../note.js'
import {withImports} from '../runtimes/imports.js'
import {nameOf} from '../workspace/paths.js'
import {fileAt, kindOf, type Snapshot} from '../workspace/snapshot.js'
import {findMovedGuardrails} from './guardrails-stay.js'
import {leavesOf} from './leaves.js'
import {byKey, findLosses, placesIn} from './nothing-lost.js'
import {indexedFiles, readingOf} from './reach.js'
import {findSkillFaults} from './skills-found.js'

export interface Claim {
  folder: string
  /** The files that clients load by name. Those that do not exist beforehand count only if one that does leads to them. */
  entries: string[]
  /** The paths at which the two snapshots differ, hooks and settings aside. */
  changed: string[]
  waivers: readonly string[]
}

/** A link checked out as a file holds a path, not text. */
function isText(text: string): boolean {
  return !/^\S+\.md$/i.test(text.trim())
}

/** Checks promises 1 to 3 from the project before and after. It knows nothing of how the changes were made. */
export function verify(before: Snapshot, after: Snapshot, {folder, entries, changed, waivers}: Claim): Note[] {
  const rewritten = new Set(changed)
  const starts = entries.filter((path) => kindOf(before, path))
  const [wasLoaded, isLoaded] = [withImports(before, starts), withImports(after, starts)]
  const loadedPaths = new Set(isLoaded.map(({path}) => path))
  const readable = isLoaded.filter(({fault}) => !fault).map(({path}) => leavesOf(after, path, rewritten))
  const alwaysOn = readable.flat()
  const indexed = indexedFiles(after, folder, alwaysOn)
  const skills = [...indexed].filter((path) => rewritten.has(path)).map((path) => readingOf(after, path, rewritten))
  const places = placesIn([...readable, ...skills])

  const read = wasLoaded
    .filter(({path, text}) => (rewritten.has(path) || starts.includes(path)) && isText(text))
    .map((file) => ({...file, leaves: leavesOf(before, file.path, rewritten)}))
  const everywhere = byKey(read.flatMap(({leaves}) => leaves))
  const sources = read.filter(({path}) => rewritten.has(path))
  const unloaded = wasLoaded.filter(({path}) => !loadedPaths.has(path) && !rewritten.has(path))
  const isSkill = (path: string): boolean =>
    nameOf(path) === 'SKILL.md' && !loadedPaths.has(path) && after.entry(path)?.type === 'file'
  return [
    ...sources.flatMap(({path, leaves}) => findLosses(path, leaves, places, everywhere)),
    ...unloaded
      .filter(({path}) => !indexed.has(path))
      .map(({path}) => ({file: path, message: 'this imported file would no longer load'})),
    ...[...sources, ...unloaded].flatMap(({path, text}) => findMovedGuardrails(path, text, alwaysOn, waivers)),
    ...changed.filter(isSkill).flatMap((path) => {
      const faults = kindOf(before, path)
        ? ['it would overwrite a skill']
        : findSkillFaults(path, fileAt(after, path)?.text ?? '', indexed.has(path))
      return faults.map((message) => ({file: path, message}))
    })
  ]
}
