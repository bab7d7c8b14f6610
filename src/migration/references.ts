import type {AnchorMap} from '../../transforms/relink.js'
import {groupBy, memoize} from '../collections.js'
import {plainTitle} from '../classify/headings.js'
import {statementsOf} from '../classify/statements.js'
import {partsOf} from '../document/links.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import type {Source} from '../layout/sources.js'
import type {Note} from '../note.js'
import type {Move} from '../plan/moves.js'
import {folderOf, join, relative} from '../workspace/paths.js'
import {fileAt, onDisk, type Snapshot} from '../workspace/snapshot.js'
import type {Site} from './survey.js'

const byPosition =
  /\b(?:see|as|described|listed|shown|mentioned|noted|explained|defined|documented|discussed|outlined|section|rules?|steps)\b[^.;:]{0,50}?\b(above|earlier|below|later in this)\b(?! (?:\d|the|a|an|\$))|\b(previous|preceding|next|following) section\b/i
const byName =
  /\b(?:see|under|in the|refer to|per)(?: the)? ["“]?([A-Z][^"”.,;()]{3,50}?)(?:["”]| section\b| above\b| below\b|[.,;)]|$)/g

/** Prose that points to a section by place or name, where the two no longer share a file. */
export function brokenReferences(source: Source, moveOf: ReadonlyMap<Section, Move>): Note[] {
  const {sections} = source.document
  const statements = statementsOf(source.document)
  const byTitle = groupBy(sections, ({title}) => plainTitle(title).toLowerCase())
  return sections.flatMap((section, at) => {
    const isApart = (other: Section | undefined): other is Section =>
      other !== undefined && moveOf.get(other) !== moveOf.get(section)
    const neighbour = (step: number): Section | undefined => {
      let other = at + step
      while (step < 0 && ancestorsOf(section).includes(sections[other] as Section)) other--
      return sections[other]
    }
    return section.blocks.flatMap((block, place) =>
      (statements.get(block) ?? []).flatMap(({line, sentences}) =>
        sentences.flatMap(({text}): Note[] => {
          if (!/\b(?:see|above|below|earlier|later|section|under|refer)\b/i.test(text)) return []
          const named = [...text.slice(0, 600).matchAll(byName)]
            .map(([words, title = '']) => ({words, target: byTitle.get(title.toLowerCase())?.[0]}))
            .find(({target}) => target)
          const [words, side] = [...(byPosition.exec(text.slice(0, 600)) ?? [])].filter(Boolean)
          const looksBack = /^(?:above|earlier|pre)/i.test(side ?? '')
          // With much of its own section on that side, "as shown above" means something there.
          const leaves =
            /\bsee\b|section/i.test(words ?? '') || (looksBack ? place < 3 : place > section.blocks.length - 2)
          const guess =
            words && leaves
              ? [
                  neighbour(looksBack ? -1 : 1),
                  ...(moveOf.has(section) ? [] : [sections[looksBack ? at - 2 : at + 2]])
                ].find(isApart)
              : undefined
          const target = named ? named.target : guess
          if (!isApart(target) || block.text.includes('](#')) return []
          const where = moveOf.get(target)?.indexPath ?? source.path
          const message = named
            ? `"${named.words.replace(/[.,;)]$/, '')}" points to text that is now in ${where}.`
            : `"${words}" may point to text that is now in another file, such as ${where}.`
          return [{...source.locate(line), message: `${message} Reword it.`}]
        })
      )
    )
  })
}

/** Every link with an anchor in the project's Markdown files, by the file that it leads to. */
const anchoredLinks = memoize((snapshot: Snapshot) => {
  const links = snapshot
    .files()
    .filter((path) => /\.md[cx]?$/i.test(path))
    .flatMap((file) => {
      const text = fileAt(snapshot, file)?.text ?? ''
      if (!/\.mdc?#|rules#/i.test(text)) return []
      return text.split('\n').flatMap((content, at) =>
        (content.match(/(?<=\]\(<?|\]: |href=")[^\s()<>"#:]{1,300}#[^\s()<>"]+/g) ?? []).map((target) => {
          const parts = partsOf(target)
          return {
            file,
            line: at + 1,
            anchor: parts.anchor,
            target: parts.file.startsWith('/') ? join(parts.file.slice(1)) : join(folderOf(file), parts.file)
          }
        })
      )
    })
  return groupBy(links, ({target}) => target)
})

/** Links from other files to headings that are no longer where the link says. */
export function inboundLinks(
  {snapshot, sources, layout}: Site,
  anchors: AnchorMap,
  changed: ReadonlySet<string>
): Note[] {
  const root = layout.roots[0] ?? ''
  const targets = new Set([
    ...sources.map(({path}) => path),
    layout.bridge?.claudePath ?? root,
    join(layout.folder, 'CLAUDE.md')
  ])
  return [...targets].flatMap((target) =>
    (anchoredLinks(onDisk(snapshot)).get(target) ?? []).flatMap(({file, line, anchor}) => {
      const place = [target, root].map((path) => anchors.get(`${path}#${anchor.toLowerCase()}`)).find(Boolean)
      if (!place || changed.has(file) || place.path === target || (place.path === root && !changed.has(target)))
        return []
      return [
        {
          file,
          line,
          message: `It links to ${target}#${anchor}, which is now ${relative(folderOf(file), place.path)}#${place.anchor}. Update the link.`
        }
      ]
    })
  )
}
