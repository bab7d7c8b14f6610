import {Command} from 'commander'
import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {stripVTControlCharacters} from 'node:util'
import {afterAll, afterEach, describe, expect, test, vi} from 'vitest'
import type {ClientReport, Report} from '../../src/audit/report.js'
import {addAuditCommands} from '../../src/cli/audit/commands.js'
import {writeMarkdown} from '../../src/cli/parts.js'
import {countTokens} from '../../src/tokens/count.js'
import {config, skill, type Files} from './project.js'

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'audit-')))
afterAll(() => fs.rmSync(scratch, {recursive: true, force: true}))
afterEach(() => void vi.unstubAllEnvs())

function git(folder: string, ...args: string[]): void {
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false', ...args], {
    cwd: folder
  })
}

function repository(files: Files): string {
  const folder = fs.mkdtempSync(path.join(scratch, 'r'))
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true})
    fs.writeFileSync(path.join(folder, name), text as string)
  }
  git(folder, 'init', '--quiet')
  return folder
}

async function run(...args: string[]): Promise<{output: string; code: unknown}> {
  let output = ''
  const write = vi.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((output += text)))
  const program = new Command().exitOverride().configureOutput({writeErr: () => undefined})
  addAuditCommands(program)
  try {
    await program.parseAsync(args, {from: 'user'})
    return {output, code: process.exitCode ?? 0}
  } finally {
    write.mockRestore()
    process.exitCode = undefined
  }
}

async function reportOf(...args: string[]): Promise<Report> {
  return JSON.parse((await run(...args, '--json')).output) as Report
}

async function claudeIn(...args: string[]): Promise<ClientReport> {
  return (await reportOf(...args)).packages[0]?.clients[0] as ClientReport
}

test('audit shows every client, and its flags set the cost', async () => {
  const folder = repository({'CLAUDE.md': ' word'.repeat(15_000)})
  const {output, code} = await run('audit', folder, '--people', '20', '--price', '3', '--budget', '10')
  expect(code).toBe(0)
  expect(stripVTControlCharacters(output)).toMatch(/CLAUDE\.md +instructions +15,000 +█+ 100%/)
  expect(output).toMatch(/\$1\.80 .* \$7,920/)
  expect((await reportOf('audit', folder)).packages[0]?.clients).toHaveLength(12)
  await expect(run('audit', folder, '--requests', '0')).rejects.toThrow('1 or more')
})

test('check fails on an error and passes on a warning', async () => {
  const folder = repository({'CLAUDE.md': 'See [this](gone.md).\n'})
  expect(await run('check', folder)).toMatchObject({code: 0, output: expect.stringContaining('0 errors, 1 warning')})
  expect(await run('check', folder, '--budget', '2')).toMatchObject({
    code: 1,
    output: expect.stringContaining('over-budget')
  })
})

test('a prompt file counts whatever its name', async () => {
  const folder = repository({'prompt.md': 'Be brief.'})
  expect((await claudeIn('audit', path.join(folder, 'prompt.md'))).tokens).toBe(countTokens('Be brief.'))
})

test('what git ignores may be missing', async () => {
  const folder = repository({'CLAUDE.md': '@local/own.md\n', '.gitignore': 'local/\n'})
  expect((await reportOf('check', folder)).findings).toEqual([])
})

test('only audit --user reads the home folder', async () => {
  vi.stubEnv('HOME', repository({'.claude/CLAUDE.md': 'Mine.'}))
  const folder = repository({'CLAUDE.md': 'Ours.'})
  expect((await claudeIn('audit', folder, '--user')).items).toContainEqual(
    expect.objectContaining({path: '~/.claude/CLAUDE.md', personal: true})
  )
  expect((await claudeIn('check', folder)).items).toHaveLength(1)
  await expect(run('check', folder, '--user')).rejects.toThrow('unknown option')
})

test("--recursive visits the config's packages and reports a shared file once", async () => {
  const folder = repository({
    'CLAUDE.md': '@gone.md',
    'a/CLAUDE.md': 'A.',
    'b/CLAUDE.md': 'B.',
    'c/CLAUDE.md': 'C.',
    ...config({exclude: ['b']})
  })
  const {packages, findings} = await reportOf('check', folder, '--recursive', '--exclude', 'c')
  expect(packages.map((it) => it.folder)).toEqual(['.', 'a', 'b'])
  expect(findings).toHaveLength(1)
  expect((await reportOf('check', folder, '--recursive')).packages.map((it) => it.folder)).toEqual(['.', 'a', 'c'])
})

test('--base compares with a commit, through its links and imports', async () => {
  const folder = repository({'AGENTS.md': '@docs/a.md\n', 'docs/a.md': 'one'})
  fs.symlinkSync('AGENTS.md', path.join(folder, 'CLAUDE.md'))
  git(folder, 'add', '.')
  git(folder, 'commit', '--quiet', '-m', 'First')
  fs.writeFileSync(path.join(folder, 'docs/a.md'), 'one two three')
  expect((await claudeIn('check', folder, '--base', 'HEAD')).base?.change).toBe(2)
  expect((await run('check', folder, '--base', 'HEAD', '--format', 'markdown')).output).toMatch(
    /^\| Claude Code \| \d+ \| \d+ \| \+2 \|$/m
  )
  await expect(run('check', folder, '--base', 'nowhere')).rejects.toThrow('git knows no commit')
})

describe('formats', () => {
  const files = {'CLAUDE.md': 'Text.', '.claude/rules/a,b|c.md': '\n[x](100%25\u001b[31m.md) @./gone\u001b[2J.md\n'}

  test('annotations escape what would end a command', async () => {
    const {output} = await run('check', repository(files), '--format', 'github')
    expect(output).toMatch(/^::error file=\.claude\/rules\/a%2Cb\|c\.md,line=2,title=dead-import::@/m)
    expect(output.split('\n').filter((line) => line && !line.startsWith('::'))).toEqual([])
  })

  test("Markdown keeps a file's words as text, and only plain code as code", () => {
    const words = '`make a` `<b>` ``x` @team #1 $2 | [a](b) _c_'
    const escaped = '`make a` \\`\\<b\\>\\` \\`\\`x\\` @&#8203;team \\#1 \\$2 \\| \\[a\\](b) \\_c\\_'
    expect(writeMarkdown([{table: [['Head'], [words]], items: [`${words}\n# x`]}])).toBe(
      `| Head |\n| --- |\n| ${escaped} |\n\n- ${escaped} \\# x`
    )
  })

  test.each(['text', 'markdown', 'github', 'json'])(
    "%s passes on none of a file's escape sequences",
    async (format) => {
      const {output} = await run('audit', repository(files), '--format', format)
      expect(output).toContain('dead-import')
      expect(output).not.toContain('\u001b[2J')
    }
  )
})

describe('SessionStart hooks', () => {
  function withHooks(...commands: string[]): string {
    const hooks = commands.map((command) => ({type: 'command', command}))
    const SessionStart = [{hooks}, {matcher: 'compact', hooks: [{type: 'command', command: 'echo later'}]}]
    return repository({'.claude/settings.json': JSON.stringify({hooks: {SessionStart}})})
  }

  test('are listed, and not run', async () => {
    const folder = withHooks('touch ran')
    expect((await run('audit', folder)).output).toContain('Not counted: the SessionStart hook `touch ran`')
    await run('check', folder)
    expect(fs.existsSync(path.join(folder, 'ran'))).toBe(false)
  })

  test('--run-hooks counts what reaches the model', async () => {
    const json = JSON.stringify({
      hookSpecificOutput: {additionalContext: 'one two three'},
      systemMessage: 'for the user'
    })
    const folder = withHooks('printf one', `echo '${json}'`, 'exit 3', 'yes')
    const {items, unmeasured} = await claudeIn('audit', folder, '--run-hooks', '--hook-timeout', '60')
    expect(items.map(({category, tokens}) => `${category} ${tokens}`)).toEqual(['hook 3', 'hook 1'])
    expect(unmeasured.map(({failure}) => failure)).toEqual(['ended with 3', 'printed more than 1 MiB'])
  })

  test('a hook that hangs is stopped', async () => {
    const {unmeasured} = await claudeIn(
      'audit',
      withHooks('sleep 600 & sleep 600'),
      '--run-hooks',
      '--hook-timeout',
      '0.1'
    )
    expect(unmeasured).toMatchObject([{failure: 'timed out after 0.1 s'}])
  })
})

test('check calls its routing a stand-in, and evals prints the requests for promptfoo', async () => {
  const requests = [
    {request: 'publish it', skill: 'release'},
    {request: 'hello', skill: null}
  ]
  const folder = repository({
    'CLAUDE.md': 'Write ${{ secrets.X }}.',
    ...skill('release', 'Publishes.'),
    ...config({requests})
  })
  expect(await run('check', folder)).toMatchObject({code: 0, output: expect.stringContaining('stand-in')})
  expect(JSON.parse((await run('evals', folder, '--provider', 'echo')).output)).toMatchObject({
    providers: ['echo'],
    defaultTest: {
      vars: {instructions: 'Write ${{ "{" }}{ secrets.X }}.', skills: '- release: Publishes.\n'}
    },
    tests: [
      {vars: {request: 'publish it'}, assert: [{type: 'equals', value: 'release'}]},
      {vars: {request: 'hello'}, assert: [{type: 'equals', value: 'none'}]}
    ]
  })
  await expect(run('evals', repository({}))).rejects.toThrow('no requests')
})
