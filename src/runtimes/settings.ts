import matter from 'gray-matter'
import {parse as parseJson} from 'jsonc-parser'
import {parse as parseToml} from 'smol-toml'
import {normalize} from '../document/endings.js'
import {join} from '../workspace/paths.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'
import type {Place} from './runtime.js'

/** A client's JSON settings, comments allowed. A broken file gives what can be read of it. */
export function parseJsonSettings(text: string): unknown {
  try {
    return parseJson(normalize(text), [], {allowTrailingComma: true})
  } catch {
    return undefined
  }
}

/** A broken file gives nothing. */
export function parseTomlSettings(text: string): unknown {
  try {
    return parseToml(normalize(text))
  } catch {
    return undefined
  }
}

/** A broken file gives nothing. */
export function parseYamlSettings(text: string): unknown {
  try {
    return matter(`---\n${normalize(text).replace(/^---\s*\n/m, '')}\n---\n`, {}).data
  } catch {
    return undefined
  }
}

export function readFileText(snapshot: Snapshot, path: string): string | undefined {
  return fileAt(snapshot, path)?.text
}

/** The texts of a client's settings files, the one that wins first: the project's, then the user's. */
export function settingsTexts({snapshot, machine}: Place, paths: string[], homePaths: string[]): string[] {
  return [
    ...paths.map((path) => readFileText(snapshot, path)),
    ...homePaths.map((path) => machine && readFileText(machine.snapshot, join(machine.home, path)))
  ].filter((text) => text !== undefined)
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

/** A whole number under a key that no other setting shares, at any depth. */
export function findNumber(settings: unknown, key: string, depth = 4): number | undefined {
  const own = getValue(settings, key)
  if (Number.isInteger(own)) return Number(own)
  const inner = depth > 0 && typeof settings === 'object' ? Object.values(settings ?? {}) : []
  return inner.map((value) => findNumber(value, key, depth - 1)).find((found) => found !== undefined)
}
