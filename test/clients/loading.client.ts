import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {billOf} from '../../src/audit/bill.js'
import {runtimeById} from '../../src/layout/clients.js'
import {takeSnapshot} from '../../src/workspace/disk.js'
import {clientIds, repositoryWith, requestsOf} from './session.js'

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
  'AGENTS.md below CLAUDE.md': marked({'CLAUDE.md': '', 'app/AGENTS.md': ''}),
  'CLAUDE.md below AGENTS.md': marked({'AGENTS.md': '', 'app/CLAUDE.md': ''})
}

describe.each(clientIds)('%s', (id) => {
  test.each(Object.entries(layouts))('sends the files that the bill lists: %s', async (_, files) => {
    const root = repositoryWith(files)
    const [request = ''] = await requestsOf(id, path.join(root, 'app'), {approved: root})
    // Gemini CLI also sends a drawing of the folder tree.
    const text = request.replace(/^.*───.*$/gm, '')
    const sent = Object.keys(files).filter((file) => text.includes(markOf(file.replace(/\/skills\/.*/, ''))))
    const {items} = billOf(takeSnapshot({root, hasGit: true}), runtimeById(id), 'app')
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
