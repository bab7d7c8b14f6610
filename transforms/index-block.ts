import {lintMarker} from '../src/document/blocks.js'
import {findHouseStyle, plainStyle, wrapLine, type HouseStyle} from '../src/document/house-style.js'
import {indexMarker, toolName} from '../src/document/index-lines.js'
import {fill, type Phrases} from '../src/document/phrases.js'
import {insert, type Insert} from '../src/edits/edits.js'
import {writeCode, writeHeading, escapeAroundCode} from '../src/edits/markdown.js'
import type {ParsedFile} from '../src/edits/parsed-file.js'
import type {Layout} from '../src/layout/layout.js'
import {hashText} from '../src/plan/plan.js'
import {folderOf, join, relative} from '../src/workspace/paths.js'

export interface IndexEntry {
  trigger: string
  indexPath: string
  folders?: string[]
  reminders?: {text: string}[]
}

/** A trigger as it starts an index line or a pointer. */
export function writeOccasion(trigger: string): string {
  return escapeAroundCode(trigger.trim().replace(/[.:]$/, ''))
}

/** A skill's line in the index, with its reminders below it. */
export function writeIndexEntry(entry: IndexEntry, style: HouseStyle = plainStyle): string {
  const {trigger, indexPath, folders = [], reminders = []} = entry
  const words = writeOccasion(trigger)
  const where = folders.length > 0 && !words.endsWith(')') ? ` (${folders.map(writeCode).join(', ')})` : ''
  const below = ' '.repeat(style.bullet.length) + style.bullet
  return [
    wrapLine(`${words}${where}: ${writeCode(indexPath)}`, style, style.bullet),
    ...reminders.map(({text}) => wrapLine(escapeAroundCode(text.trim(), true), style, below))
  ].join('\n')
}

/** A bot's runtime reads its index line by line, so that is always plain. */
export function chooseIndexStyle({document}: ParsedFile, {isForApi}: Layout): HouseStyle {
  return isForApi ? plainStyle : findHouseStyle(document)
}

export function writeIndexEntries(entries: IndexEntry[], style: HouseStyle): string {
  return entries.map((entry) => writeIndexEntry(entry, style)).join('\n')
}

/** Tells an entry as skillshift wrote it from one that somebody has added to. A formatter's changes and a new path do not count. */
export function hashIndexEntry(text: string, indexPath: string): string {
  return hashText(text.replace(`\`${indexPath}\``, '').replace(/[^\p{L}\p{N}]+/gu, '')).slice(0, 6)
}

function writeIndexLead(phrases: Phrases, {kind, folder, isForApi}: Layout, hasReminders: boolean): string {
  if (kind === 'skill') return phrases.readPages
  const lead = isForApi ? fill(phrases.toolLead, writeCode(toolName)) : phrases.indexLead
  const paths = folder && !isForApi ? [fill(phrases.pathsFrom, writeCode(`${folder}/`))] : []
  return [lead, ...(hasReminders ? [phrases.remindersLead] : []), ...paths].join(' ')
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
  const style = chooseIndexStyle(root, layout)
  const underline = (depth === 1 ? '=' : '-').repeat(Math.max(3, title.length))
  const head = style.underlined.includes(depth) ? `${title}\n${underline}` : writeHeading(depth, title)
  return [
    insert(
      'index',
      `${indexMarker}${style.spaced.includes(depth) ? '\n\n\n' : '\n\n'}${head}\n\n${wrapLine(lead, style)}`,
      {heading: title}
    ),
    insert('index', writeIndexEntries(entries, style)),
    ...[...tool, ...markers, ...(isLinted ? [lintMarker] : []), '<!-- /skillshift:index -->'].map((text) =>
      insert('marker', text)
    )
  ]
}
