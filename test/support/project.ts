import {execFileSync, spawnSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {onTestFinished} from 'vitest'

export const bin = path.resolve('bin/skillshift.js')
export const fixture = (name) => fs.readFileSync(path.resolve('fixtures', name), 'utf8')

/** A temporary project. A file is its text, a Buffer, `{link}` or `{text, mode}`. */
export function makeProject(files, {git: withGit = true} = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillshift-')))
  onTestFinished(() => fs.rmSync(root, {recursive: true, force: true}))
  const at = (name = '') => path.join(root, name)
  const env = {PATH: process.env.PATH, HOME: at('.home'), GIT_CEILING_DIRECTORIES: path.dirname(root)}
  const project = {
    root,
    env,
    at,
    write(name, content) {
      fs.mkdirSync(path.dirname(at(name)), {recursive: true})
      if (typeof content.link === 'string') fs.symlinkSync(content.link, at(name))
      else fs.writeFileSync(at(name), content.text ?? content, {mode: content.mode})
    },
    read: (name) => fs.readFileSync(at(name), 'utf8'),
    has: (name) => fs.lstatSync(at(name), {throwIfNoEntry: false}) !== undefined,
    skills: (folder = '') =>
      project.has(path.join(folder, '.claude/skills')) ? fs.readdirSync(at(path.join(folder, '.claude/skills'))) : [],
    git: (args, input) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd: root,
        env,
        input,
        encoding: 'utf8',
        stdio: 'pipe'
      }),
    /** Runs the built CLI. */
    run: (...args) =>
      spawnSync(process.execPath, [bin, ...args], {cwd: root, env, encoding: 'utf8', maxBuffer: 1 << 28}),
    /** Every folder, link and file outside .git, with modes and bytes. */
    tree(folder = '') {
      const entries = fs.readdirSync(at(folder), {withFileTypes: true}).filter(({name}) => name !== '.git')
      return Object.assign(
        {},
        ...entries.map((entry) => {
          const name = path.posix.join(folder, entry.name)
          if (entry.isDirectory()) return {[name]: 'folder', ...project.tree(name)}
          if (entry.isSymbolicLink()) return {[name]: `-> ${fs.readlinkSync(at(name))}`}
          return {[name]: `${fs.statSync(at(name)).mode.toString(8)} ${fs.readFileSync(at(name), 'latin1')}`}
        })
      )
    }
  }
  for (const [name, content] of Object.entries(files)) project.write(name, content)
  if (withGit) project.git(['init', '--quiet'])
  return project
}
