import {groupBy} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import type {Reference} from '../document/references.js'
import type {Section} from '../document/sections.js'
import type {Note} from '../note.js'
import type {Excerpt, Move} from './resolved.js'

const headingsIn = (fragments: Fragment[]): Set<Section> =>
  new Set(fragments.flatMap(({section, block}) => (section && block === section.heading ? [section] : [])))

/**
 * Keeps one source's references in prose leading somewhere. A name whose heading is neither in its file nor always-on
 * is added to that excerpt's links. A reference by place cannot be linked, and gets a note.
 */
export function linkReferences(references: Reference[], root: Excerpt, moves: Move[]): Note[] {
  if (references.length === 0) return []
  const {source} = root
  const moved = moves.flatMap((move) =>
    [...move.excerpts, ...move.repeats]
      .filter((excerpt) => excerpt.source === source)
      .map((excerpt) => ({move, excerpt}))
  )
  const holders = groupBy(
    moved.flatMap(({move, excerpt}) => [...headingsIn(excerpt.fragments)].map((section) => ({section, move}))),
    ({section}) => section
  )
  const [alwaysOn, byFragment] = [headingsIn(root.fragments), groupBy(references, ({fragment}) => fragment)]
  const notes = new Map<Reference, Note>()
  for (const excerpt of [root, ...moved.map((one) => one.excerpt)]) {
    const here = headingsIn(excerpt.fragments)
    for (const reference of excerpt.fragments.flatMap((fragment) => byFragment.get(fragment) ?? [])) {
      const {by, targets, words, line} = reference
      const away = targets.find((target) => !here.has(target) && (by !== 'name' || !alwaysOn.has(target)))
      if (!away) continue
      const where = holders.get(away)?.[0]?.move.indexPath ?? source.path
      const finding =
        by === 'side'
          ? `may point to text that is now in another file, such as ${where}`
          : `points to text that is now in ${where}`
      if (by === 'name' && !holders.get(away)?.[0]?.move.repeats.length) excerpt.links.push(reference)
      else notes.set(reference, {...source.locate(line), message: `"${words}" ${finding}. Reword it.`})
    }
  }
  return [...notes.values()]
}
