// A skill does not say where among the root's text its own stood, or how it was spelled there. An earlier root does.
import {diffArrays} from 'diff'
import {normalize} from '../document/endings.js'
import {isDefinition, isSeparator, isTableHeader, type Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {makeTextKey} from '../document/gist.js'
import {findLocalLinks} from '../document/links.js'
import {listDefinitions} from '../edits/definitions.js'
import {isSlice, type Piece, type Slice} from '../edits/edits.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {folderOf, join} from '../workspace/paths.js'
import {onDisk, type Snapshot} from '../workspace/snapshot.js'

export interface Recall {
  /** The root before the move. */
  earlier: ParsedFile
  /** For each fragment of the root or the skill that nobody has edited, the same one there. */
  before: ReadonlyMap<Fragment, Fragment>
}

function makePlaceKey({document, path}: ParsedFile, fragment: Fragment): string {
  // A definition means the same under any heading, and a move puts it last.
  const headings = isDefinition(fragment) ? [] : (fragment.section?.path ?? [])
  // One section may have the same fence or table header twice, which only the text above tells apart.
  const passage =
    fragment.node.type === 'code' || isTableHeader(fragment) ? document.passageByFragment.get(fragment) : undefined
  const lead = passage?.fragments[passage.fragments.indexOf(fragment) - 1]
  return [...headings, lead && makeTextKey(lead, path), makeTextKey(fragment, path)].join('\n')
}

/** Pairs as many fragments as can be paired in their order, by their words and the headings above them. */
export function pairFragments(
  file: ParsedFile,
  own: Fragment[],
  other: ParsedFile,
  theirs: Fragment[]
): Map<Fragment, Fragment> {
  // From the end, so that a heading which stands there twice is known by the text below it.
  const readKeys = (from: ParsedFile, fragments: Fragment[]): {fragment: Fragment; key: string}[] =>
    fragments
      .filter((fragment) => !isSeparator(fragment))
      .map((fragment) => ({fragment, key: makePlaceKey(from, fragment)}))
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
  text.replace(/(?<=\]\(|\]: |href=|src=)(?:<[^<>\n]*>|\S+)|\\(?=[$!])| +(?=\|)/g, '')

const listProse = ({document}: ParsedFile): Fragment[] => document.fragments.filter((one) => !isDefinition(one))

/** Finds the latest version of one of these files that has the most of the skill's lines, and more than half of them. */
function findEarlierRoot(
  snapshot: Snapshot,
  paths: string[],
  skill: ParsedFile
): {path: string; text: string} | undefined {
  const listLines = (text: string): string[] => dropRewrites(normalize(text)).match(/^(?!#|<!--).*\p{L}.*/gmu) ?? []
  const moved = listLines(readFrontMatter(skill.text).body)
  let [best, most]: [{path: string; text: string} | undefined, number] = [undefined, moved.length / 2]
  for (const path of paths) {
    for (const text of onDisk(snapshot).listEarlierTexts?.(path) ?? []) {
      const lines = new Set(listLines(text))
      const count = moved.filter((line) => lines.has(line)).length
      if (count > most) [best, most] = [{path, text}, count]
      if (most === moved.length) return best
    }
  }
  return best
}

export function recallRoot(
  snapshot: Snapshot,
  paths: string[],
  root: ParsedFile,
  skill: ParsedFile
): Recall | undefined {
  const found = findEarlierRoot(snapshot, paths, skill)
  if (!found) return undefined
  const earlier = parseFile(snapshot, {...root, ...found})
  const pairs = [root, skill].flatMap((file) =>
    [listProse, listDefinitions].flatMap((list) => [...pairFragments(file, list(file), earlier, list(earlier))])
  )
  return {earlier, before: new Map(pairs)}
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

const readSliced = (piece: Piece | undefined, file: ParsedFile): Fragment | undefined =>
  piece && isSlice(piece) && piece.file === file ? piece.fragment : undefined

const findNeighbour = ({document: {fragments}}: ParsedFile, fragment: Fragment, step: number): Fragment | undefined =>
  fragments[fragments.indexOf(fragment) + step]

/** A separator that a move put between two of the skill's sections goes when they part. */
function dropAddedSeparators(pieces: Piece[], skill: ParsedFile, {earlier, before}: Recall): Piece[] {
  return pieces.filter((_, at) => {
    const [above, own, below] = [at - 1, at, at + 1].map((nth) => readSliced(pieces[nth], skill))
    const was = above && own && isSeparator(own) && !below ? before.get(above) : undefined
    return !was || isSeparator(findNeighbour(earlier, was, 1) ?? was)
  })
}

/** Spells the skill's text as it was, and puts the author's blank lines and separators where it meets the root's. */
export function respellAsBefore(pieces: Piece[], skill: ParsedFile, recall: Recall, root: string): Piece[] {
  const {text, fragments} = recall.earlier.document
  const content = fragments.filter((fragment) => !isSeparator(fragment))
  const previous = new Map(content.map((fragment, at) => [fragment, content[at - 1]]))
  const result: Piece[] = []
  for (const piece of dropAddedSeparators(pieces, skill, recall)) {
    const was = isSlice(piece) ? recall.before.get(piece.fragment) : undefined
    if (!was || !isSlice(piece)) {
      result.push(piece)
      continue
    }
    const slice = piece.file === skill ? respellSlice(piece, was, recall, root) : piece
    const at = result.findLastIndex((one) => !isSlice(one) || !isSeparator(one.fragment))
    const [above, wasAbove] = [result[at], previous.get(was)]
    const other = above && isSlice(above) ? above : undefined
    const met = other && recall.before.get(other.fragment)
    // Within the skill's text, only what has lost a separator on its way here needs the gap that it had.
    const fits =
      other?.file === piece.file
        ? piece.file === skill &&
          met === wasAbove &&
          readSliced(result.at(-1), skill) !== findNeighbour(skill, piece.fragment, -1)
        : met === wasAbove || met?.block === was.block || was.block === was.section?.blocks[0]
    if (other && wasAbove && fits)
      result.splice(at + 1, Infinity, {...slice, gapAbove: text.slice(wasAbove.end, was.start)})
    else result.push(slice)
  }
  return result
}
