import {migratePackage} from '../../src/commands/migrate.js'
import {planByAnswer} from '../../src/commands/project.js'
import {emptySnapshot, withChanges} from '../../src/workspace/snapshot.js'

const entryOf = (content) =>
  typeof content === 'string' ? {type: 'file', text: content, mode: 0o644} : {type: 'link', target: content.link}

export const changesOf = (files) => Object.entries(files).map(([path, content]) => ({path, after: entryOf(content)}))

/** A project that is only in memory. A file is its text or `{link}`. */
export const snapshotOf = (files) => ({...withChanges(emptySnapshot(), changesOf(files)), base: undefined})

export function written(files, changes) {
  const contentOf = (entry) => (entry.type === 'link' ? {link: entry.target} : entry.text)
  const all = {...files, ...Object.fromEntries(changes.map(({path, after}) => [path, after && contentOf(after)]))}
  return Object.fromEntries(Object.entries(all).filter(([, content]) => content !== undefined))
}

/** The report and changes of a migration, and the files as they are afterwards. */
export function migrated(files, {target = '', ...options} = {}) {
  const {report, changes} = migratePackage(snapshotOf(files), target, options)
  return {report, changes, files: written(files, changes)}
}

/** A CLAUDE.md migrated by an answer. A range runs from the line with its first text up to that with its second. */
export function answered(text, ranges, rules = []) {
  const lines = text.split('\n')
  const lineOf = (words) => (words ? lines.findIndex((line) => line.includes(words)) : lines.length) + 1
  const skills = Object.entries(ranges).map(([name, some]) => ({
    name,
    lines: some.map(([from, to]) => [lineOf(from), lineOf(to) - 1])
  }))
  const [files, planner] = [{'CLAUDE.md': text}, planByAnswer({version: 1, skills, rules: rules.map(lineOf)})]
  const {report, changes} = migratePackage(snapshotOf(files), '', {bridge: 'none'}, planner)
  return {report, changes, files: written(files, changes)}
}

export const rootBelowIndex = ({files}) => files['CLAUDE.md'].replace(/^.*<!-- \/skillshift:index -->\n\n/s, '')

export const notesOf = ({report}) =>
  report.notes.map(({file, line, message}) => `${file}${line ? `:${line}` : ''}: ${message}`)

/** A section that moves whatever the judge thinks of it. */
export const moving = (title, ...blocks) => [`## ${title}`, '<!-- skillshift: move -->', ...blocks].join('\n\n')
export const staying = (title, ...blocks) => [`## ${title}`, '<!-- skillshift: keep -->', ...blocks].join('\n\n')
export const markdown = (...blocks) => `${blocks.join('\n\n')}\n`

export const release = moving('Releasing', '1. Bump the version.\n2. Push the tag.')
export const guide = markdown('# Shop', 'A web shop.', staying('Style', 'Use tabs.'), release)

/** The path of the one skill that a migration made. */
export function onlySkill({report}) {
  if (report.skills.length !== 1) throw new Error(`${report.skills.length} skills were made, not one`)
  return report.skills[0].path
}

/** The text of that skill, below its front matter. */
export const skillBody = (result) => result.files[onlySkill(result)].replace(/^---\n.*?\n---\n\n/s, '')
