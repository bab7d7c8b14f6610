import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {parseMarkdown} from '../../src/document/markdown.js'
import {splitCommands, runs} from '../../src/triggers/shell.mjs'
import {findHookRules} from '../../src/logic/hooks.js'
import {Refusal} from '../../src/refusal.js'
import {hookScriptPath, writeHookScript} from '../../src/logic/hook/script.js'
import {hookCommand} from '../../src/logic/hook/settings.js'
import {mergeHookSettings} from '../../transforms/hook-settings.js'
import {escaped, folderWith, hostile, node} from './scripts.js'

const repository = fs.readFileSync(new URL('../../fixtures/repository.md', import.meta.url), 'utf8')

function rulesIn(markdown: string) {
  const tree = parseMarkdown(markdown)
  return findHookRules([{path: 'CLAUDE.md', tree}], [tree])
}

const setupFor = (markdown) => ({guards: rulesIn(markdown).map(({rule, check}) => ({rule, ...check}))})

function hookFor(markdown: string, files: Record<string, string> = {}) {
  const cwd = folderWith({[hookScriptPath]: writeHookScript(setupFor(markdown)), ...files})
  const send = (hook_event_name: string, tool_name: string, tool_input: object) =>
    node([path.join(cwd, hookScriptPath)], {
      input: JSON.stringify({session_id: 'abc', cwd, hook_event_name, tool_name, tool_input}),
      env: {PATH: path.dirname(process.execPath), CLAUDE_PROJECT_DIR: cwd}
    })
  return {
    cwd,
    bash: (command: string) => send('PreToolUse', 'Bash', {command}),
    edit: (file: string, event = 'PreToolUse', tool = 'Edit') => send(event, tool, {file_path: path.join(cwd, file)})
  }
}

describe('finding rules', () => {
  test('reads the repository fixture', () => {
    expect(rulesIn(repository).map(({summary}) => summary)).toEqual([
      'block `npm`',
      'block `yarn`',
      'run `pnpm prettier --write` after each edit',
      'block edits to `packages/api-client/src/generated/`',
      'block `git push --force`',
      'ask before `pnpm db:reset`',
      'block `git push main`',
      'block `git commit --no-verify`'
    ])
  })

  test.each([
    ['**IMPORTANT:** Do NOT run `make deploy` - it is for CI.', 'block `make deploy`'],
    ['## Never\n\n- Edit `yarn.lock` by hand', 'block edits to `yarn.lock`'],
    ['Always use `uv` instead of `pip`.', 'block `pip`'],
    ['Never force push unless the user asks.', 'ask before `git push --force`'],
    ['Never force push. The only exception is your own branch.', 'ask before `git push --force`'],
    ['Never force push.\n\nNever force push without permission.', 'ask before `git push --force`'],
    ['Ask before running `terraform apply`.', 'ask before `terraform apply`'],
    ['Never run `git add .`\n\n```sh\n# Wrong\ngit add .\n```', 'block `git add .`'],
    ['Never hand-edit `api.d.ts`.\n\nThe build will update `api.d.ts`.', 'block edits to `api.d.ts`'],
    ['After editing Python files, run `uv run ruff format`.', 'run `uv run ruff format` after each edit'],
    ['Always run `cargo fmt` after making changes.', 'run `cargo fmt` after each edit']
  ])('%j', (markdown, summary) => {
    expect(rulesIn(markdown).map((rule) => rule.summary)).toEqual([summary])
  })

  test('reads two things forbidden in one sentence', () => {
    const summaries = rulesIn('NEVER force push or use `--no-verify`.').map(({summary}) => summary)
    expect(summaries).toEqual(['block `git push --force`', 'block `git commit --no-verify`'])
  })

  test.each([
    'Never force push to a release branch.',
    'Never run `tsc` with file arguments.',
    'Never use `any`.',
    'When releasing, never run `pnpm install`.',
    '## During a release\n\nNever run `pnpm install`.',
    '1. Tag the commit.\n2. Do not run `pnpm install`.',
    'Never edit generated files in `src/`.',
    'Never run `git push <remote>`.',
    'Run `cargo fmt` before committing.',
    'Run `prettier --write . && rm -rf x` after every edit.',
    'Run `make deploy` after every edit.',
    '```\nNever force push.\n```',
    '---\npaths: [api/**]\n---\nNever force push.',
    'Use pnpm, never npm.\n\n```sh\nnpm install -g pnpm\n```',
    'Never force push.\n\nAfter a rebase, run `git push -u origin HEAD --force`.',
    'Never edit `config/`.\n\nEdit `config/app.json` to add a route.'
  ])('proposes nothing for %j', (markdown) => {
    expect(rulesIn(markdown)).toEqual([])
  })
})

describe('the hook', () => {
  test.each([
    'git push --force',
    'git add . && git push origin topic -f',
    'CI=1 A="b c" git -C app push -uf origin x',
    'git push origin +topic',
    'cd app; sudo /usr/bin/npm install 2>&1 | tail',
    'echo "$(npm bin)"',
    'bash -c "yarn add x"',
    'cat <<EOF\ntext\nEOF\nnpm test',
    'git commit -m "a b" \\\n  --no-verify',
    'git commit -nm x'
  ])('blocks %j', (command) => {
    expect(hookFor(repository).bash(command)).toMatchObject({status: 2, stderr: expect.stringMatching(/never/i)})
  })

  test.each([
    'git push && rm -f x',
    'pnpm add npm',
    'echo git push --force',
    'git commit -m "never; git push --force"',
    'git commit -m --no-verify',
    "echo '$(npm test)' # npm test; npm test",
    'grep -rn -- --no-verify docs',
    'cat > notes <<EOF\nnpm install\nEOF',
    `git commit -m "$(cat <<'EOF'\nSay "no; npm i" and \`npm ci\`\nEOF\n)"`,
    'command -v npm'
  ])('lets %j through', (command) => {
    expect(hookFor(repository).bash(command)).toMatchObject({status: 0, stdout: '', stderr: ''})
  })

  test('spares a spelling that the text prescribes', () => {
    const {bash} = hookFor('Never force push. Use `git push --force-with-lease` after a rebase.')
    expect([bash('git push --force-with-lease').status, bash('git push -f').status]).toEqual([0, 2])
  })

  test('asks where the rule has an exception', () => {
    const {status, stdout} = hookFor(repository).bash('pnpm run db:reset')
    expect(status).toBe(0)
    expect(JSON.parse(stdout).hookSpecificOutput).toEqual({
      hookEventName: 'PreToolUse',
      permissionDecision: 'ask',
      permissionDecisionReason: 'Never run `pnpm db:reset` or drop a database without asking first.'
    })
  })

  test('guards paths against edits, not reads or new migrations', () => {
    const {edit} = hookFor('Never edit `src/gen/`, `*.lock` or `db/migrations/`.', {'db/migrations/1.sql': ''})
    const blocked = ['src/gen/a/b.ts', 'x/../src/gen/a', 'app/Cargo.lock', 'db/migrations/1.sql']
    const allowed = ['src/general.ts', 'alock', '../a.lock', 'db/migrations/2.sql']
    expect([...blocked, ...allowed].filter((file) => edit(file).status === 2)).toEqual(blocked)
    expect(edit('src/gen/a', 'PreToolUse', 'Read').status).toBe(0)
  })

  test('runs the formatter on the edited file, with no shell', () => {
    const prettier = '#!/usr/bin/env node\nrequire("fs").appendFileSync("log", JSON.stringify(process.argv.slice(2)))'
    const {cwd, edit} = hookFor('Run `prettier --write` after every edit.', {'node_modules/.bin/prettier': prettier})
    expect([edit('$(a) b.ts', 'PostToolUse').status, edit('a.png', 'PostToolUse').status]).toEqual([0, 0])
    expect(JSON.parse(fs.readFileSync(path.join(cwd, 'log'), 'utf8'))).toEqual(['--write', path.join(cwd, '$(a) b.ts')])
  })

  test.each(hostile)('gives %j back as text', (text) => {
    const {cwd, bash} = hookFor(`Never force push; ${escaped(text)}`)
    expect(bash('git push -f')).toMatchObject({status: 2, stderr: expect.stringContaining(text.replace(/\s+/g, ' '))})
    expect(fs.readdirSync(cwd)).toEqual(['.claude'])
  })
})

describe('settings', () => {
  const rules = setupFor('Never force push.')
  const group = {
    matcher: 'Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit',
    hooks: [{type: 'command', command: hookCommand}]
  }

  test('registers only the events that the rules need', () => {
    expect(mergeHookSettings(undefined, rules)).toBe(`${JSON.stringify({hooks: {PreToolUse: [group]}}, null, 2)}\n`)
    const {hooks} = JSON.parse(mergeHookSettings('', setupFor(repository)))
    expect(Object.keys(hooks)).toEqual(['PreToolUse', 'PostToolUse'])
  })

  test("keeps the file's BOM, endings and indent", () => {
    const added = JSON.stringify({hooks: {PreToolUse: [group]}}, null, '\t')
      .slice(1)
      .replaceAll('\n', '\r\n')
    expect(mergeHookSettings('\uFEFF{\r\n\t"allow": ["a",  "b"]\r\n}', rules)).toBe(
      `\uFEFF{\r\n\t"allow": ["a",  "b"],${added}`
    )
  })

  test.each(['{"model":"x"}', '{"hooks": {}}', '{\n  "hooks": {"PreToolUse": [{"hooks": []}], "Stop": []}\n}\n'])(
    'adds to %j once',
    (before) => {
      const after = mergeHookSettings(before, rules)
      const {hooks, ...rest} = JSON.parse(before)
      expect(JSON.parse(after)).toEqual({...rest, hooks: {...hooks, PreToolUse: [...(hooks?.PreToolUse ?? []), group]}})
      expect(mergeHookSettings(after, rules)).toBe(after)
    }
  )

  test.each(['{', '[]', '{"a": 1,}', '{"hooks": []}', '{"hooks": {"PreToolUse": {}}}'])('refuses %j', (settings) => {
    expect(() => mergeHookSettings(settings, rules)).toThrow(Refusal)
  })
})

test.each([
  ['Never force-push to `main`.', 'git push -f origin main', true],
  ['Never force-push to `main`.', 'git push origin +HEAD:refs/heads/main', true],
  ['Never force-push to `main`.', 'git push origin HEAD:main', false],
  ['Never force-push to `main`.', 'git push -f origin main-menu', false],
  ['Do not push directly to main or master.', 'git push origin HEAD:master', true],
  ['Do not push directly to main or master.', 'git push origin main:topic', false]
])('"%s" and `%s`: matched is %s', (rule, line, isMatched) => {
  const tree = parseMarkdown(`${rule}\n`)
  const patterns = findHookRules([{path: 'AGENTS.md', tree}], [tree]).flatMap(({check}) => check.commands)
  expect(patterns.some((pattern) => runs(splitCommands(line)[0], pattern))).toBe(isMatched)
})

describe('in any doubt it asks, or proposes nothing', () => {
  test.each([
    '## Rules\n\nUnless the user asks for it, the rules below hold.\n\n- Never run `make ship`.',
    '- Never run `make ship`.\n  - On a Friday it is fine.',
    '- Never run `make ship`.\n- Exception: a hotfix.',
    'Never run `make ship`.\n\nMaintainers may, for a hotfix.',
    'Never run `make ship`; in the sandbox you can.',
    '## Rules\n\n### Staging\n\n- Never run `make ship`.',
    '## Rules\n\nAs a reviewer:\n\n- Never run `make ship`.',
    'Never run `make ship`: it ships the whole shop. Name one part.',
    'Wrong:\n\n> Never run `make ship`.'
  ])('%j', (markdown) => {
    expect(rulesIn(`# Shop\n\n${markdown}`).filter(({check}) => check.action === 'block')).toEqual([])
    expect(rulesIn('# Shop\n\n## Rules\n\n- Never run `make ship`.')).toMatchObject([{check: {action: 'block'}}])
  })

  test('a subcommand that only reads, and a namesake of a top folder, get through', () => {
    const {bash, edit} = hookFor('- Never run `git stash`.\n- Never edit `build/`.')
    const results = [bash('git stash list'), edit('src/build/a.ts'), bash('git stash pop'), edit('build/a.js')]
    expect(results.map(({status}) => status)).toEqual([0, 0, 2, 2])
  })
})

test.each([
  ['PowerShell', {command: 'git push -f'}],
  ['Shell', {command: 'git push -f'}],
  ['run_shell_command', {command: 'git push -f'}],
  ['write_file', {file_path: 'gen/a.ts'}],
  ['apply_patch', {command: '*** Begin Patch\n*** Update File: gen/a.ts\n'}]
])(
  'the registered command blocks a call of %s, from a subfolder, with a BOM and no variable',
  (tool_name, tool_input) => {
    const {cwd} = hookFor('- Never force-push.\n- Never edit `gen/`.', {'sub/file': ''})
    const input = `\uFEFF${JSON.stringify({hook_event_name: 'preToolUse', cwd: '', tool_name, tool_input})}`
    const statusIn = (folder) =>
      spawnSync(hookCommand, {shell: true, input, cwd: folder, env: {PATH: process.env.PATH}}).status
    expect([statusIn(path.join(cwd, 'sub')), statusIn(folderWith({}))]).toEqual([2, 0])
  }
)
