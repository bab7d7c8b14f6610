import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {drawUpBill} from '../../src/audit/bill.js'
import {findRuntime} from '../../src/layout/clients.js'
import {takeSnapshot} from '../../src/workspace/disk.js'
import type {AuditReport} from '../../src/audit/report.js'
import {clientIds, repositoryWith, requestsOf, skillshift} from './session.js'

const markOf = (file: string): string => `mark${file.toLowerCase().replace(/\W/g, '')}end`

/** Each file holds a word of its own, which a skill has as its name. */
function marked(files: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [file, `${text}\n\n${markOf(file)}\n`]))
}

function skillsIn(...folders: string[]): Record<string, string> {
  return Object.fromEntries(
    folders.map((folder) => {
      const name = markOf(folder)
      return [`${folder}/skills/${name}/SKILL.md`, `---\nname: ${name}\ndescription: Does one thing.\n---\nBody.\n`]
    })
  )
}

const layouts: Record<string, Record<string, string>> = {
  'every kind of file': {
    ...marked({
      'CLAUDE.md': '@docs/1.md and `@docs/quoted.md`',
      'AGENTS.md': '',
      'GEMINI.md': '@./docs/gemini.md',
      '.claude/CLAUDE.md': '',
      '.claude/rules/deep/always.md': '',
      '.claude/rules/globs.md': '---\nglobs: "*.ts"\n---',
      '.claude/rules/scoped.md': '---\npaths:\n  - "src/**"\n---',
      '.claude/rules/bare.md': '---\npaths: **/*.ts\n---',
      '.claude/rules/broken.md': '---\npaths:\n  - "src/**\n - b: [\n---',
      ...Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`docs/${hop}.md`, `@${hop + 1}.md`])),
      'docs/quoted.md': '',
      'docs/gemini.md': '',
      'app/CLAUDE.md': '',
      'app/GEMINI.md': '',
      'app/AGENTS.md': '',
      'app/AGENTS.override.md': '',
      'app/below/CLAUDE.md': '',
      'other/AGENTS.md': ''
    }),
    ...skillsIn(
      '.claude',
      '.agents',
      '.codex',
      '.opencode',
      'app/.claude',
      'app/.agents',
      'app/.gemini',
      'other/.claude'
    )
  },
  'AGENTS.md alone': marked({
    'AGENTS.md': '@docs/a.md',
    'docs/a.md': '',
    'app/AGENTS.md': '',
    '.claude/rules/a.md': ''
  }),
  'rules, exclusions and other names': {
    ...marked({
      '.claude/AGENTS.md': '@../docs/excluded.md @../docs/picture.png',
      '.claude/rules/empty.md': '---\npaths: []\n---',
      '.claude/rules/stars.md': '---\npaths: ["**"]\n---',
      '.claude/rules/files.md': '---\npaths: ["**/*"]\n---\n@../../docs/early.md',
      'docs/early.md': '',
      'docs/excluded.md': '',
      'docs/picture.png': '',
      'docs/stop.md': '',
      'docs/indented.md': '',
      'docs/listed.md': '',
      'CONTEXT.md': '',
      'app/NOTES.md': '',
      'app/GEMINI.md': 'See @../docs/stop.md.\n\n    @../docs/indented.md'
    }),
    'app/.claude/settings.json': '{"claudeMdExcludes": ["**/excluded.md"]}',
    'app/.gemini/settings.json': '{"context": {"fileName": "NOTES.md"}}',
    '.opencode/opencode.jsonc': '{"instructions": ["docs/listed.md"]}'
  },
  'grouped, hidden and bare skills': Object.fromEntries(
    [
      ['app/.agents/skills/group/a', 'description: A.'],
      ['app/.agents/skills/b', 'license: MIT'],
      ['app/.opencode/skill/c', 'description: C.'],
      ['app/.claude/skills/d', 'description: D.\npaths: ["web/**"]'],
      ['app/.claude/skills/e', 'description: E.\ndisable-model-invocation: yes']
    ].map(([folder, head]) => {
      const name = `markskill${folder.at(-1)}end`
      return [`${folder.slice(0, -1)}${name}/SKILL.md`, `---\nname: ${name}\n${head}\n---\nBody.\n`]
    })
  ),
  'AGENTS.md below CLAUDE.md': marked({'CLAUDE.md': '', 'app/AGENTS.md': ''}),
  'CLAUDE.md below AGENTS.md': marked({'AGENTS.md': '', 'app/CLAUDE.md': ''})
}

describe.each(clientIds)('%s', (id) => {
  test.each(Object.entries(layouts))('sends the files that the bill lists: %s', async (_, files) => {
    const root = repositoryWith(files)
    const [request = ''] = await requestsOf(id, path.join(root, 'app'), {approved: root})
    // Gemini CLI also sends a drawing of the folder tree.
    const text = request.replace(/^.*───.*$/gm, '')
    const sent = Object.keys(files).filter((file) =>
      text.includes(/mark\w+end/.exec(files[file] ?? '')?.[0] ?? markOf(file))
    )
    const {items} = drawUpBill(takeSnapshot({root, hasGit: true}), findRuntime(id), 'app')
    expect(items.map((item) => item.path).sort()).toEqual(sent.sort())
  })
})

test.runIf(clientIds.includes('claude'))(
  'claude skips an import from above the working directory until it is approved',
  async () => {
    const root = repositoryWith(marked({'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': '', 'app/main.txt': ''}))
    expect((await requestsOf('claude', root))[0]).toContain(markOf('AGENTS.md'))
    expect((await requestsOf('claude', path.join(root, 'app')))[0]).not.toContain(markOf('AGENTS.md'))
    expect((await requestsOf('claude', path.join(root, 'app'), {approved: root}))[0]).toContain(markOf('AGENTS.md'))
  }
)

test.runIf(clientIds.includes('claude'))(
  'claude follows a linked CLAUDE.md from a subfolder without approval',
  async () => {
    const root = repositoryWith(marked({'AGENTS.md': '', 'app/CLAUDE.md': ''}))
    fs.symlinkSync('AGENTS.md', path.join(root, 'CLAUDE.md'))
    expect((await requestsOf('claude', path.join(root, 'app')))[0]).toContain(markOf('AGENTS.md'))
  }
)

describe.runIf(clientIds.includes('claude'))('claude', () => {
  test('drops descriptions on a 200k model where `check` says so, and the setting that it names restores them', async () => {
    const names = Array.from({length: 17}, (_, at) => `topic-${at}`)
    const skills = Object.fromEntries(
      names.map((name) => [
        `.claude/skills/${name}/SKILL.md`,
        `---\nname: ${name}\ndescription: ${`About ${name}. `.repeat(12)}\n---\nBody.\n`
      ])
    )
    const outcomeWith = async (settings: object): Promise<[number, string | undefined]> => {
      const root = repositoryWith({...skills, '.claude/settings.json': JSON.stringify(settings)})
      const [request = ''] = await requestsOf('claude', root)
      const {findings} = skillshift<AuditReport>(root, 'check')
      const described = names.filter((name) => request.includes(`About ${name}.`))
      return [described.length, findings.find(({id}) => id === 'listing-over-budget')?.fix]
    }
    const [described, fix] = await outcomeWith({model: 'claude-sonnet-4-6'})
    expect(described).toBeLessThan(10)
    const setting = JSON.parse(`{${/"\w+": [\d.]+\d/.exec(fix ?? '')?.[0]}}`)
    expect(await outcomeWith({model: 'claude-sonnet-4-6', ...setting})).toEqual([17, undefined])
    expect(await outcomeWith({})).toEqual([17, undefined])
  })

  test('takes CLAUDE.local.md in place of AGENTS.md', async () => {
    const [request] = await requestsOf('claude', repositoryWith(marked({'AGENTS.md': '', 'CLAUDE.local.md': ''})))
    expect([markOf('AGENTS.md'), markOf('CLAUDE.local.md')].map((mark) => request?.includes(mark))).toEqual([
      false,
      true
    ])
  })

  test("sends only a preview of a hook's long output, and runs a hook that has arguments", async () => {
    const hook = {type: 'command', command: 'node', args: ['long.js']}
    const root = repositoryWith({
      'long.js': 'console.log("zebra ".repeat(8000))',
      '.claude/settings.json': JSON.stringify({hooks: {SessionStart: [{hooks: [hook]}]}})
    })
    const sent = (await requestsOf('claude', root))[0]?.match(/zebra/g)?.length ?? 0
    const {tokens} = skillshift<AuditReport>(root, 'audit', '--run-hooks', '--agents', 'claude').packages[0].clients[0]
    expect(Math.abs(tokens / sent - 1)).toBeLessThan(0.05)
  })

  test.each([
    ['api/**', true],
    ['/api/**', false]
  ])('a rule on %s loads for lib/api/a.ts: %s', async (glob, loads) => {
    const root = repositoryWith(marked({'.claude/rules/a.md': `---\npaths: ["${glob}"]\n---`, 'lib/api/a.ts': ''}))
    const call = {name: 'Read', input: {file_path: path.join(root, 'lib/api/a.ts')}}
    expect((await requestsOf('claude', root, {call})).join().includes(markOf('.claude/rules/a.md'))).toBe(loads)
  })
})

test.runIf(clientIds.includes('codex'))("codex takes a project's limit only once the project is trusted", async () => {
  const root = repositoryWith({
    ...marked({'AGENTS.md': 'word\n'.repeat(7000)}),
    '.codex/config.toml': 'project_doc_max_bytes = 100000\n'
  })
  expect((await requestsOf('codex', root))[0]).not.toContain(markOf('AGENTS.md'))
  expect((await requestsOf('codex', root, {approved: root}))[0]).toContain(markOf('AGENTS.md'))
})

test.runIf(clientIds.includes('gemini'))('gemini sends a file twice that is both named and imported', async () => {
  const root = repositoryWith({
    ...marked({'AGENTS.md': '', 'GEMINI.md': '@./AGENTS.md'}),
    '.gemini/settings.json': '{"context": {"fileName": "AGENTS.md"}}'
  })
  expect((await requestsOf('gemini', root))[0]?.split(markOf('AGENTS.md'))).toHaveLength(3)
})
