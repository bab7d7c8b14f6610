import {expect, test} from 'vitest'
import {guide, opening, repository, said, section, skill, steps} from './project.js'

const copies = {
  'CLAUDE.md': guide,
  '.cursorrules': guide,
  '.github/copilot-instructions.md': guide.replace('# Acme', '# Copilot instructions'),
  'GEMINI.md': guide.replace('tabs.', 'tabs.\n\nAnswer in German.')
}

test('--unify merges the copies, reports what differs, and each client loads the root once', () => {
  const project = repository({
    ...copies,
    '.cursor/rules/tests.mdc': '---\nalwaysApply: true\n---\n\n# Tests\n\n<!-- skillshift: keep -->\n\nRun them all.\n',
    '.cursor/rules/billing.mdc':
      '---\ndescription: Use when billing a customer\nglobs:\nalwaysApply: false\n---\n\nCharge $5.\n',
    '.cursor/rules/css.mdc': '---\ndescription: Styles\nglobs: *.css\n---\n\nUse rem.\n'
  })
  const before = project.tree()
  expect(said(project.migrate('--unify'))).toMatch(/GEMINI.md: "Style" differs from the section at/)
  expect(project.skills()).toEqual(['billing', 'releasing', 'translating'])
  expect(project.read('.claude/skills/billing/SKILL.md')).toBe(
    skill('billing', 'Use when billing a customer', 'Charge \\$5.')
  )
  expect(project.read('AGENTS.md')).toMatch(/billing\/SKILL.md[^]*tabs.\n\nAnswer in German.[^]*# Tests/)
  expect(project.read('GEMINI.md')).toBe('@./AGENTS.md\n')
  expect(['.cursorrules', '.github', '.cursor/rules/css.mdc'].map(project.has)).toEqual([false, false, true])
  const {packages, findings} = project.json('audit', '--agents', 'claude,codex,cursor,copilot,gemini')
  for (const {items} of packages[0].clients) {
    expect(items.filter(({tokens, category}) => category !== 'listing' && tokens > 10).map(({path}) => path)).toEqual([
      'AGENTS.md'
    ])
    expect(items.filter(({category}) => category === 'listing')).toHaveLength(3)
  }
  expect(findings.filter(({id}) => id !== 'dead-glob')).toEqual([])
  expect(project.migrate('--unify').files).toEqual([])
  project.run('undo')
  expect(project.tree()).toEqual(before)
})

test('--unify makes a root where there is none', () => {
  const project = repository({'.cursorrules': guide, 'GEMINI.md': guide})
  project.migrate('--unify')
  expect(project.read('AGENTS.md')).toContain('Indent with tabs.')
  expect(project.skills()).toEqual(['releasing', 'translating'])
})

test('without it copies are named, and splitting one makes no skill twice', () => {
  const project = repository(copies)
  expect(said(project.migrate())).toMatch(/\.cursorrules: This is a copy.*--unify/)
  project.migrate('.cursorrules')
  expect(project.skills()).toEqual(['releasing', 'translating'])
  expect(project.read('.cursorrules')).toContain('`.claude/skills/releasing/SKILL.md`')
})

test('--skills-dir chooses the folder, Claude Code gets a link, and later runs follow the index', () => {
  const project = repository({'CLAUDE.md': guide})
  project.migrate('--skills-dir', '.agents/skills')
  project.append('AGENTS.md', section('Printing labels', 'label'))
  project.migrate()
  expect(project.read('AGENTS.md')).toContain('`.agents/skills/printing-labels/SKILL.md`')
  expect(project.tree()['.claude/skills']).toBe('-> ../.agents/skills')
  expect(project.run('migrate', '--skills-dir', '../x').stderr).toContain('--skills-dir')
})

test.each(['.home/.claude/CLAUDE.md', '.home/.claude', '.home'])(
  'a personal file keeps all under ~/.claude: %s',
  (path) => {
    const project = repository({'.home/.claude/CLAUDE.md': guide})
    const {files, tokens} = project.migrate(path)
    expect(files.map((file) => file.path).sort()).toEqual([
      'CLAUDE.md',
      'skills/releasing/SKILL.md',
      'skills/translating/SKILL.md'
    ])
    expect(project.read('.home/.claude/CLAUDE.md')).toContain('`~/.claude/skills/releasing/SKILL.md`')
    expect(tokens.listing).toBeGreaterThan(0)
    expect(project.migrate(path).files).toEqual([])
    project.run('undo', path)
    expect(project.read('.home/.claude/CLAUDE.md')).toBe(guide)
  }
)

test('a long skill is reported, and split into its own references', () => {
  const path = '.claude/skills/ops/SKILL.md'
  const parts = Array.from({length: 12}, (_, at) => `## Task ${'abcdefghijkl'[at]}x\n\n${steps(`t${at}`, 40)}\n`)
  const project = repository({
    'CLAUDE.md': opening,
    [path]: skill('ops', 'Use for operations.', `# Ops\n\n## Input\n\nTake $ARGUMENTS.\n\n${parts.join('\n')}`)
  })
  expect(project.json('check').findings).toMatchObject([{id: 'long-skill'}])
  const {tokens, tokensOf, files} = project.migrate(path)
  expect([tokensOf, tokens.before > 5000, tokens.after < 5000]).toEqual(['skill', true, true])
  expect(files.filter((file) => !file.path.startsWith('.claude/skills/ops/references/'))).toEqual([
    {path, action: 'update'}
  ])
  expect(project.read(path)).toMatch(/^---\nname: ops[^]*Take \$ARGUMENTS/)
  expect(project.json('check').findings).toEqual([])
  expect(project.migrate(path).files).toEqual([])
})

test("--unify keeps a title that limits its text, and an import of another package's file", () => {
  const project = repository({
    'AGENTS.md': opening,
    'api/AGENTS.md': 'Be brief.\n',
    'GEMINI.md': '# Production deployment instructions\n\nAsk first.\n\n@api/AGENTS.md\n'
  })
  project.migrate('--unify')
  expect(project.read('AGENTS.md')).toContain('\n# Production deployment instructions\n\nAsk first.\n\n@api/AGENTS.md')
})

test("--unify makes no import of a Cursor rule's @path, and its mdc: links lead to the files", () => {
  const body = 'Copy @src/tpl.ts, as [the template](mdc:src/tpl.ts) says.'
  const project = repository({
    'AGENTS.md': opening,
    'src/tpl.ts': 'export {}\n',
    '.cursor/rules/always.mdc': `---\nalwaysApply: true\n---\n\n${body}\n`,
    '.cursor/rules/pages.mdc': `---\ndescription: Use when adding a page\n---\n\n${body}\n`
  })
  project.migrate('--unify')
  expect(project.read('AGENTS.md')).toContain('Copy \\@src/tpl.ts, as [the template](src/tpl.ts) says.')
  expect(project.read('.claude/skills/pages/SKILL.md')).toContain(
    '\\@src/tpl.ts, as [the template](../../../src/tpl.ts)'
  )
})

test('--unify takes `alwaysApply: "true"` for always-on, as the bill does', () => {
  const rule = '---\ndescription: Tone\nalwaysApply: "true"\n---\n\nBe brief.\n'
  const project = repository({'AGENTS.md': opening, '.cursor/rules/tone.mdc': rule})
  project.migrate('--unify')
  expect([project.read('AGENTS.md'), project.skills()]).toEqual([expect.stringContaining('Be brief.'), []])
})

test('--unify leaves a file that git ignores where it is', () => {
  const project = repository({'AGENTS.md': opening, '.cursorrules': 'My salary.\n', '.gitignore': '.cursorrules\n'})
  const report = project.migrate('--unify')
  expect([report.files, said(report)]).toEqual([[], expect.stringContaining('.cursorrules: Git ignores this')])
})

test('--unify names a fence that would swallow the merged text', () => {
  const project = repository({'AGENTS.md': '# A\n\n```sh\nls\n', '.cursorrules': 'Be brief.\n'})
  expect(() => project.migrate('--unify')).toThrow(/AGENTS\.md:3: this code fence .* unclosed/)
})

test('--hooks works on a file of which nothing moves', () => {
  const project = repository({'CLAUDE.md': '# Project\n\nNever run `make deploy`.\n'})
  project.migrate('--hooks')
  expect(project.read('.claude/hooks/skillshift.mjs')).toContain('make deploy')
})

test("a client's file that gains the root, and a link to one that goes, each get a note", () => {
  const files = {
    'CLAUDE.md': guide,
    'GEMINI.md': 'Answer in German.\n',
    '.cursorrules': guide,
    'a.md': '[Rules](.cursorrules)\n'
  }
  expect(said(repository(files).migrate())).toContain('GEMINI.md: This now loads the root too')
  expect(said(repository(files).migrate('--unify'))).toContain('a.md: It names .cursorrules')
})

test.each(['**/CLAUDE.md', 'apps/*/CLAUDE.md'])(
  "a program that finds a package's file by %s keeps the text there",
  (glob) => {
    const project = repository({'apps/web/CLAUDE.md': guide, 'lint.js': `glob('${glob}')\n`})
    expect(said(project.migrate('apps/web'))).toContain('since lint.js:1 names it')
  }
)
