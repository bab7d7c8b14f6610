// Keeps links and imports leading to the same things when their text, or what they lead to, moves.
import Slugger from 'github-slugger'
import type {Nodes} from 'mdast'
import {toString} from 'mdast-util-to-string'
import {Cache} from '../cache.js'
import {groupBy} from '../collections.js'
import type {Block} from '../document/blocks.js'
import {findHtmlAnchors, findLocalLinks, splitTarget} from '../document/links.js'
import {walk} from '../document/markdown.js'
import {folderOf, join, findPackageFolder, relative} from '../workspace/paths.js'
import type {Edits, Rewrite, Slice} from './edits.js'
import type {ParsedFile} from './parsed-file.js'

/** Where each anchor has gone, by `path#anchor`; each heading, by its block; and each deleted file, by `path#`. */
export type AnchorMap = Map<string | Block, {path: string; anchor: string}>

function listAnchors(node: Nodes, slugger: Slugger): string[] {
  const slugs: string[] = []
  walk(node, (inner) => {
    if (inner.type === 'heading') slugs.push(slugger.slug(toString(inner, {includeHtml: false})))
    return inner.type !== 'paragraph' && inner.type !== 'table'
  })
  return [...slugs, ...findHtmlAnchors(node)]
}

function listAnchorsByBlock({document}: ParsedFile): Map<Block, string[]> {
  const slugger = new Slugger()
  return new Map(document.blocks.map((block) => [block, listAnchors(block.node, slugger)]))
}

export function mapAnchors({pages, drops = [], deleted = []}: Edits): AnchorMap {
  const anchors: AnchorMap = new Map()
  const cache = new Cache()
  const gone = deleted.filter((path) => !pages.some((page) => page.path === path))
  const twins = groupBy(drops, ({twin}) => twin)
  for (const {path, pieces} of pages) {
    const slugger = new Slugger()
    for (const piece of pieces) {
      if (piece.kind === 'insert' && piece.heading) slugger.slug(piece.heading)
      if (piece.kind === 'insert' || piece.fragment.start !== piece.fragment.block.start) continue
      const now = listAnchors(piece.fragment.block.node, slugger)
      for (const {file, fragment} of now.length > 0 ? [piece, ...(twins.get(piece.fragment) ?? [])] : []) {
        const whole = gone.includes(file.path) && !anchors.has(`${file.path}#`) ? [`${file.path}#`] : []
        for (const [at, old] of (cache.get(listAnchorsByBlock, file).get(fragment.block) ?? []).entries()) {
          for (const key of [`${file.path}#${old}`, ...(at === 0 ? [fragment.block, ...whole] : [])]) {
            if (piece.kind === 'move' || !anchors.has(key)) anchors.set(key, {path, anchor: now[at] ?? old})
          }
        }
      }
    }
  }
  return anchors
}

/** Only what would end a link's destination is encoded. */
export function encodeTarget(path: string): string {
  return path.replace(/[\s()<>#?%]/g, (character) =>
    /[()]/.test(character) ? `\\${character}` : encodeURIComponent(character)
  )
}

function rebaseTarget(target: string, from: string, to: string): string {
  if (from === to) return target
  const [, path = '', rest = ''] = /^([^#?]*)(.*)/s.exec(target) ?? []
  return relative(encodeTarget(to), join(encodeTarget(from), path)) + (path.endsWith('/') ? '/' : '') + rest
}

function redirectTarget(target: string, from: string, to: string, anchors: AnchorMap): string {
  const {file, anchor} = splitTarget(target)
  const linked = file ? join(folderOf(from), file) : from
  const place = anchors.get(`${linked}#${anchor}`) ?? anchors.get(`${linked}#${anchor.toLowerCase()}`)
  const isSameAnchor = place?.anchor.toLowerCase() === anchor.toLowerCase()
  if (!place || (!file && !anchor) || (file && place.path === linked && isSameAnchor && (linked !== to || from === to)))
    return file ? rebaseTarget(target, folderOf(from), folderOf(to)) : target
  const fragment = isSameAnchor ? target.slice(target.indexOf('#')) : `#${place.anchor}`
  return (place.path === to ? '' : encodeTarget(relative(folderOf(to), place.path))) + fragment
}

/** Gives the rewrites by which a slice's links and imports lead from its new file to the same things. */
export function relink({file, fragment, links: named = []}: Slice, path: string, anchors: AnchorMap): Rewrite[] {
  const {text} = file.document
  const links = /\]\(|\]:|href=|src=/.test(fragment.text) ? findLocalLinks(fragment.node, text) : []
  const imports = (fragment.block.pin === 'import' ? (fragment.block.imports ?? []) : []).filter(
    ({start, end, target}) => start >= fragment.start && end <= fragment.end && !/^[~/]/.test(target)
  )
  const added = named.flatMap(({start, end, words, targets}) => {
    const place = targets[0] && anchors.get(targets[0].heading)
    return place
      ? [{start, end, text: `[${words}](${encodeTarget(relative(folderOf(path), place.path))}#${place.anchor})`}]
      : []
  })
  // Only Cursor follows its own scheme, which starts at the project's folder.
  const isLeavingCursor = path !== file.path && !path.endsWith('.mdc')
  const cursorLinks = [...fragment.text.matchAll(/(?<=\]\()mdc:([^\s()]+)/g)].flatMap(
    ({0: all, 1: target = '', index}) => {
      const span = {start: fragment.start + index, end: fragment.start + index + all.length}
      const now = target.startsWith('#')
        ? redirectTarget(target, file.path, path, anchors)
        : rebaseTarget(target, findPackageFolder(file.path), folderOf(path))
      const followsAnchor = target.startsWith('#') && now !== target
      return fragment.node.type !== 'code' && (isLeavingCursor || followsAnchor) ? {...span, text: now} : []
    }
  )
  const changed = [
    ...links.map((link) => ({...link, text: redirectTarget(link.target, file.path, path, anchors)})),
    ...imports.map((link) => ({...link, text: rebaseTarget(link.target, folderOf(file.path), folderOf(path))}))
  ].filter((rewrite) => rewrite.text !== rewrite.target)
  return [...changed, ...cursorLinks, ...added]
}
