import {isLeadIn, mayBeCondition} from './cues.js'
import type {Fragment} from './fragments.js'
import {isPinned} from './passages.js'
import type {Section} from './sections.js'

/** In characters. */
const [longestOpening, longestCondition] = [200, 600]

const isProse = ({node}: Fragment): boolean => node.type === 'paragraph' || node.type === 'blockquote'

/**
 * The text of a section that may limit all that is below it, such as "Only for the legacy app". No wording is needed:
 * a short first paragraph counts, and so does the last one above the subsections.
 */
export function conditionsIn({passages, children}: Section): Fragment[] {
  const [first, last] = [passages[0], passages.at(-1)]
  return passages.flatMap((passage) => {
    const {fragments, frame} = passage
    if (isPinned(passage)) return []
    const size = (fragments.at(-1) as Fragment).end - (fragments[0] as Fragment).start
    const isWorded = size <= longestCondition && fragments.some(mayBeCondition)
    const isAtEdge = passage === first || (passage === last && children.length > 0)
    const isWhole = fragments.every(isProse) || (passages.length === 1 && children.length > 0 && isWorded)
    // A label or a lead-in speaks of the text right below it, and would dangle without that.
    const dangles = passage !== last && !/[.!?。！？)][*_\s]*$/.test((fragments.at(-1) as Fragment).text)
    if (isAtEdge && isWhole && (isWorded || (size <= longestOpening && !dangles)))
      return [...frame.filter((above) => isProse(above) && !isLeadIn(above)), ...fragments]
    // A lead-in comes without its list only if it names a limit and says no more.
    const lead = passage === first ? [...frame, ...fragments].find(isLeadIn) : undefined
    return lead && isProse(lead) && /^\W*(?:\w+ ){0,5}only\b/i.test(lead.text) && lead.text.length < 80 ? [lead] : []
  })
}
