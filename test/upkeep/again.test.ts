import {describe, expect, test} from 'vitest'
import {guide, opening, repository, restore, said, section, skill, steps} from './project.js'

const releasing = '.claude/skills/releasing/SKILL.md'

function migrated(files = {}) {
  const project = repository({'CLAUDE.md': guide, ...files})
  project.migrate()
  project.commit()
  return project
}

test('a new section on the subject of a skill is added to its end, and nothing else in it changes', () => {
  const project = migrated()
  project.edit(releasing, '# Releasing\n', '# Releasing\n\nOur   own words.\n')
  const [before, root] = [project.read(releasing), project.read('AGENTS.md')]
  project.append('AGENTS.md', section('Releasing a hotfix', 'hotfix'))
  expect(project.migrate().skills).toMatchObject([{name: 'releasing', existed: true}])
  expect(project.read(releasing)).toBe(`${before}\n# Releasing a hotfix\n\n${steps('hotfix')}\n`)
  expect(project.read('AGENTS.md')).toBe(root)
  expect(project.migrate().files).toEqual([])
})

test('a section on another subject gets a skill of its own', () => {
  const project = migrated()
  project.append('AGENTS.md', section('Printing labels', 'label'))
  project.migrate()
  expect(project.skills()).toEqual(['printing-labels', 'releasing', 'translating'])
})

test.each(['answer', 'plan'])('an %s adds to a skill by its name', (kind) => {
  const project = migrated()
  const line = project.read('AGENTS.md').split('\n').length + 1
  project.append('AGENTS.md', section('Announcing', 'news'))
  const plan = project.json('plan')
  plan.sections.at(-1).name = 'releasing'
  const answer = {version: 1, skills: [{name: 'releasing', lines: [[line, line + 12]]}]}
  project.write('given.json', JSON.stringify({plan, answer}[kind]))
  project.migrate(`--${kind}`, 'given.json')
  expect(project.read(releasing)).toContain(steps('news'))
  expect(project.skills()).toEqual(['releasing', 'translating'])
})

test('what would make a skill too long goes to its references', () => {
  const project = migrated()
  project.append(releasing, '- x\n'.repeat(440))
  project.append('AGENTS.md', section('Releasing a hotfix', 'hotfix'))
  project.migrate()
  expect(project.read('.claude/skills/releasing/references/releasing-hotfix.md')).toContain(steps('hotfix'))
})

test('the index follows skills that are added, renamed and deleted, and keeps edited words', () => {
  const project = migrated()
  project.edit('AGENTS.md', /- .*(: `.claude\/skills\/releasing)/, '- Friday work$1')
  project.move('.claude/skills/releasing', '.claude/skills/ship')
  project.edit('.claude/skills/ship/SKILL.md', 'name: releasing', 'name: ship')
  project.remove('.claude/skills/translating')
  project.write('.claude/skills/labels/SKILL.md', skill('labels', 'Prints labels. Use when printing a *label*.'))
  project.migrate()
  expect(project.read('AGENTS.md').match(/^- .*/gm)).toEqual([
    '- Friday work: `.claude/skills/ship/SKILL.md`',
    '- Printing a \\*label\\*: `.claude/skills/labels/SKILL.md`'
  ])
  expect(project.json('check').findings).toEqual([])
})

test('a skill that git ignores stays out of the index', () => {
  const project = migrated({'.gitignore': 'mine/\n', '.claude/skills/mine/SKILL.md': skill('mine', 'My notes.')})
  expect(project.read('AGENTS.md')).not.toContain('mine')
})

test('text that a skill has already makes no second one, and a version that differs stays whole, with a note', () => {
  const project = repository({
    'CLAUDE.md': guide.replace('Open part 3 of the release', 'Sign part 3 of the release'),
    '.claude/skills/ship/SKILL.md': skill('ship', 'Use when shipping.', `# Releasing\n\n${steps('release')}`)
  })
  const report = project.migrate()
  expect(project.skills()).toEqual(['ship', 'translating'])
  expect(project.read('AGENTS.md')).toContain(steps('release').replace('Open part 3', 'Sign part 3'))
  expect(project.read('.claude/skills/ship/SKILL.md')).toContain(steps('release'))
  expect(said(report)).toContain('"Releasing" stays, since it is in the skill ship too')
  expect(project.migrate().files).toEqual([])
})

test.each([
  [{'skillshift.config.json': '{"version": 1, "keep": ["Stile"]}'}, 'unmatched-pattern', 'Did you mean "Style"?'],
  [
    {'CLAUDE.md': `${guide}\n## Undoing\n\n<!-- skilshift: keep -->\n\n${steps('undo', 20)}\n`},
    'mistyped-marker',
    'skilshift'
  ]
])('a typo is reported: %#', (files, id, words) => {
  const project = repository({'CLAUDE.md': guide, ...files})
  expect(project.json('check').findings).toMatchObject([{id}])
  expect(said(project.migrate())).toContain(words)
  expect(project.skills()).toEqual(['releasing', 'translating'])
})

test('check says what --fix can mend, --fix mends it, and undo takes that back', () => {
  const project = migrated()
  project.remove('.claude/skills/translating')
  project.write('.claude/skills/labels.md', skill('labels', 'Use when printing labels.', 'See [it](../../README.md).'))
  project.write('.claude/skills/fees/SKILL.md', skill('fee', 'Use when: charging fees.', 'It costs $15.'))
  project.write('README.md', 'Acme\n')
  const before = project.tree()
  const {findings} = project.json('check')
  expect(
    findings
      .filter(({fixable}) => fixable)
      .map(({id}) => id)
      .sort()
  ).toEqual(['dead-index-line', 'flat-skill', 'invalid-skill', 'unindexed-skill', 'unsafe-skill'])
  expect(project.run('check', '--fix', '--dry-run').stdout).toContain('+It costs \\$15.')
  expect(project.tree()).toEqual(before)
  expect(project.json('check', '--fix').findings).toEqual([])
  expect(project.read('.claude/skills/labels/SKILL.md')).toContain('(../../../README.md)')
  project.run('undo')
  expect(project.tree()).toEqual(before)
})

test('the pull request is described after the migration as it was before', () => {
  const project = repository({'CLAUDE.md': guide})
  const describe = () => project.run('migrate', '--format', 'markdown').stdout
  const before = describe()
  expect(before).toContain(`| CLAUDE.md | 11-22 | ${releasing} |`)
  expect(before).toMatch(/```mermaid\nxychart-beta[^`]*bar \[\d+, \d+\][^]*--color-moved/)
  project.migrate()
  expect(describe()).toBe(before)
  expect(repository({'CLAUDE.md': opening}).run('--format', 'markdown').stdout).toContain('nothing to describe')
})

test("people's own lines in the index stay, also when its last skill goes", () => {
  const project = migrated()
  const own = '- Always check `process.env`\n- Ask in the channel.'
  project.edit('AGENTS.md', /^- .*translating.*/m, `$&\n  - Ask Support first.\n${own}`)
  project.remove('.claude/skills')
  project.migrate()
  expect(project.read('AGENTS.md')).toContain(`  - Ask Support first.\n${own}`)
  expect(project.read('AGENTS.md')).not.toContain('releasing')
})

test('a skill that git ignores takes no text out of the repository', () => {
  const project = repository({
    'CLAUDE.md': guide,
    '.gitignore': 'mine/\n',
    '.claude/skills/mine/SKILL.md': skill('mine', 'Mine.', `# Releasing\n\n${steps('release')}`)
  })
  project.migrate()
  expect(project.read(releasing)).toContain(steps('release'))
})

test('text is no repeat where a link or the heading above it differs', () => {
  const link = (file) => `${steps('release')}\n\nRead [the guide](${file}#tags).`
  const project = repository({
    'CLAUDE.md': `${opening}${section('Releasing', 'release').replace(steps('release'), link('new.md'))}\n## Production\n\n#${section('Rollback', 'undo')}`,
    '.claude/skills/ship/SKILL.md': skill('ship', 'Ship.', `# Releasing\n\n${link('../../../old.md')}`),
    '.claude/skills/staging/SKILL.md': skill('staging', 'Staging.', `# Staging\n\n## Rollback\n\n${steps('undo')}`)
  })
  const {skills} = project.migrate()
  expect(project.read('AGENTS.md')).toContain('(new.md#tags)')
  expect(project.read(skills.at(-1).path)).toMatch(/# Production[^]*Rollback[^]*undo checklist/)
})

test('`check --fix` leaves the target of a link where it is', () => {
  const project = repository({
    'CLAUDE.md': opening,
    'docs/labels.md': skill('labels', 'Labels.'),
    '.claude/skills/labels.md': {link: '../../docs/labels.md'}
  })
  expect(project.json('check', '--fix').fixed).toEqual([])
})

test('a new line joins the list whose only line is mended in the same run', () => {
  const project = repository({'CLAUDE.md': `${opening}${section('Releasing', 'release')}`})
  project.migrate()
  project.move('.claude/skills/releasing', '.claude/skills/ship')
  project.write('.claude/skills/printing/SKILL.md', skill('printing', 'Use when printing.'))
  project.json('check', '--fix')
  expect(project.read('AGENTS.md')).toMatch(/ship\/SKILL\.md`\n- .*printing\/SKILL\.md`\n/)
})

test('one skill cannot take the same words from two roots whose link label leads to different files', () => {
  const text = `${opening}## Releasing\n\nRead [the guide][spec].\n\n[spec]: docs/guide.md\n`
  const project = repository({'.claude/CLAUDE.md': text, 'AGENTS.md': text, 'a.js': '// .claude/CLAUDE.md\n'})
  const plan = project.json('plan')
  for (const entry of plan.sections)
    if (entry.heading[0] === 'Releasing') Object.assign(entry, {destination: 'skill', name: 'releasing'})
  project.write('plan.json', JSON.stringify(plan))
  expect(project.run('migrate', '--plan', 'plan.json').stderr).toMatch(
    /AGENTS\.md:15: \.claude\/CLAUDE\.md gives \[spec\] another meaning.*Rename the label/
  )
})

test.each(['my labels', 'étiquettes', 'c++', 'ラベル'])(
  'a skill in the folder %s is listed once, until it goes',
  (name) => {
    const project = migrated()
    project.write(`.claude/skills/${name}/SKILL.md`, skill(name, 'Prints labels. Use when printing a label.'))
    project.migrate()
    project.commit()
    expect(project.read('AGENTS.md')).toContain(`\`.claude/skills/${name}/SKILL.md\``)
    expect(project.migrate().files).toEqual([])
    project.remove(`.claude/skills/${name}`)
    project.migrate()
    expect(project.read('AGENTS.md')).not.toContain(name)
  }
)

test('the marks of a run say what they mean, and a later run follows them', () => {
  const project = repository({
    'CLAUDE.md': `${guide}\n## Printing labels\n\n${steps('label', 20)}\n`,
    '.claude/skills/fees/SKILL.md': skill('fees', 'Use when charging fees.')
  })
  const plan = project.json('plan')
  plan.sections.at(-1).destination = 'root'
  project.write('plan.json', JSON.stringify(plan))
  project.migrate('--plan', 'plan.json')
  expect(project.read('AGENTS.md').match(/<!-- skillshift:(?:stays|unlisted).*/g)).toEqual([
    '<!-- skillshift:stays Headings whose text later runs leave in this file: printing-labels -->',
    '<!-- skillshift:unlisted Skills that were here first, and are not added above: fees -->'
  ])
  expect(project.read(releasing)).toMatch(/^ {2}skillshift: "?moved from CLAUDE\.md, index line checksum \w{6}"?$/m)
  expect([project.migrate().files, project.json('check').findings]).toEqual([[], []])
})

test('after a rename, `check --fix` mends the links to a skill and the path of its script', () => {
  const program =
    'Run this:\n\n```bash\n#!/bin/bash\nset -e\ngit fetch\ngit tag -l\ngit describe\ngit status\ngit log\ngit push\n```'
  const link = 'See [it](#releasing), not `docs/releasing/a.md`.'
  const text = `${opening}${link}\n\n${section('Releasing', 'release')}\n${program}\n\n${section('Translating', 'locale')}9. ${link}\n`
  const project = migrated({'CLAUDE.md': text})
  const [root, own, other] = ['AGENTS.md', releasing, '.claude/skills/translating/SKILL.md'].map(project.read)
  expect(own).toContain('skills/releasing/scripts/')
  project.move('.claude/skills/releasing', '.claude/skills/ship')
  project.json('check', '--fix')
  expect(project.read('AGENTS.md')).toBe(root.replaceAll('skills/releasing/', 'skills/ship/'))
  expect(project.read('.claude/skills/translating/SKILL.md')).toBe(other.replace('../releasing/', '../ship/'))
  expect(project.read('.claude/skills/ship/SKILL.md')).toBe(own.replace(/(?<=name: |skills\/)releasing/g, 'ship'))
})

describe('a licence comment at the top of the root', () => {
  const tags = 'SPDX-FileCopyrightText: 2025 Acme\nSPDX-License-Identifier: MIT\n'
  const awk = "Count them:\n\n```sh\nawk '{print $1}'\n```\n"

  test.each([`<!--\n${tags}-->`, '<!--\n  Licensed to the Acme Foundation under one or more agreements.\n-->'])(
    'is in each new file, and is gone with the skill: %s',
    (comment) => {
      const text = `${comment}\n\n${guide}\n${awk}`
      const project = repository({'AGENTS.md': text})
      const {files} = project.migrate()
      expect(files.map(({path}) => path)).toContain('.claude/skills/translating/references/translating.md')
      for (const {path} of files.filter((file) => file.path.endsWith('.md')))
        expect(
          project
            .read(path)
            .replace(/^---\n[^]*?\n---\n\n/, '')
            .split(comment)
        ).toEqual(['', expect.any(String)])
      expect([project.migrate().files, project.json('check').findings]).toEqual([[], []])
      for (const name of project.skills()) restore(project, name)
      expect(project.read('AGENTS.md')).toBe(text.replaceAll('skillshift: move', 'skillshift: keep'))
    }
  )

  test('goes beside a file that can hold none, where REUSE is set up', () => {
    const answer = {version: 1, skills: [{name: 'releasing', lines: [[16, 27]], requests: [{request: 'Ship it'}]}]}
    const project = repository({
      'AGENTS.md': `<!--\n${tags}-->\n\n${opening}${section('Releasing', 'release')}`,
      'LICENSES/MIT.txt': 'MIT\n',
      'a.json': JSON.stringify(answer)
    })
    project.migrate('--answer', 'a.json')
    expect(project.read('.claude/skills/releasing/evals/requests.json.license')).toBe(tags)
    restore(project, 'releasing')
    expect(project.has('.claude')).toBe(false)
  })

  test('is not taken for one if it says something else', () => {
    const project = migrated({'CLAUDE.md': `<!-- Ask Sam about the copyright. -->\n\n${guide}`})
    expect(project.read(releasing)).not.toContain('Sam')
  })
})
