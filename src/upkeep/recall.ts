// A skill does not say where among the root's text its own stood, but git remembers.
import {groupBy} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {makeTextKey} from '../document/gist.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {isCopy} from '../layout/files.js'
import {onDisk, type Snapshot} from '../workspace/snapshot.js'

/** For a fragment of a root or a skill, finds the same one in the root before the move, if there is exactly one. */
export type Recall = (file: ParsedFile, fragment: Fragment) => Fragment | undefined

const makeKey = ({path}: ParsedFile, fragment: Fragment): string =>
  [...(fragment.section?.path ?? []), makeTextKey(fragment, path)].join('\n')

/** Takes out what a move changes within a line: where its links lead, and the escapes of a skill. */
const dropRewrites = (text: string): string => text.replace(/(?<=\])\([^()]*\)|\\(?=[$!])/g, '')

/** Reads the latest version of one of these files that still had the skill's text. */
export function recallRoot(snapshot: Snapshot, paths: string[], skill: ParsedFile): Recall | undefined {
  const {history} = onDisk(snapshot)
  const moved = dropRewrites(readFrontMatter(skill.text).body.replace(/^#.*/gm, ''))
  for (const path of paths) {
    for (const commit of history?.commitsOf(path) ?? []) {
      const entry = history?.entryAt(commit, path)
      if (entry?.type !== 'file' || !isCopy(dropRewrites(entry.text), moved)) continue
      const earlier = parseFile(snapshot, {...entry, path})
      const byKey = groupBy(earlier.document.fragments, (fragment) => makeKey(earlier, fragment))
      return (file, fragment) => {
        const [only, second] = byKey.get(makeKey(file, fragment)) ?? []
        return second ? undefined : only
      }
    }
  }
  return undefined
}
