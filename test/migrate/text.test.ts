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
    expect(rootOf(result)).toContain(markdown('[it]: first.md', '[it]: second.md'))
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
        /^CLAUDE\.md: The text stays here and AGENTS\.md links to it, since docs\/a\.md:1 names it/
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
    const region = markdown('<!-- BEGIN tool -->', 'Managed text.', '<!-- END tool -->').trimEnd()
    const result = split(moving('Releasing', '- Tag it.', '@docs/release.md', region), '---', 'Last updated in May')
    expect(rootOf(result)).toContain(
      markdown(
        '## Releasing',
        '@docs/release.md',
        region,
        'More in the `releasing` skill.',
        '---',
        'Last updated in May'
      )
    )
    expect(skillBody(result)).toBe(markdown('# Releasing', '- Tag it.'))
    expect(notesOf(result)).toEqual([expect.stringMatching(/^CLAUDE\.md:11: Another tool manages .* its \d+ tokens/)])
  })

  test('tags around more than the moved text', () => {
    const result = split('<docs>', staying('Style', 'Use tabs.'), release, '</docs>')
    expect(rootOf(result)).toMatch(/<docs>\n\n## Style[^]*Use tabs\.\n\n<\/docs>\n$/)
  })

  test('but not the separator and the marker of a section that moves', () => {
    const result = split(release, '---', staying('Style', 'Use tabs.'))
    expect(rootOf(result) + skillBody(result)).not.toMatch(/^---$|skillshift: move/m)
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
    'so %j goes to references/ as written',
    (block) => {
      const result = split(moving('Billing', 'Before.', block, 'After.'))
      const [[path, text]] = referencesOf(result)
      expect(text).toBe(`${block}\n`)
      expect(skillBody(result)).toMatch(
        new RegExp(`Before\\.\\n\\n.*\\(references/${path.split('/').at(-1)}\\).*\\n\\nAfter\\.`)
      )
    }
  )

  test('so a fence leaves its list, and the steps stay', () => {
    const result = split(moving('Billing', '1. Sum:\n\n   ```sh\n   echo $1\n   ```\n2. Pay $2.'))
    expect(referencesOf(result).map(([, text]) => text)).toEqual([`${fence('echo $1')}\n`])
    expect(skillBody(result)).toMatch(/1\. Sum:\n\n {3}\S.*references\/.*\n+2\. Pay \\\$2\./)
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

  test('has a file for each page of a pasted manual, however short', () => {
    const titles = ['Install', 'Query', 'Stream', 'Errors']
    const pages = titles.map((title) => `# ${title}\n\nSource: https://docs.acme.dev/${title}\n\n${prose(8, title)}`)
    const result = split(staying('Style', 'Use tabs.'), '<acme_docs>', ...pages, '</acme_docs>')
    expect(referencesOf(result).map(([, text]) => text.trimEnd())).toEqual(pages)
    expect(skillBody(result)).toContain(
      titles.map((title) => `- [${title}](references/${title.toLowerCase()}.md)`).join('\n')
    )
  })
})

describe('the root', () => {
  test('keeps a guardrail from a section that moves, under its heading', () => {
    const result = split('A shop.', moving('Releasing', '- Tags are signed.\n- Never force-push to main.'))
    expect(rootOf(result)).toContain(
      markdown('## Releasing', '- Never force-push to main.', 'More in the `releasing` skill.')
    )
    expect(skillBody(result)).toContain('Never force-push to main.')
    expect(result.report.lifted).toEqual([
      {
        kind: 'guardrail',
        file: 'CLAUDE.md',
        line: 10,
        text: 'Never force-push to main.',
        skill: result.report.skills[0].name
      }
    ])
  })

  test('has one index after it has grown again', () => {
    const first = split(moving('Releasing', '- Tag it with the version.\n- Never force-push to main.'))
    const grown = rootOf(first) + `\n${moving('Backups', '- Copy it to the vault.\n- Never commit secrets.')}\n`
    const root = rootOf(migrated({...first.files, 'CLAUDE.md': grown}, {bridge: 'none'}))
    expect(root.match(/<!-- skillshift:\s?\w+/g)).toHaveLength(1)
    expect(root).toMatch(/## Releasing\n\n- Never force-push[^]*## Backups\n\n- Never commit secrets/)
    expect(root).toMatch(/- .*releas.*SKILL\.md`\n- .*backup.*SKILL\.md`\n/)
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

test('of a list, only the item with unsafe inline code goes to references/', () => {
  const steps = "1. It costs $15.\n2. Pay $2, then run `awk '{print $1}'`.\n3. Done."
  const result = migrated({'CLAUDE.md': markdown('# T', moving('Counting', steps))})
  expect(skillBody(result)).toMatch(/1\. It costs \\\$15\.\n2\. Read \[references\/counting\.md\].*\n3\. Done\./)
  expect(result.files['.claude/skills/counting/references/counting.md']).toBe("Pay $2, then run `awk '{print $1}'`.\n")
})
