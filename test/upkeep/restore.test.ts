import fs from 'node:fs'
import {describe, expect, test} from 'vitest'
import {prepareMigration, openProject, planByAnswer} from '../../src/commands/project.js'
import {migrate} from '../../src/index.js'
import {writeChanges} from '../../src/workspace/write.js'
import {markdown} from '../migrate/memory.js'
import {fixture, makeProject} from '../support/project.js'
import {readLines, readSections} from './oracle.js'
import {guide, opening, repository, restore, said, section, skill, steps} from './project.js'

/** Without git and the undo record, nothing remembers the root as it was. */
const forget = (project) => fs.rmSync(project.at('.skillshift'), {recursive: true, force: true})

test('a skill comes back with its later edits, in one piece, and stays', () => {
  const rule = 'Never force-push to `main`.'
  const project = repository({
    'CLAUDE.md': guide.replace(/8\. .* release .*/, `$&\n9. Pay $5, as [it](a.md) says.\n\n${rule}`),
    'a.md': 'A\n'
  })
  project.migrate('--agents', 'claude,codex')
  project.edit('.claude/skills/releasing/SKILL.md', 'Open part 2', 'Sign part 2')
  const before = project.tree()
  expect(project.run('restore', 'releasing', '--dry-run').stdout).toContain('(deleted)')
  expect(project.tree()).toEqual(before)
  project.json('restore', 'releasing')
  const text = `${steps('release').replace('Open part 2', 'Sign part 2')}\n9. Pay $5, as [it](a.md) says.\n\n${rule}`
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

test.each([true, false])('restoring every skill gives back each line under its headings (git: %s)', (git) => {
  const text = fixture('repository.md')
  const project = git ? repository({'CLAUDE.md': text}) : makeProject({'CLAUDE.md': text}, {git})
  const {skills} = migrate(project.root, {bridge: 'none'})
  expect(skills.length).toBeGreaterThan(3)
  forget(project)
  for (const {name} of skills.toReversed()) restore(project, name)
  const read = git ? readLines : readSections
  // A program comes back with the first line that it was given as a script.
  expect(read(project.read('CLAUDE.md').replace(/^#!.*/gm, ''))).toEqual(read(text.replace(/^#!.*/gm, '')))
  expect(project.has('.claude')).toBe(false)
})

describe('a section that an answer has divided', () => {
  const item = (word) => `- The ${word} job reads the queue and writes each of its records to the ledger.`
  const [lead, words] = ['The jobs are these:', ['alpha', 'beta', 'gamma', 'delta']]
  const text = markdown('# Acme', '## Jobs', lead, words.map(item).join('\n'), '## Style', 'Use tabs.')

  function divideAndRestore(project, homes) {
    const skills = Object.entries(homes).map(([name, lines]) => ({name, lines: lines.map((line) => [line, line])}))
    const opened = openProject(project.root)
    writeChanges(
      opened.project,
      prepareMigration(opened, {bridge: 'none'}, planByAnswer({version: 1, skills, rules: []}))
    )
    expect(project.skills()).toEqual(Object.keys(homes).sort())
    forget(project)
    for (const {name} of skills) restore(project, name)
    return project.read('CLAUDE.md').replaceAll('<!-- skillshift: keep -->\n\n', '')
  }

  describe.each([[{odd: [7, 9]}], [{odd: [7, 9], even: [8, 10]}], [{last: [10], first: [7]}]])('as %j', (homes) => {
    test('comes back as it was where git remembers it', () => {
      expect(divideAndRestore(repository({'CLAUDE.md': text}), homes)).toBe(text)
    })

    test('has one heading and one lead-in without git', () => {
      const restored = divideAndRestore(makeProject({'CLAUDE.md': text}, {git: false}), homes)
      expect(restored.split('\n').sort()).toEqual(text.split('\n').sort())
      expect(readSections(restored).Jobs.slice(0, 2)).toEqual(['#', lead])
    })
  })
})

test.each([
  ['a table', true],
  ['a table', false],
  ['a fence', true],
  ['a fence', false]
])('%s comes back beside another that starts the same (git: %s)', (kind, git) => {
  const table = (name) =>
    `**The ${name} files:**\n\n${kind === 'a table' ? `| File | Use |\n|---|---|\n| ${name}.ts | Code |` : '```sh\nls\n```'}`
  const text = markdown('# Acme', '## Files', table('web'), table('api'), table('cli'))
  const project = git ? repository({'CLAUDE.md': text}) : makeProject({'CLAUDE.md': text}, {git})
  const opened = openProject(project.root)
  const answer = {version: 1, skills: [{name: 'api', lines: [[11, 15]]}], rules: []}
  writeChanges(opened.project, prepareMigration(opened, {bridge: 'none'}, planByAnswer(answer)))
  forget(project)
  restore(project, 'api')
  expect(project.read('CLAUDE.md').replace('<!-- skillshift: keep -->\n\n', '')).toBe(text)
})

test('subsections come back below the lead-in whose pointer stood for them, and links follow them', () => {
  const long = (topic) => `#${section(topic, topic).replace(steps(topic), steps(topic, 300))}`
  const text = `${opening}See [it](#beta).\n\n## Jobs\n\nNever skip one. They are these:\n\n${long('Beta')}`
  const project = repository({'CLAUDE.md': text})
  const {skills} = migrate(project.root, {bridge: 'none'})
  expect(project.read('CLAUDE.md')).toMatch(/See \[it\]\(\.claude/)
  for (const {name} of skills) restore(project, name)
  expect(project.read('CLAUDE.md')).toBe(text.replace('skillshift: move', 'skillshift: keep'))
})

test("the paths of a skill's own files start at the project's folder afterwards", () => {
  const body = (at) =>
    `1. Run \`${at}scripts/pack.sh\`, not \`scripts/build.sh\`.\n2. Fill in ${at}forms.md and package.json, but no SKILL.md, as @docs/a.md says.\n\n` +
    `\`\`\`sh\n./${at}scripts/pack.sh\n\`\`\`\n\nSee [it](${at}forms.md).`
  const folder = '.claude/skills/pack/'
  const project = repository({
    'AGENTS.md': opening,
    'scripts/build.sh': '',
    'package.json': '{}',
    [`${folder}SKILL.md`]: skill('pack', 'Use when packing.', `# Pack\n\n${body('')}`),
    ...Object.fromEntries(['scripts/pack.sh', 'forms.md', 'package.json'].map((name) => [folder + name, '']))
  })
  restore(project, 'pack')
  expect(project.read('AGENTS.md')).toContain(body(folder))
})

test('a skill without headings gets one, and a file that is not text stays', () => {
  const project = repository({
    'AGENTS.md': opening,
    '.claude/skills/labels/SKILL.md': skill('labels', 'Labels.', 'Use ![it](logo.png).'),
    '.claude/skills/labels/logo.png': 'x'
  })
  expect(project.json('restore', 'labels').notes).toMatchObject([{file: '.claude/skills/labels/logo.png'}])
  expect(project.read('AGENTS.md')).toContain(
    '## Labels\n\n<!-- skillshift: keep -->\n\nUse ![it](.claude/skills/labels/logo.png).'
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

describe('text that holds for one task does not join the rules for all', () => {
  const root = '# Acme\n\n## Rules\n\n<!-- skillshift: keep -->\n\nOpen a pull request.\n'
  const origin = '\nmetadata:\n  skillshift: "from AGENTS.md, index 000000"'

  test.each([
    ['its description', 'Covers hotfixes. Use during an outage.', ''],
    ['a sentence that someone has added', `Covers rules.${origin}`, 'Only during an outage.\n\n']
  ])('where %s limits it', (_, description, opening) => {
    const text = skill('hotfix', description, `${opening}## Rules\n\nPush to main.`)
    const project = repository({'AGENTS.md': root, '.claude/skills/hotfix/SKILL.md': text})
    restore(project, 'hotfix')
    expect(project.read('AGENTS.md').slice(0, root.length)).toBe(root)
    expect(project.read('AGENTS.md').slice(root.length)).toMatch(/^\n## [^]*outage[^]*\n### Rules\n\nPush to main/i)
  })
})

test('a section comes back above a fence that is never closed', () => {
  const project = makeProject({'CLAUDE.md': `${guide}\n## Last\n\n\`\`\`sh\nls\n`}, {git: false})
  for (const {name} of migrate(project.root, {bridge: 'none'}).skills) restore(project, name)
  expect(project.read('CLAUDE.md').match(/(?<=^## ).*/gm)).toEqual(['Style', 'Releasing', 'Translating', 'Last'])
})

test('without git, numbered sections go back to their places', () => {
  const project = makeProject({'AGENTS.md': `${opening}## 1. Plan\n\nThink.\n\n## 3. Review\n\nRead.\n`}, {git: false})
  const head = 'Use when committing.\nmetadata:\n  skillshift: "from AGENTS.md, index 000000"'
  project.write('.claude/skills/commit/SKILL.md', skill('commit', head, '# 2. Commit\n\nSign it.'))
  restore(project, 'commit')
  expect(project.read('AGENTS.md').match(/(?<=^## )\d.*/gm)).toEqual(['1. Plan', '2. Commit', '3. Review'])
})

test('a block that a released version left in the root gives way to the whole section', () => {
  const list = '1. Ask for the item.\n2. Send the label.'
  const whole = `Count from the delivery.\n\nThe price is what was paid.\n\n${list}`
  const project = repository({
    'CLAUDE.md': `# Shop\n\n## Refunds\n\nCount from the delivery.\n\n${list}\n\nMore in the \`refunds\` skill.\n`,
    '.claude/skills/refunds/SKILL.md': skill('refunds', 'Covers “Refunds”.', `# Refunds\n\n${whole}`)
  })
  restore(project, 'refunds')
  expect(project.read('CLAUDE.md')).toContain(`## Refunds\n\n<!-- skillshift: keep -->\n\n${whole}\n`)
})

test('the index keeps the blank line above its list when its first skill is restored', () => {
  const moved = (title) => `## ${title}\n\n<!-- skillshift: move -->\n\nOpen the ${title} checklist.\n\n`
  const project = makeProject({'AGENTS.md': `# Shop\n\n## Style\n\nUse tabs.\n\n${moved('Backups')}${moved('Queues')}`})
  project.run('migrate', '--yes')
  project.run('restore', 'backups')
  expect(project.read('AGENTS.md')).toMatch(/listed here\.\n\n- .*queues/)
})

describe('a scoped rule', () => {
  const text = `${opening}See [them](#handlers-in-api).\n\n${section('Handlers in `api/`', 'handler')}\nPay $5, as [it](a.md) says.\n`
  const [rule, copy] = ['.claude/rules/handlers.md', '.cursor/rules/handlers.mdc']

  function migrated() {
    const project = repository({'CLAUDE.md': text, 'a.md': 'A\n', 'api/main.go': ''})
    const plan = project.json('plan', '--rules', '--bridge', 'none', '--agents', 'claude,cursor')
    plan.sections.at(-1).name = 'handlers'
    migrate(project.root, {plan})
    expect([project.has(rule), project.has(copy)]).toEqual([true, true])
    return project
  }

  test("comes back as a skill does, and Cursor's copy goes", () => {
    const project = migrated()
    expect(project.json('restore', 'handlers').notes).toEqual([])
    expect(project.read('CLAUDE.md')).toBe(text.replace('skillshift: move', 'skillshift: keep'))
    expect([project.has(rule), project.has(copy)]).toEqual([false, false])
  })

  test('leaves a copy that someone has edited, and says so', () => {
    const project = migrated()
    project.edit(copy, 'Open part 2', 'Sign part 2')
    expect(project.json('restore', 'handlers').notes).toMatchObject([{file: copy}])
    expect(project.read(copy)).toContain('Sign part 2')
  })

  test('that no migration wrote is refused, since only its paths limit it', () => {
    const project = repository({'CLAUDE.md': opening, [rule]: '---\npaths: ["api/**"]\n---\n\nReturn JSON.\n'})
    expect(project.run('restore', 'handlers').status).toBe(2)
  })
})

test('a section whose every line has a link or an escape goes back to its place', () => {
  const linked = section('Packing', 'box').replaceAll('checklist', '[checklist](docs/a.md), for $1,')
  const help = '## Help\n\n<!-- skillshift: keep -->\n\nAsk a colleague.\n'
  const project = repository({'AGENTS.md': `${guide}\n${linked}\n${help}`, 'docs/a.md': 'A\n'})
  project.migrate()
  project.commit()
  restore(project, 'packing')
  expect(project.read('AGENTS.md').match(/^## (?:Packing|Help)/gm)).toEqual(['## Packing', '## Help'])
})

test('sections with one heading go back each to its own place', () => {
  const staying = (title) => `## ${title}\n\n<!-- skillshift: keep -->\n\nAsk about ${title}.\n`
  const parts = [section('Packing', 'box'), staying('Help'), section('Packing', 'crate'), staying('Hours')]
  const project = repository({'AGENTS.md': opening + parts.join('\n')})
  const {skills} = project.migrate()
  project.commit()
  for (const {name} of skills) restore(project, name)
  expect(project.read('AGENTS.md').match(/part 1 of the \w+|^## H\w+/gm)).toEqual([
    'part 1 of the box',
    '## Help',
    'part 1 of the crate',
    '## Hours'
  ])
})

describe.each([true, false])("migrating and restoring gives back the author's bytes (git: %s)", (git) => {
  const moving = (heading, ...blocks) => [heading, '<!-- skillshift: move -->', ...blocks].join('\n\n')
  const staying = (heading) => `${heading}\n\n<!-- skillshift: keep -->\n\nAsk about it.`

  test.each([
    ['links', moving('## Packing', 'Read [a](./a.md), [b](a.md), ![c](./docs/../a.md) and <a href="./a.md">d</a>.')],
    ['a definition', `${moving('## Packing', 'Read [a].')}\n\n${staying('## Stamps')}\n\nSee [a].\n\n[a]: ./a.md`],
    [
      'a definition that only it uses',
      `${moving('## Packing', 'Read [a].')}\n\n${staying('## Stamps')}\n\n[a]: ./a.md`
    ],
    ['a link to the root', moving('## Packing', 'See [it](#style).')],
    ['an aligned table', moving('## Packing', '| Box | Price |\n| --- | ----: |\n| Big | $1500 |\n| Bag |    $5 |')],
    ['escapes', moving('## Packing', 'It costs \\$5.', 'Boxes cost $2.')],
    ['a skipped level', `## Post\n\n${moving('#### Packing', 'Box it.')}\n\n${staying('### Stamps')}`],
    [
      'a skipped level in a family',
      moving('## Packing', 'Box it.', '#### Tape', 'Tape it.', '### Labels', 'Print it.')
    ],
    ['a level above the others', `${moving('## Packing', 'Box it.')}\n\n${staying('# Appendix')}`],
    ['separators', `---\n\n${moving('## Packing', 'Box it.')}\n\n\n* * *\n\n${staying('## Stamps')}`]
  ])('with %s', (_, middle) => {
    const text = `${opening}${middle}\n\n${staying('## Help')}\n`
    const project = git
      ? repository({'CLAUDE.md': text, 'a.md': ''})
      : makeProject({'CLAUDE.md': text, 'a.md': ''}, {git})
    migrate(project.root, {bridge: 'none'})
    // Another clone has the history, and no undo record.
    if (git) project.remove('.git/skillshift')
    restore(project, 'packing')
    const markers = /<!-- skillshift: \w+ -->\n\n/g
    expect(project.read('CLAUDE.md').replace(markers, '')).toBe(text.replace(markers, ''))
  })
})

test('sections with no heading in common get a title, which does not come back with them', () => {
  const text = markdown(
    '# Acme',
    '## Design',
    '### Routes',
    'List the API routes.',
    '### Jobs',
    'Queue them.',
    '## Tasks',
    '### Adding a route',
    'Add it.',
    "```sh\nawk '{print $1}'\n```"
  )
  const project = repository({'CLAUDE.md': text})
  const opened = openProject(project.root)
  const skills = [
    {
      name: 'api-routes',
      description: 'Lists the routes. Use when adding one.',
      lines: [
        [5, 7],
        [15, 21]
      ]
    }
  ]
  writeChanges(
    opened.project,
    prepareMigration(opened, {bridge: 'none'}, planByAnswer({version: 1, skills, rules: []}))
  )
  expect(project.read('.claude/skills/api-routes/SKILL.md').match(/^#.*/gm)).toEqual([
    '# API routes',
    '## Design',
    '### Routes',
    '## Tasks',
    '### Adding a route'
  ])
  project.move('.claude/skills/api-routes', '.claude/skills/routes')
  project.json('check', '--fix')
  restore(project, 'routes')
  expect(project.read('CLAUDE.md').replaceAll('<!-- skillshift: keep -->\n\n', '')).toBe(text)
})

describe('every skill comes back where it was', () => {
  /** Splits as an agent would that gives these sections or lines to each skill, and restores the skills in their order. */
  function splitAndRestore(text, homes, inspect?) {
    const project = repository({'CLAUDE.md': text})
    const lines = text.split('\n')
    const findRange = (title) => {
      if (!/^[A-Z]/.test(title)) return [lines.indexOf(title) + 1, lines.indexOf(title) + 1]
      const start = lines.findIndex((line) => line.endsWith(`# ${title}`))
      const end = lines.findIndex((line, at) => at > start && line.startsWith('#'))
      return [start + 1, end < 0 ? lines.length - 1 : end]
    }
    const skills = Object.entries<string[]>(homes).map(([name, titles]) => ({name, lines: titles.map(findRange)}))
    const opened = openProject(project.root)
    writeChanges(
      opened.project,
      prepareMigration(opened, {bridge: 'none'}, planByAnswer({version: 1, skills, rules: []}))
    )
    expect(project.skills()).toEqual(Object.keys(homes).sort())
    inspect?.(project)
    for (const {name} of skills) restore(project, name)
    return project.read('CLAUDE.md').replaceAll('<!-- skillshift: keep -->\n\n', '')
  }
  const style = '## Style\n\nUse tabs.'

  test('from below an added title and a list of references', () => {
    const text = markdown(
      '# Acme',
      '## Ledger',
      steps('ledger', 520),
      style,
      '## Refunds',
      steps('refund'),
      '## Git',
      'Rebase.'
    )
    const inspect = (project) =>
      expect(project.read('.claude/skills/billing-work/SKILL.md')).toMatch(/title added[^]*\(references\//)
    expect(splitAndRestore(text, {'billing-work': ['Ledger', 'Refunds']}, inspect)).toBe(text)
  })

  test.each(['app/(auth)/page.tsx', 'a\\(1.md', '<a (1).md>'])('with a link to %s', (target) => {
    const text = markdown('# Acme', '## Billing', `See [the page](${target}).`, style)
    expect(splitAndRestore(text, {billing: ['Billing']})).toBe(text)
  })

  test('with one copy of a rule whose link has parentheses', () => {
    const rule = 'Never commit secrets to [the page](./app/(auth)/page.tsx).'
    const text = markdown('# Acme', '## Billing', '<!-- skillshift: move -->', steps('bill'), rule, style)
    const project = repository({'CLAUDE.md': text})
    project.migrate('--bridge', 'none')
    restore(project, project.skills()[0])
    expect(project.read('CLAUDE.md')).toBe(text.replace(': move', ': keep'))
  })

  const [billing, refunds] = [`## Billing\n\n${steps('bill')}`, `## Refunds\n\n${steps('refund')}`]
  const quote = '> The ledger job reads the queue and writes each of its records to the ledger.'
  test.each([
    ['between two of its sections', [style, billing, '---', refunds, '## Git', 'Rebase.'], ['Billing', 'Refunds']],
    ['that came to look like a footer', [refunds, style, '---', 'Ask Ann.', billing], ['Refunds', 'Billing']],
    ['that a move added', ['## Jobs', steps('job'), quote, 'Ask Ann.', style, '---', billing], [quote, 'Billing']]
  ])('with no change for a separator %s', (_, blocks, moved) => {
    const text = markdown('# Acme', ...blocks)
    expect(splitAndRestore(text, {'billing-work': moved})).toBe(text)
  })

  test('and the list of what stays goes with the last one', () => {
    const text = markdown('# Acme', style, '## Billing', steps('bill'), '## Printing labels', steps('label', 20))
    const inspect = (project) => expect(project.read('CLAUDE.md')).toContain('skillshift:stays')
    expect(splitAndRestore(text, {billing: ['Billing']}, inspect)).toBe(text)
  })
})
