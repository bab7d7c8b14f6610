import {describe, expect, test} from 'vitest'
import {fixture} from '../support/project.js'
import {guide, markdown, migrated, moving, notesOf, onlySkill, release, staying} from './memory.js'

const pathsOf = ({changes}) => changes.map(({path}) => path)
const skillFile = (name) => `---\nname: ${name}\ndescription: Mine.\n---\n`

describe("other clients' files", () => {
  test.each([
    ['.cursorrules', ''],
    ['.cursor/rules/main.mdc', '---\nalwaysApply: true\nglobs: *.ts\n---\n'],
    ['.github/copilot-instructions.md', ''],
    ['GEMINI.md', ''],
    ['CONVENTIONS.md', ''],
    ['.claude/rules/main.md', '---\ndescription: Main\n---\n']
  ])('%s shrinks in place and keeps its front matter', (path, frontMatter) => {
    const result = migrated({[path]: frontMatter + guide})
    expect(result.files[path].startsWith(`${frontMatter}# Shop`)).toBe(true)
    expect(result.files[path]).toContain(onlySkill(result))
    expect(result.files[path]).not.toContain('Bump the version')
    expect(pathsOf(result).filter((made) => /CLAUDE|AGENTS/.test(made))).toEqual([])
    expect(migrated(result.files).changes).toEqual([])
  })

  test.each([
    ['.cursor/rules/ts.mdc', '---\nglobs: *.ts\n---\n'],
    ['.claude/rules/ts.md', '---\npaths: ["*.ts"]\n---\n']
  ])('%s is scoped already, and stays', (target, frontMatter) => {
    const {changes, report} = migrated({[target]: frontMatter + guide}, {target})
    expect(changes).toEqual([])
    expect(report.reason).toMatch(/already scopes it/)
  })

  test('a large one beside CLAUDE.md is left alone, and pointed out', () => {
    const result = migrated({'CLAUDE.md': guide, '.cursorrules': fixture('handbook.md')})
    expect(pathsOf(result)).not.toContain('.cursorrules')
    expect(notesOf(result)).toEqual([expect.stringContaining('`skillshift migrate --unify`')])
  })

  test('a prompt of another name gets no bridge, and a warning', () => {
    const result = migrated({'bots/support.md': guide}, {target: 'bots/support.md'})
    expect(pathsOf(result)).toEqual([expect.stringMatching(/^bots\/\.claude\/skills\//), 'bots/support.md'])
    expect(notesOf(result)).toEqual([expect.stringContaining('only an agent that can read files')])
  })
})

describe('imported files', () => {
  const importing = (path) => ({'CLAUDE.md': `@${path}\n`, [path]: guide})

  test('are counted and migrated', () => {
    const result = migrated(importing('.claude/ops.md'), {bridge: 'none'})
    expect(result.files['.claude/ops.md']).toBe(markdown('# Shop', 'A web shop.', staying('Style', 'Use tabs.')))
    expect(result.files['CLAUDE.md']).toContain(onlySkill(result))
    expect(result.report.tokens.before).toBeGreaterThan(25)
  })

  test.each(['README.md', 'docs/release.md'])('%s has other readers, so it is only offered', (path) => {
    const {changes, report} = migrated(importing(path))
    expect(changes).toEqual([])
    expect(report.imports).toMatchObject([{path, destination: 'root'}])
  })

  test('CLAUDE.local.md never moves', () => {
    expect(migrated(importing('CLAUDE.local.md')).changes).toEqual([])
    expect(() => migrated(importing('CLAUDE.local.md'), {target: 'CLAUDE.local.md'})).toThrow(/it is private/)
  })
})

describe('names', () => {
  const {name} = migrated({'CLAUDE.md': guide}).report.skills[0]

  test.each([`.claude/commands/${name}.md`, `.codex/skills/${name}/SKILL.md`, `app/.claude/skills/${name}/SKILL.md`])(
    'avoid %s',
    (path) => {
      const {report, files} = migrated({'CLAUDE.md': guide, [path]: skillFile(name)})
      expect(report.skills[0].name).not.toBe(name)
      expect(files[path]).toBe(skillFile(name))
    }
  )

  test('avoid built-in commands and each other', () => {
    const titles = ['Review', 'Debug', 'Memory', 'Memory']
    const {report} = migrated({
      'CLAUDE.md': markdown('# Shop', ...titles.map((title, at) => moving(title, `Step ${at}. `.repeat(200))))
    })
    const names = new Set(report.skills.map((skill) => skill.name))
    expect(names.size).toBe(4)
    expect(['review', 'debug', 'memory'].filter((command) => names.has(command))).toEqual([])
  })
})

describe('destinations', () => {
  test('a .claude/skills link is followed', () => {
    const result = migrated({
      'CLAUDE.md': guide,
      '.claude/skills': {link: '../.agents/skills'},
      '.agents/skills/mine/SKILL.md': skillFile('mine')
    })
    expect(onlySkill(result)).toMatch(/^\.agents\/skills\//)
    expect(result.files['AGENTS.md']).toContain(onlySkill(result).replace('.agents', '.claude'))
  })

  test('--agents shows one copy of the text to each client', () => {
    const {files} = migrated({'CLAUDE.md': guide}, {agents: ['codex', 'gemini']})
    expect(files).toMatchObject({'.agents/skills': {link: '../.claude/skills'}, 'GEMINI.md': '@./AGENTS.md\n'})
  })

  test('the clients are by default those with signs, and our own files are none', () => {
    expect(pathsOf(migrated({'CLAUDE.md': guide, '.gemini/settings.json': '{}'}))).toContain('GEMINI.md')
    const {files} = migrated({'CLAUDE.md': guide})
    const grown = {...files, 'AGENTS.md': `${files['AGENTS.md']}\n${moving('Backups', 'Copy it.')}\n`}
    expect(pathsOf(migrated(grown))).toEqual([expect.stringMatching(/SKILL\.md$/), 'AGENTS.md'])
  })

  test('--rules sends a section about one folder to a rule, with an index line', () => {
    const before = {
      'AGENTS.md': markdown('# Shop', moving('Handlers in `src/api/`', 'Each costs $5.'), release),
      'src/api/a.ts': ''
    }
    const {report, files} = migrated(before, {rules: true})
    expect(report.skills.map(({destination}) => destination)).toEqual(['rule', 'skill'])
    const {path} = report.skills[0]
    expect(files[path]).toBe(
      markdown('---\npaths:\n  - "src/api/**/*"\n---', '# Handlers in `src/api/`', 'Each costs $5.')
    )
    expect(files['AGENTS.md']).toMatch(/^- .*`\.claude\/rules\/[\w-]+\.md`$/m)
    expect(migrated(before).report.sections[0]).toMatchObject({destination: 'skill', paths: ['src/api/**/*']})
  })
})

describe('--budget', () => {
  const before = {'CLAUDE.md': fixture('repository.md')}
  const plain = migrated(before).report

  test('moves more until the root fits', () => {
    const budget = plain.tokens.after - 50
    const {report} = migrated(before, {budget})
    expect(report.budget).toEqual({tokens: budget, fits: true})
    expect(report.tokens.after).toBeLessThanOrEqual(budget)
  })

  test('moves nothing more where it fits already', () => {
    expect(migrated(before, {budget: plain.tokens.after}).report.sections).toEqual(plain.sections)
  })

  test('says when it cannot fit, and keeps guardrails and kept sections even then', () => {
    const {report, files} = migrated(before, {budget: 10, keep: ['webhooks']})
    expect(report.budget.fits).toBe(false)
    expect(files['AGENTS.md']).toContain('Never commit `.env`')
    expect(files['AGENTS.md']).toContain('## Webhooks')
  })
})
