import fs from 'node:fs'
import path from 'node:path'
import {markdown} from '../migrate/memory.js'
import {makeProject} from '../support/project.js'

export const steps = (topic) =>
  Array.from({length: 8}, (_, at) => `- Open part ${at} of the ${topic} sheet and fill it in.`).join('\n')
export const text = markdown('# Shop', '## Releasing', steps('release'), '## Style', 'Use tabs.')
export const command = `"${process.execPath}" "${path.resolve('test/assist/judge.js')}"`

/** A project whose stand-in judge gives these replies in turn. */
export function judgedProject(files = {'CLAUDE.md': text}, replies = ['GOOD']) {
  const [project, home] = [makeProject(files), makeProject({log: ''}, {git: false})]
  Object.assign(project.env, {HOME: home.root, LOG: home.at('log'), REPLIES: JSON.stringify(replies)})
  return {
    ...project,
    home,
    assist: (...flags) => project.run('migrate', '--assist-command', command, ...flags),
    prompts: () =>
      fs
        .readFileSync(home.at('log'), 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
  }
}
