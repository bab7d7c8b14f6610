import fs from 'node:fs'
import {expect} from 'vitest'
import {readEntry} from '../../src/workspace/disk.js'
import {findProject} from '../../src/workspace/project.js'
import {makeProject} from '../support/project.js'
import {watchWrites} from './faults.js'

const file = (text, mode = 0o644) => ({type: 'file', text, mode})

/** A project, and changes of every kind: a new file, a program, a file for a link, a link for a file, a shrunk file. */
export function makeScene(options) {
  const project = makeProject(
    {
      'CLAUDE.md': {text: '\ufeffalpha\r\nbeta ü\r\ngamma', mode: 0o640},
      'AGENTS.md': {link: 'CLAUDE.md'},
      'rules/more.md': {text: 'delta\nepsilon\n', mode: 0o600}
    },
    options
  )
  const changes = Object.entries({
    'skills/one/run.sh': file('gamma\n', 0o755),
    'skills/one/page.md': file('beta ü\nepsilon\n'),
    'AGENTS.md': file('alpha\n'),
    'CLAUDE.md': {type: 'link', target: 'AGENTS.md'},
    'rules/more.md': file('delta\n', 0o600)
  }).map(([path, after]) => ({path, before: readEntry(project.at(path)), after}))
  return {project, changes, found: findProject(project.root), original: project.tree()}
}

/** The text must be in the project's own files: a copy in the undo record or a temporary file does not count. */
export function expectText(project, texts = ['alpha', 'beta ü', 'gamma', 'delta', 'epsilon']) {
  const paths = Object.entries(project.tree())
    .filter(([path, content]) => /^\d/.test(content) && !/skillshift/.test(path))
    .map(([path]) => path)
  const all = paths.map((path) => fs.readFileSync(project.at(path), 'utf8')).join('\n')
  for (const text of texts) expect(all).toContain(text)
}

/** Does some work with a hook before each write, and returns what the work threw. */
export function attempt(project, before, work) {
  let steps = 0
  const stop = watchWrites(project.root, (call, path) => before(++steps, call, path))
  try {
    work()
    return {steps}
  } catch (error) {
    return {steps, error}
  } finally {
    stop()
  }
}
