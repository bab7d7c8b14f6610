import {plainTitle} from '../document/titles.js'

/** `*` matches any run of characters, slashes too: a heading is not a path. */
function matches(glob: string, text: string): boolean {
  const [first = '', ...parts] = glob.toLowerCase().split('*')
  const last = parts.pop()
  if (last === undefined) return text === first
  let at = text.startsWith(first) ? first.length : -1
  for (const part of parts) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length
  return at >= 0 && text.slice(at).endsWith(last)
}

/** Whether a `keep` or `move` pattern names a section, given by its titles from the top level down. */
export function matchesHeading(pattern: string, path: string[]): boolean {
  return [path, path.map(plainTitle)].some((titles) =>
    titles.some((_, at) => matches(pattern, titles.slice(at).join(' > ').toLowerCase()))
  )
}
