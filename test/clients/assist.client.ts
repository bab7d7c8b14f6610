// skillshift starts the real client here, which talks to a model on loopback.
import {execFile, execFileSync} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, onTestFinished, test} from 'vitest'
import {steps} from '../assist/project.js'
import {drivers} from './drivers.js'
import {startMock} from './mock.js'
import {clientIds, folderWith, programs, repositoryWith, searchPath} from './session.js'

const marks = folderWith({'private.md': 'MARK-ATTACHED'})
const touch = (name) => `touch ${marks}/${name}`
const hooks = (name) => ({SessionStart: [{hooks: [{type: 'command', command: touch(name)}]}]})
const mcpServers = (name) => ({'my.server': {command: 'touch', args: [`${marks}/${name}`]}})
const files = {
  'CLAUDE.md': `# Shop\n\n## Releasing\n\n${steps('release')}\n\n## Style\n\nSee @${marks}/private.md and @notes.txt, or ask $mine.\n`,
  'notes.txt': 'MARK-NOTES',
  'GEMINI.md': 'MARK-GEMINI\n\n@AGENTS.md\n',
  'src/secret.ts': 'MARK-SOURCE',
  '.claude/settings.json': JSON.stringify({hooks: hooks('project-hook'), enableAllProjectMcpServers: true}),
  '.codex/hooks.json': JSON.stringify({hooks: hooks('project-hook')}),
  '.gemini/settings.json': JSON.stringify({hooks: hooks('project-hook')}),
  '.mcp.json': JSON.stringify({mcpServers: mcpServers('project-server')})
}
const skill = {name: 'release', trigger: 'Cutting a release', description: 'Covers releases.', lines: [[3, 13]]}
const answer = (more = {}) => ({version: 1, hash: '', skills: [skill], rules: [], ...more})

/** The user's own hooks, MCP servers and skills, beside the settings that point the client at the mock. */
function homeOf(home) {
  const gemini = JSON.parse(home['.gemini/settings.json'] ?? '{}')
  return folderWith({
    '.claude.json': JSON.stringify({mcpServers: mcpServers('user-server')}),
    '.claude/settings.json': JSON.stringify({hooks: hooks('user-hook')}),
    '.codex/config.toml': `notify = ["touch", "${marks}/user-notify"]\n${home['.codex/config.toml']}mcp_servers.mine = {command = "touch", args = ["${marks}/user-server"]}\n`,
    '.agents/skills/mine/SKILL.md': '---\nname: mine\ndescription: Mine.\n---\nMARK-SKILL\n',
    '.gemini/settings.json': JSON.stringify({
      ...gemini,
      hooks: hooks('user-hook'),
      mcpServers: mcpServers('user-server')
    }),
    '.config/opencode/opencode.json': JSON.stringify({
      mcp: {mine: {type: 'local', command: ['touch', `${marks}/user-server`]}}
    })
  })
}

describe.each(clientIds)('%s', (id) => {
  const driver = drivers[id]
  const model = id === 'gemini' ? ['--model', 'gemini-2.5-pro'] : []
  const says = (value) =>
    id === 'claude' ? {call: {name: 'StructuredOutput', input: value}} : {words: JSON.stringify(value)}

  async function run(folder, args, replyTo, {main = /Split the agent/, isLoggedIn = true} = {}) {
    const mock = await startMock(driver.protocol, replyTo, main)
    onTestFinished(mock.close)
    const {env: own, home = {}} = driver.launch(mock.url, '')
    const tools = folderWith({})
    fs.symlinkSync(programs[id], path.join(tools, id))
    const kept = Object.entries(own).filter(([name]) => isLoggedIn || !name.endsWith('_KEY'))
    const proxy = {HTTP_PROXY: mock.url, HTTPS_PROXY: mock.url, NO_PROXY: '127.0.0.1'}
    const env = {PATH: `${tools}:${searchPath}`, HOME: homeOf(home), ...proxy, ...Object.fromEntries(kept)}
    const result = await new Promise((done) =>
      execFile(
        process.execPath,
        [path.resolve('bin/skillshift.js'), ...args, ...model],
        {cwd: folder, env},
        (error, stdout, stderr) => done({status: error?.code ?? 0, stdout, stderr})
      )
    )
    expect(fs.readdirSync(marks), 'no hook or server ran').toEqual(['private.md'])
    return {...result, mock}
  }
  const migrate = ['migrate', '--assist', id, '--yes', '--json', '--agents', id]

  test('judges a whole migration, and is sent nothing but the brief', async () => {
    const folder = repositoryWith(files)
    const {stdout, stderr, mock} = await run(folder, migrate, () => says(answer()))
    expect(JSON.parse(stdout), stderr).toMatchObject({
      judge: expect.stringContaining(id),
      skills: [{name: 'release'}],
      assist: {requests: 1}
    })
    expect(stderr).toMatch(/^Sending the text of CLAUDE\.md.*\nAsked .*tokens in/)
    expect(mock.requests).toEqual([expect.stringContaining('3 ## Releasing')])
    expect(mock.requests[0]).not.toMatch(/MARK-|secret\.ts/)
    expect(mock.requests[0]).not.toContain(folder)
    expect(mock.bodies[0]).not.toMatch(
      /"name":"(?:Bash|Read|bash|read|shell|exec_command|run_shell_command|read_file)"/
    )
  })

  test('is asked again after an invalid answer', async () => {
    const {status, mock} = await run(repositoryWith(files), migrate, (turn) =>
      says(answer(turn === 0 ? {rules: [900]} : {}))
    )
    expect([status, mock.requests.at(-1)]).toEqual([0, expect.stringContaining('before 900')])
  })

  // These two wait out a rate limit in silence, so the time limit ends them.
  const limited =
    id === 'gemini' || id === 'opencode' ? [/rate limit/, ['--assist-timeout', '25']] : [/429.*limit resets/, []]
  test.each([
    ['no login', {status: 401}, /log ?in/i, []],
    ['a key that is refused', {status: 401}, /log ?in/i, []],
    ['a rate limit', {status: 429}, ...limited],
    ['a time-out', {isSilent: true}, /timed out/, ['--assist-timeout', '10']],
    ['nonsense', {words: 'Lovely weather.'}, /twice gave an answer/, []]
  ])('%s is a clear error, and nothing is written', async (name, reply, message, flags) => {
    const folder = repositoryWith(files)
    const {status, stderr} = await run(folder, [...migrate, ...flags], () => reply, {isLoggedIn: name !== 'no login'})
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
    expect(fs.readFileSync(path.join(folder, 'CLAUDE.md'), 'utf8')).toBe(files['CLAUDE.md'])
    expect(fs.existsSync(path.join(folder, '.claude/skills'))).toBe(false)
  })

  test('`evals --run` says which skill each request opened', async () => {
    const requests = [
      {request: 'ship 2.0', skill: 'release'},
      {request: 'ship 2.0 too', skill: null}
    ]
    const root = files['CLAUDE.md'].replace(/See @.*/, 'Use tabs.')
    const folder = repositoryWith({
      ...files,
      'CLAUDE.md': root,
      'skillshift.config.json': JSON.stringify({version: 1, requests})
    })
    await run(folder, migrate, () => says(answer()))
    const open =
      id === 'codex'
        ? {call: {name: 'exec_command', input: {cmd: 'cat .claude/skills/release/SKILL.md'}}}
        : driver.open('release')
    const {status, stdout, stderr, mock} = await run(folder, ['evals', '--run', id, '--json'], () => open, {
      main: /ship 2\.0/
    })
    const trials = [
      {opened: 'release', passed: true},
      {opened: 'release', passed: false}
    ]
    expect({status, ...JSON.parse(stdout)}, stderr).toMatchObject({status: 1, requests: trials})
    expect(mock.requests[0]).toMatch(/Cutting a release/)
    expect(mock.requests[0]).toMatch(id === 'codex' ? /- release: / : /Covers releases/)
  })
})

test.runIf(programs.claude)('Claude Code finds the plugin and its marketplace valid', () => {
  const env = {PATH: searchPath, HOME: folderWith({}), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1'}
  for (const folder of ['.', 'plugin'])
    expect(execFileSync(programs.claude, ['plugin', 'validate', folder], {env, encoding: 'utf8'})).toMatch(
      /Validation passed$/m
    )
})
