import {diffArrays} from 'diff'
import {isMarker} from '../document/blocks.js'
import type {Fragment} from '../document/fragments.js'
import {gistOf} from '../document/gist.js'
import {familyOf} from '../document/sections.js'
import {wordsOf} from '../document/titles.js'
import type {ParsedFile} from '../layout/sources.js'

function likeness(a: Fragment, b: Fragment): number {
  const [own, others] = [new Set(wordsOf(a.text)), new Set(wordsOf(b.text))]
  return a.node.type === b.node.type
    ? (2 * [...own].filter((word) => others.has(word)).length) / (own.size + others.size)
    : 0
}

/** For each fragment of a file that its earlier version had too, as it is or in other words, that earlier one. */
export function earlierFragments(base: ParsedFile, file: ParsedFile): Map<Fragment, Fragment> {
  const gistsOf = ({path, document}: ParsedFile): string[] =>
    document.fragments.map((fragment) => gistOf(fragment, path))
  const [was, is] = [[...base.document.fragments], [...file.document.fragments]]
  const earlier = new Map<Fragment, Fragment>()
  let removed: Fragment[] = []
  for (const {added, removed: isRemoved, count} of diffArrays(gistsOf(base), gistsOf(file))) {
    const own = isRemoved ? [] : is.splice(0, count)
    const isSwap = own.length === 1 && removed.length === 1 && own[0]?.node.type === removed[0]?.node.type
    for (const fragment of own) {
      const at = isSwap ? 0 : removed.findIndex((other) => likeness(fragment, other) > 0.5)
      const twin = added ? removed.splice(0, at + 1).at(-1) : was.shift()
      if (twin) earlier.set(fragment, twin)
    }
    removed = isRemoved ? was.splice(0, count) : []
  }
  // A new heading over new text is a new section, although it stands where another did.
  const known = new Set(
    [...earlier.keys()].flatMap(({section, block}) => (block === section?.heading || isMarker(block) ? [] : [section]))
  )
  for (const [fragment, twin] of earlier) {
    const {section, block, text} = fragment
    if (block === section?.heading && text !== twin.text && !familyOf(section).some((member) => known.has(member))) {
      for (const own of earlier.keys()) if (own.section === section) earlier.delete(own)
    }
  }
  return earlier
}
