import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {parseMarkdown} from '../../src/document/markdown.js'
import {findHookRules} from '../../src/logic/hooks.js'
import {placeScopedRules} from '../../src/triggers/scope.js'
import {emptySnapshot} from '../../src/workspace/snapshot.js'
import {installHooks} from '../../transforms/hooks.js'
import type {Reply} from './mock.js'
import type {ToolCall} from './protocols.js'
import {programs, repositoryWith, requestsOf} from './session.js'

/** How a model calls one client's tools. Paths are absolute. */
interface Tools {
  flags: string[]
  run(command: string): ToolCall
  read(file: string): ToolCall
  create(file: string): ToolCall
  open(skill: string): ToolCall
  /** The replies that start a subagent and wait for it, and the one with which it ends. */
  delegate(prompt: string): Reply[]
  finish: Reply
}

const call = (name: string, input: Record<string, unknown>, namespace?: string): ToolCall => ({name, input, namespace})

const toolsByClient: Record<string, Tools> = {
  claude: {
    flags: ['Bash', 'Write'],
    run: (command) => call('Bash', {command}),
    read: (file_path) => call('Read', {file_path}),
    create: (file_path) => call('Write', {file_path, content: 'new\n'}),
    open: (skill) => call('Skill', {skill}),
    delegate: (prompt) => [
      {call: call('Agent', {description: 'Help', prompt, subagent_type: 'general-purpose', run_in_background: false})}
    ],
    finish: {}
  },
  codex: {
    // The hook is the one that this test has just installed, and no one is there to trust it.
    flags: ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'],
    run: (cmd) => call('exec_command', {cmd}),
    read: (file) => call('exec_command', {cmd: `sed -n 1,20p ${file}`}),
    create: (file) => {
      const patch = `*** Begin Patch\n*** Add File: ${file}\n+new\n*** End Patch`
      return call('exec', {source: `text(await tools.apply_patch(${JSON.stringify(patch)}))`})
    },
    open: (skill) => call('exec_command', {cmd: `cat .claude/skills/${skill}/SKILL.md`}),
    delegate: (message) => [
      {call: call('spawn_agent', {task_name: 'help', message, fork_turns: 'none'}, 'collaboration')},
      {call: call('wait_agent', {timeout_ms: 30_000}, 'collaboration')}
    ],
    finish: {}
  },
  gemini: {
    flags: ['--yolo'],
    run: (command) => call('run_shell_command', {command}),
    read: (file_path) => call('read_file', {file_path}),
    create: (file_path) => call('write_file', {file_path, content: 'new\n'}),
    open: (name) => call('activate_skill', {name}),
    delegate: (prompt) => [{call: call('invoke_agent', {agent_name: 'generalist', prompt})}],
    finish: {call: call('complete_task', {result: {response: 'Done.'}})}
  },
  copilot: {
    flags: [],
    run: (command) => call('bash', {command, description: 'Run'}),
    read: (path) => call('view', {path}),
    create: (path) => call('create', {path, file_text: 'new\n'}),
    open: (skill) => call('skill', {skill}),
    delegate: (prompt) => [
      {call: call('task', {name: 'help', description: 'Help', prompt, agent_type: 'general-purpose', mode: 'sync'})}
    ],
    finish: {}
  }
}

const triggers = {
  billing: 'when-words: refund, chargeback',
  api: 'when-paths: "api/**/*.{ts,tsx}"',
  schema: 'when-paths: db/**/*',
  release: 'when-commands: touch released',
  manual: 'when-paths: manual/**/*',
  styles: 'when-paths: "*.css"'
}
/** The last words of a skill, which are nowhere else. Codex would drop a full stop. */
const ending = (name: string): string => `Here ends the text on ${name}`
const count = (request: string | undefined, name: string): number => (request ?? '').split(ending(name)).length - 1

const asksForSummary = /create a detailed summary of the conversation|CONTEXT CHECKPOINT COMPACTION/

function makeProject(id: string): string {
  const skills = Object.entries(triggers).map(([name, when]) => {
    const filling = name === 'manual' ? 'This sentence makes it too long for context.\n'.repeat(260) : ''
    const text = `---\nname: ${name}\ndescription: About ${name}.\nmetadata:\n  ${when}\n---\n\n${filling}${ending(name)}\n`
    return [`.claude/skills/${name}/SKILL.md`, text]
  })
  const root = [
    '- Never edit `gen/`.',
    '## Safety',
    '- Never run `touch reset` without asking.',
    '## Formatting',
    '- Run `gofmt -w` after every edit.'
  ]
  const rules = root.flatMap((text) => findHookRules([{path: 'AGENTS.md', tree: parseMarkdown(text)}], []))
  const hooks = installHooks(emptySnapshot(), '', {rules, deliver: true, skillsDir: '.claude/skills', clientIds: [id]})
  const folder = repositoryWith({
    ...Object.fromEntries(
      ['api/a.ts', 'db/old.sql', 'gen/old.ts', 'manual/a.txt', 'a.css'].map((file) => [file, 'old\n'])
    ),
    ...Object.fromEntries(skills),
    ...Object.fromEntries(hooks.map(({path, after}) => [path, after?.type === 'file' ? after.text : ''])),
    'node_modules/.bin/gofmt': '#!/bin/sh\necho "bad syntax" >&2\nexit 1\n'
  })
  fs.chmodSync(path.join(folder, 'node_modules/.bin/gofmt'), 0o755)
  if (id === 'gemini') fs.symlinkSync('../.claude/skills', path.join(folder, '.gemini/skills'))
  return folder
}

/** Gemini CLI compacts only between prompts, and a hook of the test's own sends it another. */
function addSecondPrompt(folder: string): void {
  const file = path.join(folder, '.gemini/settings.json')
  const {hooks} = JSON.parse(fs.readFileSync(file, 'utf8'))
  const command = `[ -e prompted ] || { touch prompted; echo '{"decision":"deny","reason":"Go on."}'; }`
  fs.writeFileSync(file, JSON.stringify({hooks: {...hooks, AfterAgent: [{hooks: [{type: 'command', command}]}]}}))
}

describe.each(Object.keys(programs).filter((id) => id in toolsByClient))('%s', (id) => {
  const tools = toolsByClient[id] as Tools
  const play = (folder: string, replyTo: (turn: number, request: string) => Reply, prompt = 'hi'): Promise<string[]> =>
    requestsOf(id, folder, {prompt, replyTo, approved: folder, flags: tools.flags})

  test('each skill arrives once, before the edit or the command takes effect', async () => {
    const folder = makeProject(id)
    const at = (file: string): string => path.join(folder, file)
    const both = [tools.create(at('db/one.sql')), tools.create(at('db/two.sql'))]
    const calls = [
      tools.read(at('api/a.ts')),
      both,
      both,
      tools.run('touch released'),
      tools.run('touch released'),
      tools.read(at('manual/a.txt')),
      tools.open('styles'),
      [tools.read(at('a.css')), tools.create(at('api/b.ts'))]
    ]
    const made: string[][] = []
    const requests = await play(
      folder,
      (turn) => {
        made.push(['db/one.sql', 'db/two.sql', 'released', 'api/b.ts'].filter((file) => fs.existsSync(at(file))))
        return {call: calls[turn]}
      },
      'Handle refunds'
    )
    const names = Object.keys(triggers)
    const arrivals = names.map((name) => requests.findIndex((request) => count(request, name) > 0))
    expect(arrivals).toEqual([0, 1, 2, 4, 6, 7])
    expect(made.map(({length}) => length)).toEqual([0, 0, 0, 2, 2, 3, 3, 3, 4])
    expect(names.map((name) => count(requests.at(-1), name))).toEqual([1, 1, 1, 1, 1, 1])
  })

  test('a subagent gets a skill that its parent has had', async () => {
    const folder = makeProject(id)
    const read = {call: tools.read(path.join(folder, 'api/a.ts'))}
    const [parent, child] = [
      [read, ...tools.delegate('Help me.')],
      [read, tools.finish]
    ]
    const isParent = (request: string): boolean => request.includes('The first prompt.')
    const replyTo = (_: number, request: string): Reply => (isParent(request) ? parent : child).shift() ?? {}
    const requests = await play(folder, replyTo, 'The first prompt.')
    expect(requests.filter((request) => !isParent(request)).map((request) => count(request, 'api'))).toEqual([0, 1])
  })

  test('a skill arrives again after a compaction', async () => {
    const folder = makeProject(id)
    const read = (file: string): Reply => ({call: tools.read(path.join(folder, file))})
    fs.writeFileSync(path.join(folder, 'api/b.ts'), 'other\n')
    fs.writeFileSync(path.join(folder, 'long.txt'), 'Some words that fill the context.\n'.repeat(600))
    const summary = {words: '<summary>Files were read.</summary>'}
    if (id === 'gemini') addSecondPrompt(folder)
    let stage = 'start'
    const replyTo = (turn: number, request: string): Reply => {
      if (turn === 0) return read('api/a.ts')
      if (asksForSummary.test(request)) return summary
      if (stage === 'start' && count(request, 'api') === 0) {
        stage = 'compacted'
        return read('api/b.ts')
      }
      if (stage !== 'start' || turn > 8) return {}
      if (id === 'gemini' && turn === 2) return {inputTokens: 990_000}
      return {call: tools.run(`cat long.txt; echo ${turn}`), inputTokens: turn === 2 ? 990_000 : 1}
    }
    const requests = await play(folder, replyTo)
    expect([count(requests[1], 'api'), stage, count(requests.at(-1), 'api')]).toEqual([1, 'compacted', 1])
  })

  test.runIf(id === 'claude' || id === 'copilot')(
    'a scoped rule loads with its folder, and not a namesake',
    async () => {
      const when = {paths: ['/api/**'], commands: [], words: []}
      const rules = placeScopedRules('api', when, '', false).map(({path, frontMatter}) => [
        path,
        frontMatter + ending('api')
      ])
      const folder = repositoryWith({...Object.fromEntries(rules), 'api/a.ts': 'one\n', 'lib/api/a.ts': 'two\n'})
      const calls = ['lib/api/a.ts', 'api/a.ts'].map((file) => tools.read(path.join(folder, file)))
      const requests = await play(folder, (turn) => ({call: calls[turn]}))
      expect(requests.map((request) => count(request, 'api'))).toEqual([0, 0, 1])
    }
  )

  test('guards stop an edit and a command, and the model learns why', async () => {
    const folder = makeProject(id)
    const calls = [
      tools.create(path.join(folder, 'gen/new.ts')),
      tools.run('touch reset'),
      tools.create(path.join(folder, 'a.go'))
    ]
    const requests = await play(folder, (turn) => ({call: calls[turn]}))
    expect(['gen/new.ts', 'reset', 'a.go'].filter((file) => fs.existsSync(path.join(folder, file)))).toEqual(['a.go'])
    expect(requests[1]).toContain('Blocked by a rule of this project: Never edit `gen/`')
    expect(requests[2]).toContain('Never run `touch reset` without asking.')
    expect(requests[3]).toContain('The edit was saved, but gofmt -w failed: bad syntax')
  })
})
