// A reference-style link or a footnote needs its definition in the same file, so definitions follow their uses.
import type {Nodes} from 'mdast'
import {Cache} from '../cache.js'
import {groupBy} from '../collections.js'
import {canaryMarker} from '../document/blocks.js'
import {isDefinition, type Fragment} from '../document/fragments.js'
import {makeTextKey} from '../document/gist.js'
import {getLine, getSpan, walk} from '../document/markdown.js'
import {Refusal} from '../refusal.js'
import {isSlice, type Page, type Piece, type Slice} from './edits.js'
import type {ParsedFile} from './parsed-file.js'

const [definitionTypes, referenceTypes] = [/definition/i, /Reference/]

export function readLabel(node: Nodes): string {
  return 'identifier' in node ? `${node.type.startsWith('footnote') ? '^' : ''}${node.identifier}` : ''
}

function findNodes({node, text}: Fragment, type: RegExp): Nodes[] {
  const found: Nodes[] = []
  if (text.includes('[')) walk(node, (inner) => void (type.test(inner.type) && found.push(inner)))
  return found
}

/** Lists the definitions that are blocks of their own. */
export function listDefinitions({document}: ParsedFile): Fragment[] {
  return document.fragments.filter(isDefinition)
}

/** Finds a file's definitions, by label. One that stands inside a list or a quote is cut out of it, to be copied. */
function findDefinitions({document}: ParsedFile): Map<string, Fragment> {
  const found = new Map<string, Fragment>()
  for (const fragment of document.fragments.filter(({text}) => text.includes(']:'))) {
    for (const node of findNodes(fragment, definitionTypes)) {
      const span = getSpan(node)
      const inner = {...fragment, ...span, node, text: document.text.slice(span.start, span.end), line: getLine(node)}
      if (!found.has(readLabel(node))) found.set(readLabel(node), node === fragment.node ? fragment : inner)
    }
  }
  return found
}

type Definition = Pick<Slice, 'file' | 'fragment'>

/** Two definitions with the same words mean different things if their paths start at different folders. */
function readMeaning({file, fragment: {node, text}}: Definition): string {
  const meaning = node.type === 'definition' ? `[${node.title}](<${node.url}>)` : text.replace(/^.*?\]:\s*/s, '')
  return makeTextKey({node, text: meaning}, file.path)
}

/** Finds the definitions that the slices use, also by way of a footnote. */
function findNeeded(slices: Slice[], cache: Cache): Map<string, Slice> {
  const needed = new Map<string, Slice>()
  const queue = slices.filter(({file}) => cache.get(findDefinitions, file).size > 0)
  for (const {file, fragment: user} of queue) {
    for (const label of findNodes(user, referenceTypes).map(readLabel)) {
      const fragment = cache.get(findDefinitions, file).get(label)
      const rival = needed.get(label)
      if (fragment && rival && rival.file !== file && readMeaning(rival) !== readMeaning({file, fragment})) {
        const reason = `${rival.file.path} gives [${label}] another meaning, so one file cannot hold both`
        throw new Refusal(`${file.path}:${fragment.line}`, reason, 'Rename the label in one of them.')
      }
      if (!fragment || rival) continue
      needed.set(label, {kind: 'copy', file, fragment})
      queue.push({kind: 'copy', file, fragment})
    }
  }
  return needed
}

/** A definition goes above any other of the same label, since the first wins. Otherwise it goes last, above any canary. */
function addDefinitions(pieces: Piece[], needed: Map<string, Slice>): Piece[] {
  if (needed.size === 0) return pieces
  const defining = groupBy(
    pieces
      .filter(isSlice)
      .flatMap((slice) => findNodes(slice.fragment, definitionTypes).map((node) => ({node, slice}))),
    ({node}) => readLabel(node)
  )
  const missing = [...needed]
    .map(([label, slice]) => ({slice, rival: defining.get(label)?.[0]?.slice}))
    .filter(
      ({slice, rival}) =>
        !rival || (!rival.fragment.text.includes(slice.fragment.text) && readMeaning(rival) !== readMeaning(slice))
    )
    .sort((a, b) => a.slice.fragment.start - b.slice.fragment.start)
  const canary = pieces.slice(-1).find((piece) => (isSlice(piece) ? piece.fragment : piece).text.endsWith(canaryMarker))
  const above = groupBy(missing, ({rival}): Piece | undefined => rival ?? canary)
  const slicesAbove = (piece?: Piece): Slice[] => above.get(piece)?.map(({slice}) => slice) ?? []
  return [...pieces.flatMap((piece) => [...slicesAbove(piece), piece]), ...slicesAbove()]
}

/** Gives each page the link definitions and footnotes that it uses, and takes them from a page that no longer does. */
export function carryDefinitions(pages: Page[]): Page[] {
  const cache = new Cache()
  const prose = pages.flatMap(({pieces}) => pieces.filter(isSlice)).filter(({fragment}) => !isDefinition(fragment))
  const used = new Set(
    [...groupBy(prose, ({file}) => file).values()]
      .flatMap((slices) => [...findNeeded(slices, cache).values()])
      .flatMap(({fragment}) => (fragment.block.pin ? [] : [fragment]))
  )
  // A definition that nothing uses stays with its section.
  const staysPut = (piece: Piece): boolean => !isSlice(piece) || !used.has(piece.fragment)
  return pages.map((page) => {
    const needed = findNeeded(page.pieces.filter(staysPut).filter(isSlice), cache)
    const isNeeded = (piece: Piece): boolean => isSlice(piece) && needed.has(readLabel(piece.fragment.node))
    const staying = page.pieces.filter((piece) => staysPut(piece) || isNeeded(piece))
    return {...page, pieces: addDefinitions(staying, needed)}
  })
}

/** Whether two files define a label differently, so that the same words may mean different things in them. */
export function haveLabelClash(file: ParsedFile, other: ParsedFile): boolean {
  const theirs = findDefinitions(other)
  return [...findDefinitions(file)].some(([label, fragment]) => {
    const rival = theirs.get(label)
    return rival !== undefined && readMeaning({file, fragment}) !== readMeaning({file: other, fragment: rival})
  })
}
