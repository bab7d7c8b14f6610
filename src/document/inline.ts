import type {Nodes, PhrasingContent, Text} from 'mdast'

/** Emphasis can nest without end, and all that reads a tree calls itself for each level. */
const mostLevels = 200

/** The parser would read a bare web address up to the next space, and so swallow a link or code that follows it. */
export function hideAddresses(text: string): string {
  return text.replaceAll('://', ':/¦').replace(/(?<=www)\./gi, '·')
}

function showAddresses(text: string): string {
  return /[¦·]/.test(text) ? text.replaceAll(':/¦', '://').replace(/(?<=www)·/gi, '.') : text
}

function makeText(value: string, position: Nodes['position']): Text {
  return {type: 'text', value, position}
}

/** A struck-through phrase as its tildes and the words between them. */
function spellOut({children, position}: Extract<Nodes, {type: 'delete'}>, source: string): PhrasingContent[] {
  const [first, last] = [children[0]?.position, children.at(-1)?.position]
  if (!position || !first || !last) return children
  const tildes = source.slice(position.start.offset, first.start.offset)
  return [
    makeText(tildes, {start: position.start, end: first.start}),
    ...children,
    makeText(tildes, {start: last.end, end: position.end})
  ]
}

function joinTexts(nodes: Nodes[]): Nodes[] {
  const joined: Nodes[] = []
  for (const node of nodes) {
    const last = joined.at(-1)
    if (last?.type === 'text' && node.type === 'text' && last.position && node.position)
      joined[joined.length - 1] = makeText(last.value + node.value, {...last.position, end: node.position.end})
    else joined.push(node)
  }
  return joined
}

/**
 * Turns addresses and struck-through words back into the text that an agent reads. Otherwise an import such as
 * `@docs/api@next.md` would be cut in two, and a title would lose its tildes.
 */
export function simplifyInline(node: Nodes, source: string, level: number = 0): void {
  if ('value' in node) node.value = showAddresses(node.value)
  if ('url' in node) node.url = showAddresses(node.url)
  if ('identifier' in node) node.identifier = showAddresses(node.identifier)
  if ('label' in node) node.label &&= showAddresses(node.label)
  if ('title' in node) node.title &&= showAddresses(node.title)
  if ('alt' in node) node.alt &&= showAddresses(node.alt)
  if (!('children' in node)) return
  if (level > mostLevels) {
    node.children = [makeText(source.slice(node.position?.start.offset, node.position?.end.offset), node.position)]
    return
  }
  const isPlain = ({type, position}: Nodes): boolean =>
    type === 'delete' || (type === 'link' && !'[<'.includes(source[position?.start.offset ?? -1] ?? ' '))
  for (const child of node.children) simplifyInline(child, source, level + 1)
  if (!node.children.some(isPlain)) return
  const opened = node.children.flatMap((child): Nodes[] =>
    child.type === 'delete'
      ? spellOut(child, source)
      : child.type === 'link' && isPlain(child)
        ? child.children
        : [child]
  )
  node.children = joinTexts(opened) as never
}
