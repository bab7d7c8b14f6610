import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {findHiddenSkillsInUse} from '../../src/audit/rules/hidden-skills.js'
import {findUnmatchedPaths} from '../../src/audit/rules/scoped-rules.js'
import {findStaleGuards} from '../../src/audit/rules/guard-hooks.js'
import {findUnmatchedTriggers} from '../../src/audit/rules/triggers.js'
import {readScope} from '../../src/audit/scope.js'
import {parseMarkdown} from '../../src/document/markdown.js'
import {hookScriptPath, readHookScript} from '../../src/logic/hook/script.js'
import {findHookRules} from '../../src/logic/hooks.js'
import {Refusal} from '../../src/refusal.js'
import {claudeCode} from '../../src/runtimes/claude.js'
import {emptySnapshot, withChanges} from '../../src/workspace/snapshot.js'
import {installHooks, mendGuards} from '../../transforms/hooks.js'
import {folderWith, node} from './scripts.js'

const rulesIn = (text) => findHookRules([{path: 'CLAUDE.md', tree: parseMarkdown(text)}], [])
const skill = (when, body) => `---\nname: x\ndescription: X.\nmetadata:\n  ${when}\n---\n\n${body}\n`
const toSnapshot = (files) =>
  withChanges(
    emptySnapshot(),
    Object.entries(files).map(([path, text]) => ({path, after: {type: 'file', text, mode: 0o644}}))
  )
const apply = (files, changes) => ({
  ...files,
  ...Object.fromEntries(changes.map(({path, after}) => [path, after.text]))
})
const install = (files, options) =>
  apply(files, installHooks(toSnapshot(files), '', {skillsDir: '.claude/skills', clientIds: [], ...options}))
const scopeFor = (files) => readScope(toSnapshot(files), '', [claudeCode], [])

describe('the script', () => {
  const files = {
    '.claude/skills/api/SKILL.md': skill('when-paths: api/\n  when-words: endpoint', 'API text, at \\$5.'),
    '.claude/skills/ship/SKILL.md': skill('when-commands: make ship', 'Ship text.'),
    '.claude/skills/long/SKILL.md': skill('when-words: manual', `${'word '.repeat(2500)}Long text.`),
    '.claude/skills/logs/SKILL.md': skill('when-words: logs', 'Read [references/a.md](references/a.md) now.'),
    '.claude/skills/logs/references/a.md': "awk '{print $1}'\n",
    '.claude/skills/stray.md': '',
    'web/.claude/skills/pages/SKILL.md': skill('when-paths: pages/', 'Pages text.')
  }
  const rules = rulesIn('Never force-push.\n\n# More\n\nNever run `make ship` without asking.')

  function startSession(env = {}) {
    const cwd = folderWith(install(files, {deliver: true, rules}))
    const TMPDIR = folderWith({})
    const send = (event) => {
      const input = typeof event === 'string' ? event : JSON.stringify({session_id: 's', cwd, ...event})
      const {status, stdout, stderr} = node([path.join(cwd, hookScriptPath)], {input, env: {TMPDIR, ...env}})
      const said = JSON.parse(stdout || '{}').hookSpecificOutput ?? {}
      const {permissionDecision: decision, permissionDecisionReason: reason, additionalContext: context} = said
      return {status, stderr, decision, reason, context}
    }
    const call = (tool_name, tool_input, more?) => send({hook_event_name: 'PreToolUse', tool_name, tool_input, ...more})
    return {cwd, send, call, ask: (prompt) => send({hook_event_name: 'UserPromptSubmit', prompt})}
  }
  const quiet = {status: 0, stderr: ''}

  test('adds a skill as context once for each agent, and again after a compaction', () => {
    const {send, call, ask} = startSession()
    const read = (more?) => call('Read', {file_path: 'api/a.ts'}, more)
    expect(ask('Add an endpoint').context).toMatch(/api\/SKILL\.md.*\n\nAPI text, at \$5\.$/)
    expect(read()).toEqual(quiet)
    expect(read({agent_id: '../a'}).context).toContain('API text')
    send({hook_event_name: 'PreCompact'})
    expect(read().context).toContain('API text')
  })

  test('sends a passage that stands in a page of its own along', () => {
    expect(startSession().ask('Count the logs').context).toMatch(/now\.\n\nawk '\{print \$1\}'$/)
  })

  test('holds back each call of a reply until one is repeated', () => {
    const {call} = startSession()
    const write = (name) => call('Write', {file_path: `api/${name}`})
    const answers = ['a', 'b', 'a', 'c'].map(write)
    expect(answers.map(({decision}) => decision)).toEqual(['deny', 'deny', undefined, undefined])
    expect(answers.map(({reason = ''}) => reason.includes('API text'))).toEqual([true, false, false, false])
  })

  test('sends what is too long for context with the next call', () => {
    const {call, ask} = startSession()
    expect(ask('Update the manual').context).toBe('Read .claude/skills/long/SKILL.md before you go on.')
    expect(call('Bash', {command: 'ls'}).reason).toContain('Long text.')
    expect(call('Bash', {command: 'ls'})).toEqual(quiet)
  })

  test('is quiet about a skill that the user has called', () => {
    const {call, ask} = startSession()
    expect([ask('/api add an endpoint'), call('Edit', {file_path: 'api/a.ts'})]).toEqual([quiet, quiet])
  })

  test("serves a package's skills by paths from that package", () => {
    const {call} = startSession()
    expect(call('Read', {file_path: 'pages/a.ts'})).toEqual(quiet)
    expect(call('Read', {file_path: 'web/pages/a.ts'}).context).toContain('Pages text.')
  })

  test('still asks about a command after it has delivered for it', () => {
    const {call} = startSession()
    expect([1, 2].map(() => call('Bash', {command: 'make ship'}).decision)).toEqual(['deny', 'ask'])
  })

  test('stops a client that cannot ask once each time', () => {
    const {call} = startSession()
    const answers = [1, 2, 3, 4].map(() => call('Bash', {command: 'make ship'}, {turn_id: 't'}))
    expect(answers.map(({status}) => status)).toEqual([0, 2, 0, 2])
  })

  test('lets the call pass on bad input, and with no place for its notes, but still blocks', () => {
    const {send, call} = startSession({TMPDIR: path.join(folderWith({file: ''}), 'file')})
    expect([send('{'), send(''), call('Write', {file_path: 'api/a.ts'})]).toEqual([quiet, quiet, quiet])
    expect(call('Bash', {command: 'git push -f'}).status).toBe(2)
  })

  test('follows an edit of the triggers', () => {
    const {cwd, ask} = startSession()
    fs.writeFileSync(path.join(cwd, '.claude/skills/ship/SKILL.md'), skill('when-words: launch', 'Ship text.'))
    expect(ask('Launch it').context).toContain('Ship text.')
  })
})

describe('a later install', () => {
  const rules = rulesIn('Never force-push.')
  const both = install({}, {rules, deliver: true})

  test('keeps the other kind, and a repeat changes nothing', () => {
    expect(install(install({}, {deliver: true}), {rules})[hookScriptPath]).toBe(both[hookScriptPath])
    expect(install(install({}, {rules}), {deliver: true})[hookScriptPath]).toBe(both[hookScriptPath])
    expect(
      installHooks(toSnapshot(both), '', {rules, deliver: true, skillsDir: '.claude/skills', clientIds: []})
    ).toEqual([])
  })

  test("upgrades an earlier release's script, and registers only the tools that it lacked", () => {
    const hooks = [{type: 'command', command: `node "$CLAUDE_PROJECT_DIR/${hookScriptPath}"`}]
    const guard = {rule: 'Never run `x`.', action: 'block', commands: ['x']}
    const script = `// Written by skillshift from the rules in the instruction file.\nconst rules = [\n  ${JSON.stringify(guard)},\n]\n`
    const settings = JSON.stringify({hooks: {PreToolUse: [{matcher: 'Bash|Edit|MultiEdit|Write|NotebookEdit', hooks}]}})
    const after = install(
      {[hookScriptPath]: script.replaceAll('\n', '\r\n'), '.claude/settings.json': settings},
      {deliver: true}
    )
    expect(readHookScript(after[hookScriptPath])).toEqual({guards: [guard], skillsDir: '.claude/skills'})
    expect(after[hookScriptPath]).not.toMatch(/[^\r]\n/)
    expect(JSON.parse(after['.claude/settings.json']).hooks.PreToolUse[1].matcher).toBe('PowerShell|Read|Skill|skill')
  })

  test.each(['console.log(1)\n', both[hookScriptPath].replace('"rule"', 'rule')])(
    'refuses a script that it cannot read: %#',
    (text) => {
      expect(() => install({[hookScriptPath]: text}, {rules})).toThrow(Refusal)
    }
  )
})

describe('check', () => {
  const root = '- Never run `make ship`.\n- Never force-push.\n'
  const installed = install({'CLAUDE.md': root}, {rules: rulesIn(root), deliver: true})
  const listGuards = (files) =>
    readHookScript(files[hookScriptPath]).guards.map(({action, rule}) => `${action}: ${rule}`)

  test.each([
    ['- Run `make ship` after a merge.\n- Never edit `gen/`.', []],
    ['- Never run `make ship` without asking.', ['ask: Never run `make ship` without asking.']],
    ['- Never run `make ship`.\n  - On a Friday it is fine.', ['ask: Never run `make ship`.']]
  ])('finds and mends a guard once its rule is %j', (rule, guards) => {
    const files = {...installed, 'CLAUDE.md': `- Never force-push.\n${rule}\n`}
    expect(findStaleGuards(scopeFor(files))).toMatchObject([
      {id: 'stale-hook', message: expect.stringContaining('make ship')}
    ])
    const mended = apply(files, mendGuards(toSnapshot(files), ''))
    expect(listGuards(mended)).toEqual(['block: Never force-push.', ...guards])
    expect(readHookScript(mended[hookScriptPath]).skillsDir).toBe('.claude/skills')
    expect(findStaleGuards(scopeFor(mended))).toEqual([])
  })

  test('leaves guards that hold, and one that a person wrote', () => {
    const own = '$&\n  {"rule":"Ours.","action":"block","commands":["x"]},'
    const files = {...installed, [hookScriptPath]: installed[hookScriptPath].replace('const rules = [', own)}
    expect([listGuards(files).length, findStaleGuards(scopeFor(files))]).toEqual([3, []])
  })

  test('finds triggers that cannot fire', () => {
    const when = 'when-paths: api/, gone/\n  when-commands: make ship, a && b\n  when-word: x'
    const problems = findUnmatchedTriggers(scopeFor({'api/a.ts': '', '.claude/skills/x/SKILL.md': skill(when, '')}))
    expect(problems.map(({line, message}) => `${line} ${message}`)).toEqual([
      '5 No file matches the trigger gone/.',
      '6 No command matches the trigger a && b.',
      '7 This key is not read as a trigger.'
    ])
  })

  test('finds a skill that `paths` hides', () => {
    const gated = (glob) => `---\ndescription: X.\npaths: ["${glob}"]\n---\n`
    const skills = {a: 'api/**', b: 'gone/**', c: 'api/**'}
    const files = Object.fromEntries(
      Object.entries(skills).map(([name, glob]) => [`.claude/skills/${name}/SKILL.md`, gated(glob)])
    )
    const scope = scopeFor({...files, 'api/a.ts': '', 'CLAUDE.md': 'Use the `a` skill.'})
    const problems = [...findHiddenSkillsInUse(scope), ...findUnmatchedPaths(scope)]
    expect(problems.map(({id}) => id)).toEqual(['disabled-skill', 'unmatched-paths'])
  })
})
