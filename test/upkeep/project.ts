import fs from 'node:fs'
import {openProject} from '../../src/commands/project.js'
import {prepareRestoration} from '../../src/commands/restore.js'
import {writeChanges} from '../../src/workspace/write.js'
import {makeProject} from '../support/project.js'

export const steps = (topic, count = 8) =>
  Array.from(
    {length: count},
    (_, at) => `${at + 1}. Open part ${at + 1} of the ${topic} checklist and fill in its fields.`
  ).join('\n')

export const section = (title, topic) => `## ${title}\n\n<!-- skillshift: move -->\n\n${steps(topic)}\n`
export const opening = '# Acme\n\nAcme is a web shop.\n\n## Style\n\n<!-- skillshift: keep -->\n\nIndent with tabs.\n\n'
export const guide = `${opening}${section('Releasing', 'release')}\n${section('Translating', 'locale')}`
export const skill = (name, description, body = 'Print one sheet.') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`

/** A committed project, with shorthands for what a team does to it. */
export function repository(files) {
  const project = makeProject(files)
  const commit = (message = 'work') => {
    project.git(['add', '-A'])
    project.git(['commit', '-q', '--allow-empty', '-m', message])
  }
  const json = (...args) => {
    const {stdout, stderr, status} = project.run(...args, '--json')
    if (status === 2) throw new Error(stderr)
    return JSON.parse(stdout)
  }
  commit()
  return {
    ...project,
    commit,
    json,
    migrate: (...args) => json('migrate', '--yes', ...args),
    edit: (name, from, to) => project.write(name, project.read(name).replace(from, to)),
    append: (name, text) => project.write(name, `${project.read(name)}\n${text}`),
    move: (from, to) => fs.renameSync(project.at(from), project.at(to)),
    remove: (name) => fs.rmSync(project.at(name), {recursive: true})
  }
}

/** The same as the command, without the time that a new process takes. */
export function restore({root}, name) {
  const opened = openProject(root)
  writeChanges(opened.project, prepareRestoration(opened, name, {}))
}

export const said = ({notes}) => notes.map(({file, message}) => `${file}: ${message}`).join('\n')
