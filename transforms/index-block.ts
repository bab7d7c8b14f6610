import {lintMarker} from '../src/document/blocks.js'
import {indexMarker, toolName} from '../src/document/index-lines.js'
import {fill, type Phrases} from '../src/document/phrases.js'
import {insert, type Insert} from '../src/edits/edits.js'
import {code, heading, inlineWithCode} from '../src/edits/markdown.js'
import type {ParsedFile} from '../src/edits/parsed-file.js'
import type {Layout} from '../src/layout/layout.js'
import {hashOf} from '../src/plan/plan.js'
import {folderOf, join, relative} from '../src/workspace/paths.js'

export interface IndexEntry {
  trigger: string
  indexPath: string
  folders?: string[]
  reminders?: {text: string}[]
}

/** A skill's line in the index, with its reminders below it. */
export function writeIndexEntry({trigger, indexPath, folders = [], reminders = []}: IndexEntry): string {
  const where = folders.length > 0 ? ` (${folders.map(code).join(', ')})` : ''
  const line = `- ${inlineWithCode(trigger.trim().replace(/[.:]$/, ''))}${where}: ${code(indexPath)}`
  return [line, ...reminders.map(({text}) => `  - ${inlineWithCode(text.trim())}`)].join('\n')
}

/** Tells an entry as skillshift wrote it from one that somebody has added to. A formatter's changes do not count. */
export function hashIndexEntry(text: string): string {
  return hashOf(text.replace(/[^\p{L}\p{N}]+/gu, '')).slice(0, 6)
}

export function writeIndexLead(phrases: Phrases, {kind, folder, isForApi}: Layout, hasReminders: boolean): string {
  if (kind === 'skill') return phrases.readPages
  const lead = isForApi ? fill(phrases.toolLead, code(toolName)) : phrases.indexLead
  const paths = folder && !isForApi ? [fill(phrases.pathsFrom, code(`${folder}/`))] : []
  return [lead, ...(hasReminders ? [phrases.remindersLead] : []), ...paths].join(' ')
}

/** A file whose headings are underlined would fail its formatter with one that is not. */
function writeHeadingLike({document}: ParsedFile, depth: number, title: string): string {
  const peers = document.sections.filter((section) => section.depth === depth && !section.closingTag)
  const isUnderlined = peers.length > 0 && peers.every((section) => section.heading.text.includes('\n'))
  return isUnderlined
    ? `${title}\n${(depth === 1 ? '=' : '-').repeat(Math.max(3, title.length))}`
    : heading(depth, title)
}

export interface NewIndex {
  root: ParsedFile
  phrases: Phrases
  layout: Layout
  depth: number
  entries: IndexEntry[]
  /** Our comments that go at its end. */
  markers?: string[]
  isLinted?: boolean
}

export function writeIndex({root, phrases, layout, depth, entries, markers = [], isLinted}: NewIndex): Insert[] {
  const usual = layout.kind === 'skill' ? phrases.partsHeading : phrases.indexHeading
  const title = root.document.sections.some((section) => section.title.toLowerCase() === usual.toLowerCase())
    ? `${usual} (index)`
    : usual
  const lead = writeIndexLead(
    phrases,
    layout,
    entries.some(({reminders}) => reminders?.length)
  )
  const store = encodeURI(relative(folderOf(root.path), join(layout.folder, layout.skillsDir)))
  const tool = layout.isForApi ? [`<!-- skillshift:tool ${store}${layout.fillsTemplates ? ' templates' : ''} -->`] : []
  return [
    insert('index', `${indexMarker}\n\n${writeHeadingLike(root, depth, title)}\n\n${lead}`, {heading: title}),
    insert('index', entries.map(writeIndexEntry).join('\n')),
    ...[...tool, ...markers, ...(isLinted ? [lintMarker] : []), '<!-- /skillshift:index -->'].map((text) =>
      insert('marker', text)
    )
  ]
}
