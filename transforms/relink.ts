import Slugger from 'github-slugger'
import type {Nodes} from 'mdast'
import {toString} from 'mdast-util-to-string'
import {Cache} from '../src/cache.js'
import type {Block} from '../src/document/blocks.js'
import {importsIn} from '../src/document/imports.js'
import {htmlAnchorsIn, localLinksIn, partsOf, type Link} from '../src/document/links.js'
import {walk} from '../src/document/markdown.js'
import type {ParsedFile} from '../src/layout/sources.js'
import {folderOf, join, relative} from '../src/workspace/paths.js'
import {isSlice, type Edit, type Page, type Slice} from './page.js'

/** Where each anchor of the sources has gone, by `path#anchor`, and each heading, by its block. */
export type AnchorMap = Map<string | Block, {path: string; anchor: string}>

function anchorsIn(node: Nodes, slugger: Slugger): string[] {
  const slugs: string[] = []
  walk(node, (inner) => {
    if (inner.type === 'heading') slugs.push(slugger.slug(toString(inner, {includeHtml: false})))
    return inner.type !== 'paragraph' && inner.type !== 'table'
  })
  return [...slugs, ...htmlAnchorsIn(node)]
}

function sourceAnchors({document}: ParsedFile): Map<Block, string[]> {
  const slugger = new Slugger()
  return new Map(document.blocks.map((block) => [block, anchorsIn(block.node, slugger)]))
}

export function mapAnchors(pages: Page[]): AnchorMap {
  const anchors: AnchorMap = new Map()
  const cache = new Cache()
  for (const {path, pieces} of pages) {
    const slugger = new Slugger()
    for (const piece of pieces) {
      if (!isSlice(piece) && piece.heading) slugger.slug(piece.heading)
      if (!isSlice(piece) || (piece.span && piece.span.start !== piece.block.start) || piece.wrap) continue
      const now = anchorsIn(piece.block.node, slugger)
      for (const {file, block} of piece.twin ? [piece, piece.twin] : [piece]) {
        for (const [at, old] of (cache.get(sourceAnchors, file).get(block) ?? []).entries()) {
          for (const key of [`${file.path}#${old}`, ...(at === 0 ? [block] : [])]) {
            if (!piece.isCopy || !anchors.has(key)) anchors.set(key, {path, anchor: now[at] ?? old})
          }
        }
      }
    }
  }
  return anchors
}

/** Only what would end a link's destination is encoded. */
function asTarget(path: string): string {
  return path.replace(/[\s()<>#?%]/g, (character) =>
    /[()]/.test(character) ? `\\${character}` : encodeURIComponent(character)
  )
}

function rebase(target: string, from: string, to: string): string {
  if (from === to) return target
  const [, path = '', rest = ''] = /^([^#?]*)(.*)/s.exec(target) ?? []
  return relative(asTarget(to), join(asTarget(from), path)) + (path.endsWith('/') ? '/' : '') + rest
}

function retarget({target}: Link, from: string, to: string, anchors: AnchorMap): string {
  const {file, anchor} = partsOf(target)
  const linked = file ? join(folderOf(from), file) : from
  const place = anchor
    ? (anchors.get(`${linked}#${anchor}`) ?? anchors.get(`${linked}#${anchor.toLowerCase()}`))
    : undefined
  const isSameAnchor = place?.anchor.toLowerCase() === anchor.toLowerCase()
  if (!place || (file && place.path === linked && isSameAnchor))
    return file ? rebase(target, folderOf(from), folderOf(to)) : target
  const fragment = isSameAnchor ? target.slice(target.indexOf('#')) : `#${place.anchor}`
  return (place.path === to ? '' : asTarget(relative(folderOf(to), place.path))) + fragment
}

/** The edits by which a slice's links and imports lead from its new file to the same things. */
export function relink({file, block, links: named = []}: Slice, path: string, anchors: AnchorMap): Edit[] {
  const {text} = file.document
  const links = /\]\(|\]:|href=|src=/.test(block.text) ? localLinksIn(block.node, text) : []
  const imports = block.pin === 'import' ? importsIn(block.node, text).filter(({target}) => !/^[~/]/.test(target)) : []
  const added = named.flatMap(({start, end, words, targets}) => {
    const place = targets[0] && anchors.get(targets[0].heading)
    return place
      ? [{start, end, text: `[${words}](${asTarget(relative(folderOf(path), place.path))}#${place.anchor})`}]
      : []
  })
  const changed = [
    ...links.map((link) => ({...link, text: retarget(link, file.path, path, anchors)})),
    ...imports.map((link) => ({...link, text: rebase(link.target, folderOf(file.path), folderOf(path))}))
  ].filter((edit) => edit.text !== edit.target)
  return [...changed, ...added]
}
