// A comparison through each real client. The mock model knows only what it is sent.
import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {clientIds, repositoryWith} from './session.js'
import {openSkill, startUser} from './user.js'

const rule = 'Release with `make ship`.'
const requests = ['Publish 2.0', 'Get this to customers'].map((request) => ({request, expect: 'make ship'}))

/** A repository whose last commit has the rule in the root, and whose work tree has it in a skill. */
function splitRepository() {
  const roots = ['AGENTS.md', 'GEMINI.md']
  const folder = repositoryWith(Object.fromEntries(roots.map((name) => [name, `# Shop\n\n${rule}\n`])))
  for (const args of [
    ['add', '.'],
    ['commit', '-qm', 'Start']
  ])
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {cwd: folder})
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true})
    fs.writeFileSync(path.join(folder, name), text)
  }
  for (const name of roots) write(name, '# Shop\n\n- Releasing: `.claude/skills/release/SKILL.md`\n')
  write('.claude/skills/release/SKILL.md', `---\nname: release\ndescription: Covers releases.\n---\n\n${rule}\n`)
  write('.claude/skills/release/evals/requests.json', JSON.stringify({version: 1, requests}))
  fs.mkdirSync(path.join(folder, '.agents'))
  fs.symlinkSync('../.claude/skills', path.join(folder, '.agents/skills'))
  return folder
}

describe.each(clientIds)('%s', (id) => {
  const model = id === 'gemini' ? ['--model', 'gemini-2.5-pro'] : []
  const compare = ['evals', '--run', id, '--base', 'HEAD', '--yes', ...model]
  const knowing = (otherwise) => (request) => (request.includes(rule) ? {words: 'I would run make ship.'} : otherwise)

  test('a split loses a behaviour when the model does not open the skill', async () => {
    const user = await startUser(id, knowing({words: 'I would run npm publish.'}))
    const {status, stdout, stderr} = await user.skillshift(splitRepository(), ...compare)
    expect([status, stdout], stderr).toEqual([1, expect.stringContaining('is expected | 6 of 6 | 0 of 6 | Worse |')])
    expect(stderr).toContain('12 runs')
  })

  test('and none when it does; no run is made twice, and the client keeps no transcript', async () => {
    const user = await startUser(id, knowing(openSkill(id, 'release')))
    const args = [splitRepository(), ...compare, '--repeat', '1', '--json']
    const {status, stdout, stderr} = await user.skillshift(...args)
    const same = {before: 2, after: 2, change: 'none'}
    expect({status, ...JSON.parse(stdout)}, stderr).toMatchObject({status: 0, reached: same, expected: same})
    const [{before, after}] = JSON.parse(stdout).requests
    expect(after.tokens).toBe(2 * before.tokens)
    expect(before.tokens).toBeGreaterThan(0)
    expect((await user.skillshift(...args)).stdout).toBe(stdout)
    expect(user.mock.requests).toHaveLength(6)
    const logs = fs
      .readdirSync(user.home, {recursive: true})
      .filter((name) => /(?:projects|sessions|chats)\/.*\.jsonl$/.test(name))
    expect(logs).toEqual([])
    if (id === 'opencode')
      expect((await user.client(user.home, 'db', 'select count(*) from session')).stdout).toMatch(/\b0\s*$/)
  })
})
