import matter from 'gray-matter'
import {parse as parseJson, stripComments} from 'jsonc-parser'
import {parse as parseToml} from 'smol-toml'
import {normalize} from '../document/endings.js'
import {join} from '../workspace/paths.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'
import type {Place} from './runtime.js'

const parseYaml = (text: string): unknown => matter(`---\n${text.replace(/^---\s*\n/m, '')}\n---\n`, {}).data

const parsers = {
  // Comments are allowed, and a broken file gives what can be read of it.
  json: (text: string): unknown => parseJson(text, [], {allowTrailingComma: true}),
  // Without its comments, and with a space after each colon, JSON5 is YAML.
  json5: (text: string): unknown => parseYaml(stripComments(text).replace(/(?<=\w):(?=\S)/g, ': ')),
  toml: (text: string): unknown => parseToml(text),
  yaml: parseYaml
}

export function readFileText(snapshot: Snapshot, path: string): string | undefined {
  return fileAt(snapshot, path)?.text
}

/** A file that is missing, or that its parser rejects, has no settings. */
export function readSettingsFile(snapshot: Snapshot, format: keyof typeof parsers, path: string): unknown {
  const text = readFileText(snapshot, path)
  try {
    return text === undefined ? undefined : snapshot.cache.get(parsers[format], normalize(text))
  } catch {
    return undefined
  }
}

/** Reads a client's settings files in the order in which they win: the project's, and then the user's. */
export function readSettings(
  {snapshot, machine}: Place,
  format: keyof typeof parsers,
  paths: string[],
  homePath: string
): unknown[] {
  const own = machine ? [readSettingsFile(machine.snapshot, format, join(machine.home, homePath))] : []
  return [...paths.map((path) => readSettingsFile(snapshot, format, path)), ...own]
}

/** Takes a setting from the first file that has it. */
export function pickSetting(files: unknown[], ...keys: string[]): unknown {
  return files.map((file) => getValue(file, ...keys)).find((value) => value !== undefined)
}

export function getValue(value: unknown, ...keys: string[]): unknown {
  return keys.reduce(
    (inner, key) => (typeof inner === 'object' && inner ? (inner as Record<string, unknown>)[key] : undefined),
    value
  )
}

export function toList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value]
}

export function toStrings(value: unknown): string[] {
  return toList(value).filter((item) => typeof item === 'string')
}

/** Finds a whole number at any depth. The key must be one that no other setting shares. */
export function findNumber(settings: unknown, key: string, depth = 4): number | undefined {
  const own = getValue(settings, key)
  if (Number.isInteger(own)) return Number(own)
  const inner = depth > 0 && typeof settings === 'object' ? Object.values(settings ?? {}) : []
  return inner.map((value) => findNumber(value, key, depth - 1)).find((found) => found !== undefined)
}
