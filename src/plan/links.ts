import {groupBy} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import type {Reference} from '../document/references.js'
import type {Section} from '../document/sections.js'
import type {Note} from '../note.js'
import type {Excerpt, Move} from './resolved.js'

export function listHeadedSections(fragments: Fragment[]): Set<Section> {
  return new Set(fragments.flatMap(({section, block}) => (section && block === section.heading ? [section] : [])))
}

/**
 * Keeps one source's references in prose leading somewhere. A name whose heading is neither in its file nor always-on
 * is added to that excerpt's links. A reference by place cannot be linked, and gets a note.
 */
export function linkReferences(root: Excerpt, moves: Move[]): Note[] {
  const {source} = root
  if (source.references.length === 0) return []
  const excerpts = moves.flatMap((move) => move.excerpts.filter((excerpt) => excerpt.source === source))
  const [alwaysOn, byFragment] = [
    listHeadedSections(root.fragments),
    groupBy(source.references, ({fragment}) => fragment)
  ]
  const notes = new Map<Reference, Note>()
  for (const excerpt of [root, ...excerpts]) {
    const here = listHeadedSections(excerpt.fragments)
    for (const reference of excerpt.fragments.flatMap((fragment) => byFragment.get(fragment) ?? [])) {
      const {by, targets, words, line} = reference
      const away = targets.find((target) => !here.has(target) && !alwaysOn.has(target))
      const where = away && moves.find(({sections}) => sections.includes(away))?.indexPath
      if (away && by === 'name') excerpt.links.push(reference)
      else if (where)
        notes.set(reference, {
          ...source.locate(line),
          message: `"${words}" may point to text that is now in ${where}. Reword it.`
        })
    }
  }
  return [...notes.values()]
}
