import {describe, expect, test} from 'vitest'
import {countTokens} from '../../src/tokens/count.js'
import {guide, markdown, migrated, moving, notesOf, onlySkill, release, skillBody, staying} from './memory.js'

const fence = (code, info = 'sh') => `\`\`\`${info}\n${code}\n\`\`\``
const split = (...blocks) => migrated({'CLAUDE.md': markdown('# Shop', ...blocks)}, {bridge: 'none'})
const rootOf = ({files}) => files['CLAUDE.md']
const referencesOf = ({files}) => Object.entries(files).filter(([path]) => path.includes('/references/'))

describe('links', () => {
  test('lead to the same files and headings, in both directions', () => {
    const result = split(
      staying('Style', 'See [how](#tagging) and [this](#style).'),
      moving(
        'Releasing',
        '[a](docs/a.md#b) ![c](<./c d.png>) <img src="e.png"> [f](https://f.dev) [g](#style)',
        '### Tagging',
        '[up](#releasing)'
      )
    )
    expect(rootOf(result)).toContain(`See [how](${onlySkill(result)}#tagging) and [this](#style).`)
    expect(skillBody(result)).toBe(
      markdown(
        '# Releasing',
        '[a](../../../docs/a.md#b) ![c](<../../../c d.png>) <img src="../../../e.png"> [f](https://f.dev) [g](../../../CLAUDE.md#style)',
        '## Tagging',
        '[up](#releasing)'
      )
    )
  })

  test('take their definitions and footnotes along', () => {
    const result = split(
      staying('Style', 'Use [tabs].', '[tabs]: docs/tabs.md', '[^1]: See [semver].', '[semver]: https://semver.org'),
      moving('Releasing', 'Bump it,[^1] with [tabs].')
    )
    expect(skillBody(result)).toContain(
      markdown('[tabs]: ../../../docs/tabs.md', '[^1]: See [semver].', '[semver]: https://semver.org')
    )
    expect(rootOf(result)).toMatch(/Use \[tabs\]\.\n\n\[tabs\]: docs\/tabs\.md\n/)
  })

  test('keep the first of two definitions in front', () => {
    const result = split(
      'See [it].',
      moving('Releasing', 'Tag it.', '[it]: first.md'),
      staying('Style', '[it]: second.md')
    )
    expect(rootOf(result)).toMatch(/\[it\]: first\.md[^]*\[it\]: second\.md/)
  })

  test('from other files are reported, and the name of a section in prose becomes one', () => {
    const result = migrated({
      'CLAUDE.md': markdown(
        '# Shop',
        release,
        staying('Style', 'For tags, see "Releasing".', 'Keep CLAUDE.md short.', 'Update CLAUDE.md.')
      ),
      'docs/a.md': 'Read [this](../CLAUDE.md#releasing).\n'
    })
    expect(result.files['CLAUDE.md']).toContain(`see "[Releasing](${onlySkill(result)}#releasing)".`)
    expect(notesOf(result)).toEqual([
      expect.stringMatching(
        /^CLAUDE\.md: This file remains the root and AGENTS\.md links to it, since docs\/a\.md:1 names it/
      ),
      `docs/a.md:1: It links to CLAUDE.md#releasing, which is now ../${onlySkill(result)}#releasing. Update the link.`
    ])
  })
})

test('"see above" is reported only where what was above has moved', () => {
  const pointing = staying('Git', 'For tags, see above.')
  expect(notesOf(split(release, pointing))).toEqual([expect.stringMatching(/^CLAUDE\.md:14: "see above" may point/)])
  expect(notesOf(split(staying('Style', 'Use tabs.'), pointing, release))).toEqual([])
})

describe('what stays in place', () => {
  test('an import, a region with its tokens, and a footer', () => {
    const region = markdown(
      '<!-- BEGIN tool -->',
      'Managed text.',
      'More of it.',
      'And more.',
      '<!-- END tool -->'
    ).trimEnd()
    const result = split(moving('Releasing', '- Tag it.', '@docs/release.md', region), '---', 'Last updated in May')
    expect(rootOf(result)).toContain(markdown('@docs/release.md', region))
    expect(rootOf(result)).toMatch(/\n---\n\nLast updated in May\n$/)
    expect(skillBody(result)).toBe(markdown('# Releasing', '- Tag it.'))
    expect(notesOf(result)).toEqual([expect.stringMatching(/^CLAUDE\.md:11: Another tool manages .* its \d+ tokens/)])
  })

  test('tags around more than the moved text', () => {
    const result = split('<docs>', staying('Style', 'Use tabs.'), release, '</docs>')
    expect(rootOf(result)).toMatch(/<docs>\n\n## Style[^]*Use tabs\.\n\n<\/docs>\n/)
  })

  test('but not the separator and the marker of a section that moves', () => {
    const result = split(staying('Git', 'Rebase.'), '---', release, '---', staying('Style', 'Use tabs.'))
    expect(rootOf(result).match(/^---$|skillshift: move/gm)).toEqual(['---'])
    expect(skillBody(result)).not.toMatch(/^---$|skillshift: move/m)
  })

  test('the BOM, line endings and front matter of the root', () => {
    const {files} = migrated({'AGENTS.md': `\uFEFF---\nowner: kim\n---\n${guide}`.replaceAll('\n', '\r\n')})
    expect(files['AGENTS.md']).toMatch(/^\uFEFF---\r\nowner: kim\r\n---\r\n# Shop/)
    expect(files['AGENTS.md']).not.toMatch(/(?<!\r)\n/)
    expect(files['CLAUDE.md']).toBe('@AGENTS.md\r\n')
  })

  test.each([
    ['Be brief.\n', /has no headings/],
    [markdown('# Shop', '## Style', 'Use tabs.', '## Git', 'Rebase.'), /Nothing in CLAUDE\.md is worth moving/]
  ])('a whole file with nothing to move, with the reason', (text, reason) => {
    const {changes, report} = migrated({'CLAUDE.md': text})
    expect(changes).toEqual([])
    expect(report.reason).toMatch(reason)
  })
})

describe('a skill is a template to Claude Code', () => {
  test('so prose gets an escape', () => {
    const result = split(moving('Billing', 'Charge $15.00 or \\$2 for $ARGUMENTS, not !`date`.'))
    expect(skillBody(result)).toContain('Charge \\$15.00 or \\$2 for \\$ARGUMENTS, not \\!`date`.')
  })

  test.each([fence("awk '{print $1}'"), fence('date', '!'), 'Use `$ARGUMENTS` here.', 'It is in ${CLAUDE_SKILL_DIR}.'])(
    'so the passage with %j goes to references/ as written',
    (block) => {
      const result = split(moving('Billing', 'Before.', '### Sums', 'Do this:', block, '### Last', 'After.'))
      const [[path, text]] = referencesOf(result)
      expect(text).toBe(markdown('# Billing', '## Sums', 'Do this:', block))
      expect(skillBody(result)).toMatch(
        new RegExp(`## Sums\\n\\n.*\\(references/${path.split('/').at(-1)}\\).*\\n\\n## Last`)
      )
    }
  )

  test('so a list with such code goes there whole', () => {
    const list = '1. Sum:\n\n   ```sh\n   echo $1\n   ```\n2. Pay $2.'
    expect(referencesOf(split(moving('Billing', list))).map(([, text]) => text)).toEqual([markdown('# Billing', list)])
  })
})

describe('a long skill', () => {
  const lines = (count, line) => Array.from({length: count}, (_, at) => line(at)).join('\n')
  const prose = (count, word) =>
    lines(count, (at) => `The ${word} job number ${at} reads the queue and writes to the ledger.\n`).trimEnd()

  test.each([
    ['list', [lines(900, (at) => `- item ${at}`)]],
    [
      'fence',
      [
        fence(
          lines(900, (at) => `line ${at}`),
          'text'
        )
      ]
    ],
    ['table', [`| a | b |\n|---|---|\n${lines(900, (at) => `| k${at} | v |`)}`]],
    ['paragraph', ['Some words go here. '.repeat(1500).trim()]],
    ['run of paragraphs', [prose(400, 'night')]],
    ['set of subsections', ['### Day', prose(150, 'day'), '### Night', prose(200, 'night')]]
  ])('fits its limits when it is one %s', (_, blocks) => {
    const result = split(moving('Jobs', ...blocks))
    const skill = result.files[onlySkill(result)]
    expect(skill.split('\n').length).toBeLessThan(500)
    expect(countTokens(skill)).toBeLessThan(5000)
    expect(referencesOf(result).length).toBeGreaterThan(0)
    expect(skill + referencesOf(result).join()).toContain(blocks.at(-1).split('\n').at(-2) ?? blocks.at(-1))
  })
})

describe('the root', () => {
  test('keeps a guardrail from a section that moves, under its heading', () => {
    const signing = Array.from({length: 30}, (_, at) => `- Tag ${at} is signed with the key of its own branch.`).join(
      '\n'
    )
    const result = split('A shop.', moving('Releasing', '- Never force-push to main.', '**Tags**', signing))
    expect(rootOf(result)).toContain(markdown('## Releasing', '- Never force-push to main.'))
    expect(rootOf(result)).not.toContain('is signed')
    expect(skillBody(result)).toContain('Never force-push to main.')
    expect(result.report.lifted).toEqual([
      {
        kind: 'guardrail',
        file: 'CLAUDE.md',
        line: 9,
        text: 'Never force-push to main.',
        skill: result.report.skills[0].name
      }
    ])
  })

  test('has one index after it has grown again', () => {
    const first = split(moving('Releasing', '- Tag it with the version.'))
    const grown = `${rootOf(first)}\n${moving('Backups', '- Copy it to the vault.')}\n`
    const root = rootOf(migrated({...first.files, 'CLAUDE.md': grown}, {bridge: 'none'}))
    expect(root.match(/<!-- skillshift:\s?\w+/g)).toHaveLength(1)
    expect(root).toMatch(/- .*releas.*SKILL\.md`\n- .*backup.*SKILL\.md`\n/)
  })

  test('gives a new section on changesets to the `changesets` skill', () => {
    const first = split(staying('Style', 'Use tabs.'), moving('Changesets', 'Run `pnpm changeset`, and pick a bump.'))
    const steps = ['pre enter next', 'version', 'publish', 'pre exit'].map(
      (step, at) => `${at + 1}. Run \`pnpm changeset ${step}\`.`
    )
    const added = `## Changesets for prereleases\n\n${steps.join('\n')}\n`
    const {files, report} = migrated({...first.files, 'CLAUDE.md': `${rootOf(first)}\n${added}`}, {bridge: 'none'})
    expect(report.skills).toMatchObject([{name: 'changesets', existed: true}])
    expect(files[onlySkill(first)]).toMatch(/pick a bump[^]*pre enter next/)
    expect(files['CLAUDE.md']).toBe(rootOf(first))
  })

  test('keeps an H2 title as its title once its sections have gone', () => {
    const steps = Array.from({length: 30}, (_, at) => `${at + 1}. Run step ${at} of the release, and check its log.`)
    const parts = ['Backups', 'Alerts'].map((title) => `#${moving(title, 'Do it.')}`)
    const {files} = migrated({'AGENTS.md': markdown('## Release process', steps.join('\n'), ...parts)})
    expect(files['AGENTS.md']).toMatch(/^## Release process/)
    expect(migrated(files).changes).toEqual([])
  })

  test('ends with one canary, also below definitions and after a later run', () => {
    const first = migrated({'AGENTS.md': markdown('# Shop', 'See [it].', release, '[it]: a.md')}, {canary: true})
    const grown = `${first.files['AGENTS.md']}\n${staying('Git', 'Rebase.')}\n`
    const second = migrated({...first.files, 'AGENTS.md': grown}, {canary: true})
    for (const {files} of [first, second]) {
      expect(files['AGENTS.md']).toMatch(/"canary-\w{6}"\. <!-- skillshift:canary -->\n$/)
      expect(files['AGENTS.md'].match(/skillshift:canary/g)).toHaveLength(1)
    }
  })
})

describe.each(['import', 'none'] as const)('with the bridge %s', (bridge) => {
  test('the report says why a section with a move marker and only an import stays', () => {
    const text = markdown('# Shop', staying('Style', 'Use tabs.'), moving('Billing', 'Read this:', '@docs/a.md'))
    const result = migrated({'CLAUDE.md': text, 'docs/a.md': 'A\n'}, {bridge})
    expect(notesOf(result)[0]).toMatch(/^CLAUDE\.md:\d+: "Billing" stays, since it has an import/)
    expect(result.report.reason).toBe(
      bridge === 'none' ? 'What was chosen to move has to stay. The notes say why.' : undefined
    )
    expect(result.files['AGENTS.md'] ?? '').not.toContain('Billing')
  })
})

test.each([
  ['GEMINI.md', 'Gemini CLI sends'],
  ['.cursorrules', 'Cursor sends'],
  ['CONVENTIONS.md', 'Aider can be set to send']
])('the note on %s names its client', (path, sends) => {
  const result = migrated({'CLAUDE.md': guide, [path]: 'Orders are kept for seven years.\n'.repeat(70)})
  expect(notesOf(result).join('\n')).toContain(`${path}: ${sends} this with every request.`)
})
