// A skill does not say where among the root's text its own stood, or how it was spelled there. An earlier root does.
import {diffArrays} from 'diff'
import {isDefinition, isSeparator, type Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {makeTextKey} from '../document/gist.js'
import {findLocalLinks} from '../document/links.js'
import {isSlice, type Piece, type Slice} from '../edits/edits.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {isCopy} from '../layout/files.js'
import {folderOf, join} from '../workspace/paths.js'
import {onDisk, type Snapshot} from '../workspace/snapshot.js'

export interface Recall {
  /** The root before the move. */
  earlier: ParsedFile
  /** For each fragment of the root or the skill that nobody has edited, the same one there. */
  before: ReadonlyMap<Fragment, Fragment>
}

/** A definition means the same under any heading, and a move puts it last. */
const listHeadings = (fragment: Fragment): string[] => (isDefinition(fragment) ? [] : (fragment.section?.path ?? []))

/** Pairs as many fragments as can be paired in their order, by their words and the headings above them. */
export function pairFragments(
  file: ParsedFile,
  own: Fragment[],
  other: ParsedFile,
  theirs: Fragment[]
): Map<Fragment, Fragment> {
  // From the end, so that a heading which stands there twice is known by the text below it.
  const readKeys = ({path}: ParsedFile, fragments: Fragment[]): {fragment: Fragment; key: string}[] =>
    fragments
      .filter((fragment) => !isSeparator(fragment))
      .map((fragment) => ({fragment, key: [...listHeadings(fragment), makeTextKey(fragment, path)].join('\n')}))
      .reverse()
  const left = readKeys(file, own)
  const wanted = new Set(left.map(({key}) => key))
  const right = readKeys(other, theirs).filter(({key}) => wanted.has(key))
  const pairs = new Map<Fragment, Fragment>()
  let at = 0
  for (const {added, removed, value} of diffArrays(left, right, {comparator: (a, b) => a.key === b.key}))
    for (const {fragment} of added ? [] : value) {
      if (!removed) pairs.set(left[at]?.fragment as Fragment, fragment)
      at++
    }
  return pairs
}

/** Takes out what a move changes within a line: where its links lead, the escapes of a skill, and a table's padding. */
const dropRewrites = (text: string): string =>
  text.replace(/(?<=\])\([^()]*\)|(?<=\]: |href=|src=)\S+|\\(?=[$!])| +(?=\|)/g, '')

const listProse = ({document}: ParsedFile): Fragment[] => document.fragments.filter((one) => !isDefinition(one))
const listDefinitions = ({document}: ParsedFile): Fragment[] => document.fragments.filter(isDefinition)

/** Reads the latest version of one of these files that still had the skill's text. */
export function recallRoot(
  snapshot: Snapshot,
  paths: string[],
  root: ParsedFile,
  skill: ParsedFile
): Recall | undefined {
  const moved = dropRewrites(readFrontMatter(skill.text).body.replace(/^#.*/gm, ''))
  for (const path of paths) {
    for (const text of onDisk(snapshot).listEarlierTexts?.(path) ?? []) {
      if (!isCopy(dropRewrites(text), moved)) continue
      const earlier = parseFile(snapshot, {...root, path, text})
      const pairs = [root, skill].flatMap((file) =>
        [listProse, listDefinitions].flatMap((list) => [...pairFragments(file, list(file), earlier, list(earlier))])
      )
      return {earlier, before: new Map(pairs)}
    }
  }
  return undefined
}

/** Gives a slice of the skill the links and the escapes that its author wrote, where they mean the same in the root. */
function respellSlice(slice: Slice, was: Fragment, {earlier}: Recall, root: string): Slice {
  const {file, fragment} = slice
  const written = findLocalLinks(was.node, earlier.document.text)
  const links = findLocalLinks(fragment.node, file.document.text).flatMap((link, at) => {
    const text = written[at]?.target ?? ''
    return join(folderOf(root), text) === join(folderOf(file.path), link.target) ? [{...link, text}] : []
  })
  return {
    ...slice,
    rewrites: [...(slice.rewrites ?? []), ...links],
    isVerbatim: slice.isVerbatim || /\\[$!]/.test(was.text)
  }
}

/** Spells the skill's text as it was, and puts the author's blank lines and separators where it meets the root's. */
export function respellAsBefore(pieces: Piece[], skill: ParsedFile, recall: Recall, root: string): Piece[] {
  const {text, fragments} = recall.earlier.document
  const content = fragments.filter((fragment) => !isSeparator(fragment))
  const previous = new Map(content.map((fragment, at) => [fragment, content[at - 1]]))
  const result: Piece[] = []
  for (const piece of pieces) {
    const was = isSlice(piece) ? recall.before.get(piece.fragment) : undefined
    if (!was || !isSlice(piece)) {
      result.push(piece)
      continue
    }
    const slice = piece.file === skill ? respellSlice(piece, was, recall, root) : piece
    const at = result.findLastIndex((one) => !isSlice(one) || !isSeparator(one.fragment))
    const [above, wasAbove] = [result[at], previous.get(was)]
    const other = above && isSlice(above) && above.file !== piece.file ? above.fragment : undefined
    const met = other && recall.before.get(other)
    const fits = met === wasAbove || met?.block === was.block || was.block === was.section?.blocks[0]
    if (other && wasAbove && fits)
      result.splice(at + 1, Infinity, {...slice, gapAbove: text.slice(wasAbove.end, was.start)})
    else result.push(slice)
  }
  return result
}
