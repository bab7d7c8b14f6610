import {execSync} from 'node:child_process'
import fs from 'node:fs'
import {describe, expect, test} from 'vitest'
import {guide, repository, said, section, steps} from './project.js'

const releasing = '.claude/skills/releasing/SKILL.md'

/** Migrates, after the git command that a refusal names. It gives that refusal. */
function migrateAsAdvised(project) {
  const {status, stderr} = project.run('migrate', '--yes')
  if (status === 0) return ''
  project.git(/`git (.*?)`/.exec(stderr)[1].split(' '))
  project.migrate()
  return stderr
}

describe.each([
  ['import', 'AGENTS.md'],
  ['none', 'CLAUDE.md']
])('with the bridge %s', (bridge, root) => {
  /** The branch edits the old file, main is migrated and edited, and the merge takes the branch's file. */
  function merged(theirs, ours = () => undefined, text = guide, files = {}) {
    const project = repository({'CLAUDE.md': text, 'docs/a.md': 'A\n', ...files})
    project.git(['checkout', '-qb', 'old'])
    project.write('CLAUDE.md', theirs(text))
    project.commit()
    project.git(['checkout', '-q', '-'])
    project.migrate('--bridge', bridge)
    ours(project)
    project.commit()
    const before = {root: project.read(root), skill: project.read(releasing), claude: project.read('CLAUDE.md')}
    project.git(['merge', '-q', '--no-commit', '-s', 'ours', 'old'])
    project.git(['checkout', 'old', '--', 'CLAUDE.md'])
    project.commit()
    const report = project.migrate('--bridge', bridge)
    expect(project.migrate('--bridge', bridge).files).toEqual([])
    return {project, before, report}
  }
  const signed = (text) => text.replace('Open part 3 of the release', 'Sign part 3 of the release')

  test('a reworded step reaches its skill, beside our own edits', () => {
    const {project, before} = merged(signed, ({edit}) => {
      edit(releasing, 'part 6', 'part six')
      edit(root, 'tabs', 'two tabs')
    })
    expect(project.read(releasing)).toBe(signed(before.skill))
    expect([project.read(root), project.read('CLAUDE.md')]).toEqual([before.root, before.claude])
  })

  test("the figures are Claude Code's, which has been loading the branch's whole file", () => {
    const {report} = merged(signed)
    expect(report.tokensOf).toBe('claude')
    expect(report.tokens.after).toBeLessThan(report.tokens.before * 0.7)
  })

  test('additions and deletions go where their neighbours are, with links and prices intact', () => {
    const {project, before} = merged((text) =>
      text
        .replace(/2\. .* release .*\n/, '')
        .replace(/8\. .* release .*\n/, '$&9. Read [it](docs/a.md), for $5.\n')
        .replace('tabs.', 'tabs.\n\nEnd files with a newline.')
    )
    expect(project.read(releasing)).toBe(
      `${before.skill.replace(/2\. .*\n/, '')}9. Read [it](../../../docs/a.md), for \\$5.\n`
    )
    expect(project.read(root)).toBe(before.root.replace('tabs.', 'tabs.\n\nEnd files with a newline.'))
  })

  test('a new guardrail in a section that has moved is always-on', () => {
    const {project} = merged((text) => text.replace(/8\. .* release .*\n/, '$&\nNever force-push to main.\n'))
    expect(project.read(root)).toContain('## Releasing\n\nNever force-push to main.')
    expect(project.read(releasing)).toContain('Never force-push to main.')
  })

  test('a new section is judged like any other, and a deleted one takes its skill along', () => {
    const {project} = merged((text) =>
      text.replace(
        section('Translating', 'locale'),
        section('Printing labels', 'label')
          .replaceAll('Open part', 'Tear off sheet')
          .replaceAll('checklist and fill in its fields', 'roll')
      )
    )
    expect(project.skills()).toEqual(['printing-labels', 'releasing'])
    expect(project.read(root)).not.toContain('translating')
  })

  test('a renamed heading takes the place of the old one', () => {
    const {project, before} = merged((text) =>
      text.replace('## Releasing', '## Shipping').replace('## Translating', '## Wording')
    )
    expect(project.skills()).toEqual(['shipping', 'wording'])
    expect(project.read('CLAUDE.md').includes('Indent')).toBe(before.claude.includes('Indent'))
  })

  test('an edit beside code that has gone to a reference is no conflict', () => {
    const text = guide.replace(/8\. .* release .*\n/, "$&\nCount them:\n\n```sh\nawk '{print $1}'\n```\n")
    const edit = (all) => all.replace('Open part 8 of the release', 'Sign part 8 of the release')
    const {project, before} = merged(edit, undefined, text)
    expect([project.read(releasing), project.read(root)]).toEqual([edit(before.skill), before.root])
  })

  test('where both sides changed a section, both versions stay whole, with a note', () => {
    const {project, before, report} = merged(signed, ({edit}) => edit(releasing, 'Open part 3', 'Print part 3'))
    expect(project.read(releasing)).toBe(before.skill)
    expect(project.read(root)).toContain(signed(steps('release')))
    expect(said(report)).toContain(
      `Both sides changed "Releasing". The old branch's version is in ${root}, and the migrated version is in ${releasing}.`
    )
    expect(said(report)).not.toContain('order')
  })

  test('an edit that a skill cannot hold is not blamed on both sides', () => {
    const {project, report} = merged((text) => text.replace(/8\. .* release .*\n/, '$&\n<!-- Ask Ann -->\n'))
    expect(project.read(root)).toContain('<!-- Ask Ann -->')
    expect(said(report)).toContain('An edit of "Releasing" could not be carried.')
  })

  test('a new order of sections is reported', () => {
    const {project, before, report} = merged((text) => text.replace(/(## Style[^]*?)(## Releasing[^]*)/, '$2\n$1'))
    expect(project.read(root)).toBe(before.root)
    expect(said(report)).toContain('The old branch put "Style" below "Translating"')
  })

  test("the markdownlint comment at a skill's end is no edit of ours", () => {
    const edit = (text) => text.replace('Open part 8 of the release', 'Sign it').replace(/\n## Translating[^]*/, '')
    const {project, before} = merged(edit, undefined, guide, {'.markdownlint.json': '{}'})
    expect(before.skill).toContain('markdownlint-disable-file')
    expect(project.read(releasing)).toBe(edit(before.skill))
    expect(project.skills()).toEqual(['releasing'])
  })

  describe('a definition', () => {
    const cite = (mark) => guide.replace('part 3 of the release', `$& ${mark}`)
    const help = '\n## Help\n\n<!-- skillshift: keep -->\n\nAsk in the chat'
    const link = `${cite('[guide][g]')}${help}.\n\n[g]: https://example.com/v1\n`
    const footnote = `${cite('[^1]').replace('## Translating', '[^1]: See v1.\n\n$&')}${help}[^1].\n`
    const renew = (text) => text.replace('v1', 'v2')

    test.each([
      ["at the file's end", link],
      ['that the root and a skill use', footnote],
      ['that a footnote uses', `${footnote.replace('v1', '[it][g]')}\n[g]: docs/a.md?v1\n`],
      ['that nothing uses', `${guide}${help}.\n\n[g]: https://example.com/v1\n`]
    ])('%s is changed wherever it stands', (_, text) => {
      const {project, before, report} = merged(renew, undefined, text)
      expect([project.read(root), project.read(releasing)]).toEqual([renew(before.root), renew(before.skill)])
      expect(said(report)).not.toMatch(/Both sides|It stays/)
    })

    test('that is new follows its use', () => {
      const {project, before} = merged(() => link, undefined, `${guide}${help}.\n`)
      expect(project.read(root)).toBe(before.root)
      expect(project.read(releasing)).toMatch(/\[guide\]\[g\][^]*fields.\n\n\[g\]: https:..example.com.v1\n$/)
    })

    test('that both sides changed stays in both versions', () => {
      const {project, before, report} = merged(renew, ({edit}) => edit(releasing, 'v1', 'v3'), link)
      expect(project.read(releasing)).toBe(before.skill)
      expect(project.read(root).match(/^\[g\].*/gm)).toEqual(['[g]: https://example.com/v2'])
      expect(said(report)).toContain('Both sides changed "Releasing"')
    })

    test('stays for newer text that uses it, with a note', () => {
      const other = '.claude/skills/translating/SKILL.md'
      const {project, report} = merged(
        renew,
        ({append}) => append(other, 'See [g].\n\n[g]: https://example.com/v1\n'),
        link
      )
      expect(project.read(other).match(/^\[g\].*/gm)).toEqual(['[g]: https://example.com/v1'])
      expect(said(report)).toContain(`${other}: The old branch changed or deleted [g]`)
    })

    test('keeps no skill alive whose section the branch has deleted', () => {
      const {project} = merged((text) => text.replace(/## Releasing[^]*(?=## Translating)/, ''), undefined, link)
      expect(project.skills()).toEqual(['translating'])
    })
  })

  test('where git shows no old branch, a text that resembles a skill is new, and the skill stays as it is', () => {
    const project = repository({'CLAUDE.md': guide})
    project.migrate('--bridge', bridge)
    project.commit()
    const before = project.read(releasing)
    project.append(root, signed(section('Releasing', 'release')))
    expect(said(project.migrate())).toContain('it is in the skill releasing too')
    expect(project.read(releasing)).toBe(before)
    expect(project.read(root)).toContain(signed(steps('release')))
  })
})

test.each([
  ['inside the index', 'Open part 2 of the release', releasing],
  ['in place of its end', 'Open part 8 of the locale', '.claude/skills/translating/SKILL.md']
])('a merge that leaves lines %s is refused, with a command that lets them be carried', (_, words, skill) => {
  const project = repository({'CLAUDE.md': `${guide}\n## Help\n\nAsk in the chat.\n`})
  project.git(['checkout', '-qb', 'old'])
  project.edit('CLAUDE.md', words, 'Sign it')
  project.commit()
  project.git(['checkout', '-q', '-'])
  project.migrate('--bridge', 'none')
  project.commit()
  const [root, before] = [project.read('CLAUDE.md'), project.read(skill)]
  project.git(['merge', '-q', '-X', 'theirs', '--no-edit', 'old'])
  expect(migrateAsAdvised(project)).toContain("mixed an old branch's lines into it")
  expect([project.read('CLAUDE.md'), project.read(skill)]).toEqual([root, before.replace(words, 'Sign it')])
})

test('an index that has lost a marker is reported, and gets no second one', () => {
  const project = repository({'CLAUDE.md': guide})
  project.migrate('--bridge', 'none')
  project.edit('CLAUDE.md', '<!-- /skillshift:index -->', '')
  const before = project.tree()
  expect(project.run('migrate', '--yes').stderr).toContain('its index has lost one of its two markers')
  expect(project.run('check', '--fix').stdout).toContain('The index has lost one of its two markers.')
  expect(project.tree()).toEqual(before)
})

test.each(['rebase', 'cherry-pick'])('a %s that has stopped at the conflict is carried too', (command) => {
  const project = repository({'CLAUDE.md': guide})
  project.git(['branch', 'new'])
  project.edit('CLAUDE.md', 'Open part 2 of the release', 'Sign it')
  project.commit()
  project.git(['branch', 'old'])
  project.git(['checkout', '-q', 'new'])
  project.migrate()
  project.commit()
  const before = project.read(releasing)
  expect(() => project.git(command === 'rebase' ? ['rebase', 'new', 'old'] : ['cherry-pick', 'old'])).toThrow()
  project.git(['checkout', '-q', '--theirs', 'CLAUDE.md'])
  project.git(['add', 'CLAUDE.md'])
  project.migrate()
  expect(project.read(releasing)).toBe(before.replace('Open part 2 of the release', 'Sign it'))
  expect(project.read('CLAUDE.md')).toBe('@AGENTS.md\n')
})

test('a merge that brings back only one section is refused, with a command that lets its edit be carried', () => {
  const help = `## Help\n\n${steps('help').replaceAll('Open part', 'Ask about part')}\n`.replace(
    '\n\n',
    '\n\n<!-- skillshift: keep -->\n\n'
  )
  const project = repository({'CLAUDE.md': `${guide}\n${help}\n${section('Packing', 'box')}`})
  const edit = (text) => text.replace('Open part 2 of the box', 'Sign it')
  project.git(['checkout', '-qb', 'old'])
  project.write('CLAUDE.md', edit(project.read('CLAUDE.md')))
  project.commit()
  project.git(['checkout', '-q', '-'])
  project.migrate('--bridge', 'none')
  project.commit()
  const packing = '.claude/skills/packing/SKILL.md'
  const [root, before] = [project.read('CLAUDE.md'), project.read(packing)]
  project.git(['merge', '-q', '-X', 'theirs', '--no-edit', 'old'])
  expect(migrateAsAdvised(project)).toContain("mixed an old branch's lines into it")
  expect([project.read('CLAUDE.md'), project.read(packing)]).toEqual([root, edit(before)])
})

describe('text that the root had kept outlasts the merge of an old branch', () => {
  const rule = 'Never force-push to main.'
  const help = `## Help\n\n<!-- skillshift: keep -->\n\n${steps('help').replaceAll('Open part', 'Ask about part')}\n`
  const signed = (text) => text.replace('Open part 2 of the box', 'Sign it').replace('Ask once', 'Ask twice')
  const cases = {
    'an introduction that a skill repeats': `## Shipping\n\n${rule}\n\n#${section('Packing', 'box')}`,
    'a rule of a section that has moved': `${section('Packing', 'box')}\n${rule}\n`,
    'a section with the heading of one that has moved': `## Packing\n\nAsk once. ${rule}\n\n${help}\n${section('Packing', 'box')}`,
    'nothing of a family that has moved': `## Shipping\n\n<!-- skillshift: move -->\n\nWe ship by post.\n\n### Parcels\n\n#### Packing\n\n${steps('box')}\n`
  }
  const merges = {
    lines: [['merge', '-q', '-X', 'theirs', '--no-edit', 'old']],
    file: [
      ['merge', '-q', '--no-commit', '-s', 'ours', 'old'],
      ['checkout', 'old', '--', 'CLAUDE.md']
    ]
  }
  test.each(Object.keys(cases).flatMap((name) => Object.keys(merges).map((by) => [name, by])))(
    '%s, merged by %s',
    (name, by) => {
      const project = repository({'CLAUDE.md': `${guide}\n${help.replace('Help', 'Support')}\n${cases[name]}`})
      project.git(['checkout', '-qb', 'old'])
      project.write('CLAUDE.md', signed(project.read('CLAUDE.md')))
      project.commit()
      project.git(['checkout', '-q', '-'])
      const {path} = project.migrate('--bridge', 'none').skills.at(-1)
      project.commit()
      const readWords = (file) =>
        project
          .read(file)
          .replace(/<!-- skillshift:.*\n+/g, '')
          .trim()
      const before = [readWords('CLAUDE.md'), readWords(path)]
      for (const command of merges[by]) project.git(command)
      project.commit()
      migrateAsAdvised(project)
      expect([readWords('CLAUDE.md'), readWords(path)]).toEqual(before.map(signed))
      expect(project.migrate().files).toEqual([])
    }
  )
})

test.each([[['CLAUDE.md']], [['AGENTS.md']], [['CLAUDE.md', 'AGENTS.md']]])(
  'of two roots, both are merged in one run where the branch has edited %s',
  (edited) => {
    const own = (title) => `${guide}\n## ${title}\n\n<!-- skillshift: keep -->\n\nAsk about ${title}.\n`
    const project = repository({'CLAUDE.md': own('Help'), 'AGENTS.md': own('Hours')})
    const signed = (text) => text.replace('Open part 3 of the release', 'Sign part 3 of the release')
    const readAll = () => ['CLAUDE.md', 'AGENTS.md', releasing].map((path) => project.read(path))
    project.git(['checkout', '-qb', 'old'])
    for (const path of edited) project.write(path, signed(project.read(path)))
    project.commit()
    project.git(['checkout', '-q', '-'])
    project.migrate()
    project.commit()
    const before = readAll()
    project.git(['merge', '-q', '--no-commit', '-s', 'ours', 'old'])
    project.git(['checkout', 'old', '--', 'CLAUDE.md', 'AGENTS.md'])
    project.commit()
    project.migrate()
    expect(readAll()).toEqual(before.map(signed))
    expect(project.migrate().files).toEqual([])
  }
)

test('a skill that was given a title takes an edit, and goes when the branch deletes all its sections', () => {
  const merge = (edit) => {
    const project = repository({'CLAUDE.md': guide})
    project.git(['checkout', '-qb', 'old'])
    project.write('CLAUDE.md', edit(guide))
    project.commit()
    project.git(['checkout', '-q', '-'])
    project.write('a.json', JSON.stringify({version: 1, skills: [{name: 'chores', lines: [[11, 35]]}]}))
    project.migrate('--answer', 'a.json')
    expect(project.read('.claude/skills/chores/SKILL.md')).toContain('\n# Chores\n')
    project.commit()
    project.git(['merge', '-q', '--no-commit', '-s', 'ours', 'old'])
    project.git(['checkout', 'old', '--', 'CLAUDE.md'])
    project.migrate()
    return project
  }
  const edited = merge((text) => text.replace('Open part 2 of the locale', 'Sign it'))
  expect(edited.read('.claude/skills/chores/SKILL.md')).toMatch(/\n# Chores\n[^]*## Translating[^]*Sign it/)
  expect(merge((text) => text.replace(/\n## Releasing[^]*/, '')).skills()).toEqual([])
})

describe.each(['import', 'none'])('with the bridge %s and a later edit of the root', (bridge) => {
  const signed = (text) => text.replace('Open part 2 of the release', 'Sign it')
  function diverged(edit = signed) {
    const project = repository({'CLAUDE.md': guide})
    project.git(['branch', 'new'])
    project.git(['checkout', '-qb', 'old'])
    project.write('CLAUDE.md', edit(guide))
    project.commit()
    project.git(['checkout', '-q', 'new'])
    project.migrate('--bridge', bridge)
    project.append('CLAUDE.md', 'Use plan mode.\n')
    project.commit()
    return {project, root: project.read('CLAUDE.md'), skill: project.read(releasing)}
  }

  test.each([false, true])(
    'a squash is refused, with a command that brings that edit back (committed: %s)',
    (isCommitted) => {
      const {project, root, skill} = diverged()
      expect(() => project.git(['merge', '--squash', 'old'])).toThrow()
      project.git(['checkout', '-q', '--theirs', 'CLAUDE.md'])
      project.git(['add', 'CLAUDE.md'])
      if (isCommitted) project.commit()
      expect(migrateAsAdvised(project)).toContain(
        '"Releasing" is back from the skill releasing, but git shows no merge'
      )
      expect([project.read('CLAUDE.md'), project.read(releasing)]).toEqual([root, skill])
    }
  )

  test('a copy is refused even where it has reworded all that moved', () => {
    const {project, root, skill} = diverged((text) => text.replaceAll('Open part', 'Sign part'))
    project.git(['checkout', 'old', '--', 'CLAUDE.md'])
    expect(migrateAsAdvised(project)).toContain('git shows no merge')
    expect([project.read('CLAUDE.md'), project.read(releasing)]).toEqual([root, skill])
  })

  test('a branch that has merged the migration can be squashed', () => {
    const {project, root, skill} = diverged()
    project.git(['checkout', '-q', 'old'])
    expect(() => project.git(['merge', 'new'])).toThrow()
    project.git(['checkout', '-q', '--ours', 'CLAUDE.md'])
    project.git(['add', 'CLAUDE.md'])
    project.migrate()
    project.commit()
    project.git(['checkout', '-q', 'new'])
    project.git(['merge', '--squash', 'old'])
    expect([project.read('CLAUDE.md'), project.read(releasing)]).toEqual([root, signed(skill)])
  })
})

test.skipIf(process.platform === 'win32').each([
  ['new', 'merge', 'old'],
  ['old', 'merge', 'new'],
  ['new', 'cherry-pick', 'old']
])(
  'a file that git sets aside for a link is refused, with a command that lets it be carried (on %s, %s %s)',
  (here, command, other) => {
    const project = repository({'CLAUDE.md': guide})
    project.git(['branch', 'new'])
    project.git(['checkout', '-qb', 'old'])
    project.edit('CLAUDE.md', 'Open part 2 of the release', 'Sign it')
    project.commit("Don't wait")
    project.git(['checkout', '-q', 'new'])
    project.migrate('--bridge', 'symlink')
    project.commit()
    const [root, skill] = [project.read('AGENTS.md'), project.read(releasing)]
    project.git(['checkout', '-q', here])
    expect(() => project.git([command, other])).toThrow()
    execSync(/`(mv .*?)`/.exec(project.run('migrate', '--yes').stderr)[1], {cwd: project.root})
    project.migrate()
    expect(fs.readlinkSync(project.at('CLAUDE.md'))).toBe('AGENTS.md')
    expect(project.read('AGENTS.md')).toBe(root)
    expect(project.read(releasing)).toBe(skill.replace('Open part 2 of the release', 'Sign it'))
    expect(project.git(['ls-files', '--unmerged'])).toBe('')
  }
)
