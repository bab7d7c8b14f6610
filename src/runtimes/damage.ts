import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import {limitPassed} from '../document/limits.js'
import type {Fault} from '../workspace/snapshot.js'
import type {ContextFile} from './runtime.js'

const faults: Record<Fault, string> = {
  binary: 'it holds binary data',
  'utf-16': 'it is saved as UTF-16',
  encoding: 'it is not valid UTF-8',
  'too-large': 'it is larger than 4 MiB, so Claude Code skips it and it is not counted',
  unreadable: 'it cannot be read, so it is not counted'
}

/** Clients accept some lines that are not YAML: a bare glob, a colon in a description, a missing space. */
const tolerated = /^(?:(?:globs|paths|applyTo):[ \t]*[*{]|description:[ \t]*[^\s"'|>[{]|[ \t]*alwaysApply[ \t]*:).*/gm

/** Says why no client can be relied on to read a file's front matter, if that is so. */
export function describeBrokenFrontMatter(saved: string): string | undefined {
  if (!/^\uFEFF?---/.test(saved)) return undefined
  const text = normalize(saved)
  // A file may also open with a horizontal rule.
  if (!/^---[ \t]*\n[\w-]+[ \t]*:/.test(text)) return undefined
  const {body, error} = readFrontMatter(text)
  if (body === text) return 'its front matter is never closed'
  const remaining = error && readFrontMatter(text.replace(tolerated, (_, at: number) => `line${at}: x`)).error
  return remaining ? `its front matter is not valid YAML (${error})` : undefined
}

export function describeDamage({text, fault}: ContextFile): string | undefined {
  return fault ? faults[fault] : (describeBrokenFrontMatter(text) ?? limitPassed(text))
}
