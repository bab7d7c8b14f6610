import type {AnchorMap} from '../edits/relink.js'
import {groupBy, unique} from '../collections.js'
import {partsOf} from '../document/links.js'
import type {Package} from '../layout/sources.js'
import type {Note} from '../note.js'
import {folderOf, join, relative} from '../workspace/paths.js'
import {aboutProject, fileAt, type Snapshot} from '../workspace/snapshot.js'

interface AnchoredLink {
  file: string
  line: number
  target: string
  anchor: string
}

/** A pattern, since parsing every Markdown file of a repository would take longer than the migration. */
const anchoredTarget = /(?<=\]\(<?|\]: |href=")[^\s()<>"#:]{1,300}#[^\s()<>"]+/g

function anchoredLinksIn(file: string, text: string): AnchoredLink[] {
  if (!/\.mdc?#|rules#/i.test(text)) return []
  return text.split('\n').flatMap((content, at) =>
    (content.match(anchoredTarget) ?? []).map(partsOf).map(({file: path, anchor}) => {
      const target = path.startsWith('/') ? join(path.slice(1)) : join(folderOf(file), path)
      return {file, line: at + 1, target, anchor}
    })
  )
}

/** Every link with an anchor in the project's Markdown files, by the file that it leads to. */
function anchoredLinks(snapshot: Snapshot): Map<string, AnchoredLink[]> {
  const files = snapshot.files().filter((path) => /\.md[cx]?$/i.test(path))
  const links = files.flatMap((file) => anchoredLinksIn(file, fileAt(snapshot, file)?.text ?? ''))
  return groupBy(links, ({target}) => target)
}

/** Links from other files to headings that are no longer where the link says. */
export function inboundLinks(
  {afterUpkeep, sources, layout}: Package,
  anchors: AnchorMap,
  changed: ReadonlySet<string>
): Note[] {
  const root = layout.roots[0] ?? ''
  const targets = unique([
    ...sources.map(({path}) => path),
    layout.bridge?.claudePath ?? root,
    join(layout.folder, 'CLAUDE.md')
  ])
  const links = targets.flatMap((target) => aboutProject(afterUpkeep, anchoredLinks).get(target) ?? [])
  return links.flatMap(({file, line, target, anchor}) => {
    const place = [target, root].map((path) => anchors.get(`${path}#${anchor.toLowerCase()}`)).find(Boolean)
    if (!place || changed.has(file)) return []
    const isWhereItWas = place.path === target || (place.path === root && !changed.has(target))
    const now = `${relative(folderOf(file), place.path)}#${place.anchor}`
    return isWhereItWas
      ? []
      : [{file, line, message: `It links to ${target}#${anchor}, which is now ${now}. Update the link.`}]
  })
}
