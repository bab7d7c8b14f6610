import {expect, test} from 'vitest'
import {fixture} from '../support/project.js'
import {guide, opening, repository, said, skill, steps} from './project.js'

test('a skill comes back with its later edits, in one piece, and stays', () => {
  const rule = '9. Never force-push to `main`.'
  const project = repository({
    'CLAUDE.md': guide.replace(/8\. .* release .*/, `$&\n${rule}\n10. Pay $5, as [it](a.md) says.`),
    'a.md': 'A\n'
  })
  project.migrate('--agents', 'claude,codex')
  project.edit('.claude/skills/releasing/SKILL.md', 'Open part 2', 'Sign part 2')
  const before = project.tree()
  expect(project.run('restore', 'releasing', '--dry-run').stdout).toContain('(deleted)')
  expect(project.tree()).toEqual(before)
  project.json('restore', 'releasing')
  const text = `${steps('release').replace('Open part 2', 'Sign part 2')}\n${rule}\n10. Pay $5, as [it](a.md) says.`
  expect(project.read('AGENTS.md')).toContain(`## Releasing\n\n<!-- skillshift: keep -->\n\n${text}\n`)
  expect(project.read('AGENTS.md').match(/force-push|releasing/g)).toEqual(['force-push'])
  expect(project.skills()).toEqual(['translating'])
  expect(project.migrate().files).toEqual([])
  project.run('undo')
  expect(project.tree()).toEqual(before)
})

test('its patch applies', () => {
  const project = repository({'CLAUDE.md': guide})
  project.migrate()
  project.git(['apply'], project.run('restore', 'releasing', '--patch').stdout)
  expect(project.skills()).toEqual(['translating'])
})

test('restoring every skill of the fixture gives back every line, and no index', () => {
  const text = fixture('repository.md')
  const project = repository({'CLAUDE.md': text})
  for (const {name} of project.migrate('--bridge', 'none').skills) project.json('restore', name)
  const linesOf = (all) =>
    all
      .split('\n')
      .filter((line) => /\w/.test(line) && !/skillshift:|\]\(|^#!|```/.test(line))
      .sort()
  expect(linesOf(project.read('CLAUDE.md'))).toEqual(linesOf(text))
  expect(project.has('.claude')).toBe(false)
})

test('a skill without headings gets one, and a file that is not text stays', () => {
  const project = repository({
    'AGENTS.md': opening,
    '.claude/skills/labels/SKILL.md': skill('labels', 'Labels.', 'Use ![it](logo.png).'),
    '.claude/skills/labels/logo.png': 'x'
  })
  expect(project.json('restore', 'labels').notes).toMatchObject([{file: '.claude/skills/labels/logo.png'}])
  expect(project.read('AGENTS.md')).toContain(
    '## labels\n\n<!-- skillshift: keep -->\n\nUse ![it](.claude/skills/labels/logo.png).'
  )
})

test('an unknown name is refused, with the nearest', () => {
  const project = repository({'CLAUDE.md': guide})
  project.migrate()
  expect(project.run('restore', 'relesing')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "releasing"?')
  })
})

test('a line that leads to a file stays with it once someone has added words, and lost settings are named', () => {
  const page = '- [Deploy](references/deploy.md), on staging only'
  const run = "For this, run `bash .claude/skills/ops/scripts/a.sh --safe` from the project's root."
  const project = repository({
    'AGENTS.md': opening,
    '.claude/skills/ops/SKILL.md': skill(
      'ops',
      'Operations.\nallowed-tools: Read',
      `# Ops\n\nRead the file for the part that you need:\n\n${page}\n\n${run}`
    ),
    '.claude/skills/ops/references/deploy.md': '# Deploy\n\nPush it.\n',
    '.claude/skills/ops/scripts/a.sh': 'ls\n'
  })
  expect(said(project.json('restore', 'ops'))).toMatch(/deploy.md: This stays[^]*a.sh: This stays[^]*allowed-tools/)
  expect(project.read('AGENTS.md')).toMatch(/on staging only[^]*a\.sh --safe/)
})

test('steps keep their order, in the root and when they come back', () => {
  const step = (title, marker) => `### ${title}\n\n<!-- skillshift: ${marker} -->\n\n${steps(title.slice(3), 3)}\n\n`
  const loop = `## Workflow\n\n${step('1. Plan', 'keep')}${step('2. Commit', 'move')}${step('3. Review', 'keep')}`
  const ops = `## Ops\n\n<!-- skillshift: move -->\n\n### Alpha\n\n${steps('alpha')}\n\n### Beta\n\n${steps('beta')}\n\nNever force-push.\n`
  const project = repository({'CLAUDE.md': opening + loop + ops})
  const {skills} = project.migrate()
  expect(project.read('AGENTS.md')).toMatch(/### 2\. Commit\n\nMore in the `[\w-]+` skill\.\n\n### 3/)
  for (const {name} of skills) project.json('restore', name)
  expect(project.read('AGENTS.md').match(/(?<=^### ).*/gm)).toEqual([
    '1. Plan',
    '2. Commit',
    '3. Review',
    'Alpha',
    'Beta'
  ])
})
