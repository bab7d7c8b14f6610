import {spawn, spawnSync} from 'node:child_process'
import {once} from 'node:events'
import {expect, onTestFinished, test} from 'vitest'
import {writeChanges} from '../../src/workspace/write.js'
import {bin, makeProject} from '../support/project.js'
import {expectText, makeScene} from './scene.js'

const preload = new URL('preload.js', import.meta.url).href
const texts = ['A service that tracks harvests.', 'Cut each branch above a bud.']
const orchard = `# Orchard\n\n${texts[0]}\n\n## Commands\n\nRun make.\n\n## Pruning\n\n<!-- skillshift: move -->\n\n${texts[1]}\n`

function command(project, args, fault) {
  const env = {...project.env, FAULT: JSON.stringify(fault)}
  return [
    process.execPath,
    [...(fault ? ['--import', preload] : []), bin, ...args],
    {cwd: project.root, env, encoding: 'utf8', stdio: Array(4).fill('pipe')}
  ]
}

function start(project, args, fault) {
  const child = spawn(...command(project, args, fault))
  onTestFinished(() => void child.kill())
  return child
}

test('a migration that is killed before each rename loses no text, and undo recovers', () => {
  const project = makeProject({'CLAUDE.md': orchard}, {git: false})
  const original = project.tree()
  // The record, the skill, AGENTS.md, CLAUDE.md, and the record again.
  for (let at = 1; at <= 5; at++) {
    const killed = spawnSync(...command(project, ['migrate', '--yes'], {calls: ['renameSync'], at, fault: 'kill'}))
    expect(killed.signal).toBe('SIGKILL')
    expectText(project, texts)
    if (at > 1)
      expect(project.run('migrate', '--yes')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('Run `skillshift undo`')
      })
    expect(project.run('undo').status).toBe(0)
    expect(project.tree(), `rename ${at}`).toEqual(original)
  }
})

test('an undo that is killed before each rename or removal loses no text, and another finishes it', () => {
  const {project, found, changes, original} = makeScene({git: false})
  const calls = ['renameSync', 'unlinkSync', 'rmdirSync']
  let at = 1
  for (; ; at++) {
    writeChanges(found, {changes, flows: []})
    if (spawnSync(...command(project, ['undo'], {calls, at, fault: 'kill'})).signal !== 'SIGKILL') break
    expectText(project)
    expect(project.run('undo').status).toBe(0)
    expect(project.tree(), `step ${at}`).toEqual(original)
  }
  expect(at).toBeGreaterThan(10)
})

test('a disk that stays full gives one line that says how to recover', () => {
  const project = makeProject({'CLAUDE.md': orchard})
  const original = project.tree()
  const failed = spawnSync(...command(project, ['migrate', '--yes'], {calls: ['renameSync'], at: 5, fault: 'ENOSPC'}))
  expect(failed).toMatchObject({status: 1, stdout: ''})
  expect(failed.stderr).toMatch(
    /^skillshift: \S+\.git\/skillshift: .*the disk is full\. No text is lost\..*skillshift undo.*\n$/
  )
  expectText(project, texts)
  expect(project.run('undo').status).toBe(0)
  expect(project.tree()).toEqual(original)
})

test('while one run writes, a second and an undo give way', async () => {
  const project = makeProject({'CLAUDE.md': orchard})
  const first = start(project, ['migrate', '--yes'], {calls: ['renameSync'], at: 3, fault: 'pause'})
  await once(first.stdout, 'data')
  const midway = project.tree()
  for (const args of [['migrate', '--yes'], ['undo']])
    expect(project.run(...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`(process ${first.pid}) is writing`)
    })
  expect(project.tree()).toEqual(midway)
  first.stdio[3].end('\n')
  expect(await once(first, 'exit')).toEqual([0, null])
  expect(project.skills()).toHaveLength(1)
})

test('of two runs that read the same files, only one writes', async () => {
  const project = makeProject({'CLAUDE.md': orchard})
  const slow = start(project, ['migrate', '--yes'], {calls: ['mkdirSync'], at: 1, fault: 'pause'})
  await once(slow.stdout, 'data')
  expect(project.run('migrate', '--yes').status).toBe(0)
  const migrated = project.tree()
  slow.stdio[3].end('\n')
  const [[message], [code]] = await Promise.all([once(slow.stderr, 'data'), once(slow, 'exit')])
  expect([code, String(message)]).toEqual([2, expect.stringContaining('it changed after skillshift read it')])
  expect(project.tree()).toEqual(migrated)
})

test('a closed pipe stops neither a migration nor an undo', async () => {
  const project = makeProject({'CLAUDE.md': orchard})
  const original = project.tree()
  const runUnheard = (...args) => {
    const child = start(project, args)
    child.stdout.destroy()
    child.stderr.destroy()
    return once(child, 'exit')
  }
  expect(await runUnheard('migrate', '--yes')).toEqual([0, null])
  expect(project.skills()).toHaveLength(1)
  expect(await runUnheard('undo')).toEqual([0, null])
  expect(project.tree()).toEqual(original)
})

test('a plan can be piped from a run that is still making it', () => {
  const project = makeProject({'CLAUDE.md': orchard})
  // The dry run makes the writer slower than the reader.
  const script = '{ "$@" --dry-run >/dev/null; "$@" plan; } | "$@" migrate --plan -'
  const piped = spawnSync('sh', ['-c', script, 'sh', process.execPath, bin], {
    cwd: project.root,
    env: project.env,
    encoding: 'utf8'
  })
  expect(piped).toMatchObject({status: 0, stderr: ''})
  expect(project.skills()).toHaveLength(1)
})
