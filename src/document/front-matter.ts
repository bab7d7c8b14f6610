import matter from 'gray-matter'
import {describeError} from '../refusal.js'
import {normalize} from './endings.js'

export interface FrontMatter {
  /** Top-level keys, each a scalar or a list of scalars; nested maps are `{}`. */
  data: Record<string, unknown>
  body: string
  /** Why it is not valid YAML. `data` then holds what reading it line by line gives, as lenient clients do. */
  error?: string
}

const mostFrontMatter = 64 * 1024

/** Aliases can nest a small text into a huge value, so nothing below the first level is kept. */
function shallow(value: unknown): unknown {
  const scalar = (item: unknown): unknown => (typeof item === 'object' && item !== null ? {} : item)
  return Array.isArray(value) ? value.map(scalar) : scalar(value)
}

function readLines(yaml: string): Record<string, unknown> {
  const pairs = [...yaml.matchAll(/^([\w-]+)[ \t]*:(.*)$/gm)].map(([, key = '', raw = '']): [string, unknown] => {
    const value = raw.trim().replace(/^(['"])(.*)\1$/, '$2')
    return [key, value === 'true' || (value !== 'false' && value)]
  })
  return Object.fromEntries(pairs)
}

export function readFrontMatter(saved: string): FrontMatter {
  const text = normalize(saved)
  // Only a bare `---` opens it: gray-matter would evaluate `---js`.
  const match = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text.slice(0, mostFrontMatter))
  if (!match) return {data: {}, body: text}
  const [whole, yaml = ''] = match
  const body = text.slice(whole.length)
  // An alias of a list in a key's place is expanded to a string while parsing.
  if ((yaml.match(/[\s[,{]\*[\w-]+/g)?.length ?? 0) > 20)
    return {data: readLines(yaml), body, error: 'too many aliases'}
  try {
    // Passing options turns off gray-matter's cache, which hides an error the second time.
    const data = matter(`---\n${yaml}---\n`, {}).data as unknown
    if (typeof data !== 'object' || data === null || Array.isArray(data)) return {data: {}, body, error: 'not a map'}
    return {data: Object.fromEntries(Object.entries(data).map(([key, value]) => [key, shallow(value)])), body}
  } catch (error) {
    const readable = readLines(yaml)
    return {data: readable, body, error: describeError(error).split('\n')[0]?.replace(/:$/, '')}
  }
}

/** A front matter block with each value on one line, quoted as YAML needs. */
export function writeFrontMatter(data: Record<string, string | string[] | Record<string, string | boolean>>): string {
  const options = {lineWidth: -1} as Parameters<typeof matter.stringify>[2]
  // Prettier wants double quotes, unless the text has some of its own or a backslash.
  const doubled = (_: string, start: string, text: string): string => `${start}"${text.replaceAll("''", "'")}"`
  return `${matter
    .stringify({content: ''}, data, options)
    .replace(/^( *[\w-]+: | +- )'([^"\\\n]*)'$/gm, doubled)
    .trimEnd()}\n`
}
