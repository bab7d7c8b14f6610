import {describe, expect, test} from 'vitest'
import {drawUpBill, listCuts} from '../../src/audit/bill.js'
import {findRuntime} from '../../src/layout/clients.js'
import {claudeCode} from '../../src/runtimes/claude.js'
import {countTokens} from '../../src/tokens/count.js'
import type {Machine} from '../../src/workspace/machine.js'
import {link, skill, snapshotOf, type Files} from './project.js'

function pathsOf(id: string, files: Files, folder = '', machine?: Machine): string[] {
  const {items} = drawUpBill(snapshotOf(files), findRuntime(id), folder, [], machine)
  return items.map(({path}) => path).sort()
}

function machineWith(files: Files): Machine {
  return {snapshot: {...snapshotOf(files), root: ''}, home: 'home/ann', project: 'project', managed: 'etc/claude-code'}
}

function numbered(count: number): string {
  return Array.from({length: count}, (_, at) => `${at + 1}`.padEnd(99, '.') + '\n').join('')
}

test.each([
  ['cursor', {'CLAUDE.md': 'a'}, ['CLAUDE.md']],
  [
    'copilot',
    {'AGENTS.md': '@a.md', 'CLAUDE.md': '@a.md', 'a.md': 'a', 'GEMINI.md': 'b'},
    ['AGENTS.md', 'GEMINI.md', 'a.md']
  ],
  ['aider', {'.aider.conf.yml': 'read: docs', 'docs/a.md': 'a', 'docs/b/c.md': 'c'}, ['docs/a.md', 'docs/b/c.md']],
  ['moltis', {'.claude/rules/a.md': 'a', '.claude/rules/b/c.md': 'c'}, ['.claude/rules/a.md']],
  ['hermes', skill('a', 'A.', 'Body.', '.hermes/skills/group'), ['.hermes/skills/group/a/SKILL.md']],
  ['openclaw', {...skill('a', 'A.'), '.agents/skills/a': link('../../.claude/skills/a')}, []],
  ['claude', {'.claude/commands/a/b.md': 'B.', '.claude/agents/notes.md': 'No name.'}, ['.claude/commands/a/b.md']],
  ['claude', {...skill('a', 'A.'), '.claude/settings.json': '{"skillOverrides": {"a": "off"}}'}, []]
])('%s, in %j', (id, files, paths) => expect(pathsOf(id, files)).toEqual(paths))

test("a user's CLAUDE.local.md hides AGENTS.md, and Codex loads nothing of a project that they distrust", () => {
  const files = {'AGENTS.md': 'a', 'CLAUDE.local.md': 'b'}
  const machine = machineWith({'home/ann/.codex/config.toml': '[projects."/project"]\ntrust_level = "untrusted"'})
  expect(pathsOf('claude', files, '', machine)).toEqual(['CLAUDE.local.md'])
  expect(pathsOf('codex', files, '', machine)).toEqual([])
})

describe('Claude Code', () => {
  test('loads parents, imports, unscoped rules and the listing, the largest first', () => {
    const files = {
      'CLAUDE.md': '@docs/a.md',
      'docs/a.md': 'A longer text than any other file of this project has in it. @../CLAUDE.md',
      'AGENTS.md': 'unread',
      'CLAUDE.local.md': 'personal',
      '.claude/rules/all.md': '---\nglobs: *.ts\n---\nAlways.',
      '.claude/rules/scoped.md': '---\npaths: **/*.ts\n---\nSometimes.',
      '.claude/skills/manual/SKILL.md': '---\nname: manual\ndisable-model-invocation: true\n---\n',
      ...skill('release', 'Releases.'),
      'app/CLAUDE.md': 'App.',
      'app/below/CLAUDE.md': 'Below.'
    }
    const {items} = drawUpBill(snapshotOf(files), claudeCode, 'app')
    expect(items[0]).toMatchObject({path: 'docs/a.md', category: 'import', importedBy: 'CLAUDE.md'})
    expect(items.find(({category}) => category === 'listing')?.tokens).toBe(countTokens('- release: Releases.\n'))
    expect(pathsOf('claude', files, 'app')).toEqual([
      '.claude/rules/all.md',
      '.claude/skills/release/SKILL.md',
      'CLAUDE.md',
      'app/CLAUDE.md',
      'docs/a.md'
    ])
  })

  test('does not pay for block comments, which Codex does', () => {
    const kept = 'One <!-- inline --> two.\n\n```\n<!-- code -->\n```\n'
    const snapshot = snapshotOf({'AGENTS.md': `<!-- a note\nof two lines -->\n\n${kept}`})
    expect(drawUpBill(snapshot, claudeCode, '').tokens).toBe(countTokens(kept))
    expect(drawUpBill(snapshot, findRuntime('codex'), '').tokens).toBeGreaterThan(countTokens(kept))
  })

  test('counts a file once, under whatever names it is reached', () => {
    const snapshot = snapshotOf({'CLAUDE.md': link('AGENTS.md'), 'AGENTS.md': 'Text.', 'prompt.md': 'More.'})
    const {items} = drawUpBill(snapshot, claudeCode, '', ['CLAUDE.md', 'AGENTS.md', 'prompt.md', 'prompt.md'])
    expect(items.map(({path}) => path).sort()).toEqual(['AGENTS.md', 'prompt.md'])
  })

  test('honours claudeMdExcludes', () => {
    const settings = JSON.stringify({claudeMdExcludes: ['**/rules/old.md']})
    const files = {'CLAUDE.md': 'A', '.claude/rules/old.md': 'B', '.claude/settings.json': settings}
    expect(pathsOf('claude', files)).toEqual(['CLAUDE.md'])
  })

  test('counts and flags damaged files', () => {
    const {items} = drawUpBill(
      snapshotOf({
        'CLAUDE.md': {type: 'file', text: 'Caf\uFFFD rules', mode: 0o644, fault: 'encoding'},
        '.claude/rules/a.md': '---\npaths: ["src\n---\nA rule.'
      }),
      claudeCode,
      ''
    )
    expect(items.map(({tokens, damage}) => [tokens > 0, damage])).toEqual([
      [true, expect.stringContaining('front matter')],
      [true, 'it is not valid UTF-8']
    ])
  })

  test('adds personal, managed and plugin files only on request', () => {
    const files = {'CLAUDE.md': '@~/notes.md', 'CLAUDE.local.md': 'Mine.'}
    const machine = machineWith({
      'etc/claude-code/CLAUDE.md': 'Policy.',
      'home/ann/notes.md': 'Notes.',
      'home/ann/.claude/CLAUDE.md': link('/dotfiles/claude.md'),
      'dotfiles/claude.md': 'Personal.',
      'home/ann/.claude/projects/-project/memory/MEMORY.md': numbered(210),
      'home/ann/.claude/settings.json': JSON.stringify({enabledPlugins: {'on@shop': true, 'off@shop': false}}),
      'home/ann/.claude/plugins/installed_plugins.json': JSON.stringify({
        plugins: {'on@shop': [{installPath: '/on'}], 'off@shop': [{installPath: '/off'}]}
      }),
      ...skill('own', 'Mine.', '', 'home/ann/.claude/skills'),
      ...skill('a', 'On.', '', 'on/skills'),
      ...skill('b', 'Off.', '', 'off/skills')
    })
    expect(pathsOf('claude', files)).toEqual(['CLAUDE.md'])
    expect(pathsOf('claude', files, '', machine)).toEqual([
      '/dotfiles/claude.md',
      '/etc/claude-code/CLAUDE.md',
      '/on/skills/a/SKILL.md',
      'CLAUDE.local.md',
      'CLAUDE.md',
      '~/.claude/projects/-project/memory/MEMORY.md',
      '~/.claude/skills/own/SKILL.md',
      '~/notes.md'
    ])
    expect(drawUpBill(snapshotOf(files), claudeCode, '', [], machine).cuts).toMatchObject([
      {line: 201, limit: '200 lines'}
    ])
  })
})

describe('the other clients', () => {
  const files = {
    'AGENTS.md': 'Agents.',
    'CLAUDE.md': 'Claude.',
    'GEMINI.md': '@./docs/g.md',
    'SOUL.md': 'Soul.',
    'CONVENTIONS.md': 'Conventions.',
    'docs/g.md': 'G.',
    '.aider.conf.yml': 'model: x\nread:\n  - CONVENTIONS.md\n',
    'opencode.json': '{"instructions": ["docs/*.md"], /* comment */}',
    '.cursorrules': 'Cursor.',
    '.github/copilot-instructions.md': 'Copilot.',
    '.github/instructions/all.instructions.md': '---\napplyTo: "**"\n---\nAll.',
    '.github/instructions/ts.instructions.md': '---\napplyTo: "**/*.ts"\n---\nSome.'
  }

  test.each([
    ['codex', ['AGENTS.md']],
    ['cursor', ['.cursorrules', 'AGENTS.md', 'CLAUDE.md']],
    [
      'copilot',
      [
        '.github/copilot-instructions.md',
        '.github/instructions/all.instructions.md',
        '.github/instructions/ts.instructions.md',
        'AGENTS.md',
        'CLAUDE.md',
        'GEMINI.md'
      ]
    ],
    ['gemini', ['GEMINI.md', 'docs/g.md']],
    ['opencode', ['AGENTS.md', 'docs/g.md']],
    ['aider', ['CONVENTIONS.md']],
    ['openclaw', ['AGENTS.md', 'SOUL.md']],
    ['hermes', ['AGENTS.md']],
    ['moltis', ['AGENTS.md', 'CLAUDE.md']]
  ])('%s', (id, paths) => expect(pathsOf(id, files)).toEqual(paths))

  test.each([
    ['alwaysApply: true', true],
    ['alwaysApply:true', true],
    ['globs: *.ts\r\nalwaysApply  :   "true"  ', true],
    ['alwaysApply: false', false],
    ['description: alwaysApply: true', false]
  ])('Cursor on %j', (line, loads) => {
    const rule = {'.cursor/rules/a.mdc': `---\n${line}\n---\nalwaysApply: true\n`}
    const {items} = drawUpBill(snapshotOf(rule), findRuntime('cursor'), '')
    expect(items.map(({damage}) => damage)).toEqual(loads ? [undefined] : [])
  })
})

describe('limits', () => {
  const codex = findRuntime('codex')

  test('Codex shares its bytes along the chain, and the cut names what is lost', () => {
    const tail = '\n## Safety\n\nNever force-push to main.\n'
    const snapshot = snapshotOf({'AGENTS.md': '€'.repeat(10_000), 'app/AGENTS.md': numbered(30) + tail})
    expect(listCuts(snapshot, codex, '')).toEqual([])
    expect(listCuts(snapshot, codex, 'app')).toEqual([
      {
        path: 'app/AGENTS.md',
        line: 28,
        lastLine: 34,
        limit: '32,768 bytes',
        headings: ['Safety'],
        guardrails: ['Never force-push to main.']
      }
    ])
  })

  test("a project's setting moves the cut, and text past it is not billed", () => {
    const settings =
      '# project_doc_max_bytes = 1\nproject_doc_max_bytes = 1_000\nproject_doc_fallback_filenames = ["T.md"]'
    const bill = drawUpBill(snapshotOf({'T.md': numbered(20), '.codex/config.toml': settings}), codex, '')
    expect(bill).toMatchObject({tokens: countTokens(numbered(10)), cuts: [{line: 11, limit: '1,000 bytes'}]})
  })

  test.each([
    ['openclaw', {line: 91, lastLine: 270, limit: '20,000 characters'}],
    ['hermes', {line: 141, lastLine: 260, limit: '20,000 characters'}],
    ['moltis', {line: 81, lastLine: 300, limit: '8,000 characters'}]
  ])('%s counts characters', (id, cut) => {
    const snapshot = snapshotOf({'AGENTS.md': numbered(300).replaceAll('.', 'é')})
    expect(listCuts(snapshot, findRuntime(id), '')).toMatchObject([cut])
  })

  test.each([
    ['openclaw', '.openclaw/openclaw.json', '{agents: {defaults: {bootstrapMaxChars: 25000}}}'],
    ['hermes', '.hermes/config.yaml', 'context_file_max_chars: 25000']
  ])("%s takes the user's limit", (id, path, text) => {
    const machine = machineWith({[`home/ann/${path}`]: text})
    const {cuts} = drawUpBill(snapshotOf({'AGENTS.md': numbered(300)}), findRuntime(id), '', [], machine)
    expect(cuts).toMatchObject([{limit: '25,000 characters'}])
  })
})
