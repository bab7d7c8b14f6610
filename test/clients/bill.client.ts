import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {countTokens} from '../../src/tokens/count.js'
import type {AuditReport} from '../../src/audit/report.js'
import {clientIds, repositoryWith, requestsOf, skillshift} from './session.js'

const handbook = fs.readFileSync('fixtures/repository.md', 'utf8').split(/^(?=## )/m)
const part = (from: number, to: number): string => handbook.slice(from, to).join('').replaceAll('@', '')
const topics = ['stock', 'invoices', 'parcels', 'returns']
const described = (topic: string): string =>
  `Checks the ${topic} of each warehouse against the open orders, and reports what is missing before the next delivery.`
const each = (file: (topic: string) => [string, string]) => Object.fromEntries(topics.map(file))
const page = (name: string, topic: string, more = ''): string =>
  `---\nname: ${name}\ndescription: ${described(topic)}\n${more}---\n\nCount them.\n`

const project = {
  'AGENTS.md': part(0, 5),
  'CLAUDE.md': '@AGENTS.md\n\n@docs/style.md\n',
  'GEMINI.md': '@./AGENTS.md\n\n@./docs/style.md\n',
  'opencode.json': '{"instructions": ["docs/style.md"]}',
  'docs/style.md': part(5, 7),
  '.claude/rules/always.md': part(7, 8),
  '.claude/rules/scoped.md': `---\npaths: ["web/**"]\n---\n${part(8, 9)}`,
  ...each((it) => [`.claude/commands/list-${it}.md`, `---\ndescription: ${described(it)}\n---\nList them.\n`]),
  ...each((it) => [`.claude/agents/count-${it}.md`, page(`count-${it}`, it)]),
  ...each((it) => [`.gemini/agents/count-${it}.md`, page(`count-${it}`, it)]),
  ...each((it) => [`.opencode/agents/count-${it}.md`, page(`count-${it}`, it, 'mode: subagent\n')]),
  ...each((it) => [`.opencode/commands/list-${it}.md`, `---\ndescription: ${described(it)}\n---\nList them.\n`]),
  ...each((it) => [`.gemini/commands/list-${it}.toml`, `description = "${described(it)}"\nprompt = "List them."\n`]),
  ...each((it) => [
    `.codex/agents/count-${it}.toml`,
    `name = "count-${it}"\ndescription = "${described(it)}"\ndeveloper_instructions = "Count them."\n`
  ]),
  ...each((it) => [`.claude/skills/${it}/SKILL.md`, page(it, it)]),
  ...each((it) => [`.agents/skills/${it}/SKILL.md`, page(it, it)])
}

/** Without Gemini CLI's drawing of the folder tree, and random ids and folder names, which no instruction file changes. */
async function sentBy(id: string, root: string): Promise<string> {
  const [request = ''] = await requestsOf(id, root, {approved: root})
  return request
    .replace(/^.*(?:───|[\da-f]{8}-[\da-f]{4}-).*\n?/gm, '')
    .replace(/clients-\w+\/\w+/g, 'projects/dockline')
}

describe.each(clientIds)('%s', (id) => {
  test('the bill is within 3% of what a project with commands, subagents, rules and imports adds', async () => {
    const root = repositoryWith(project)
    // Claude Code also sends the output of `git status`.
    fs.writeFileSync(path.join(root, '.git/info/exclude'), id === 'claude' ? '*\n' : '')
    const sent = countTokens(await sentBy(id, root)) - countTokens(await sentBy(id, repositoryWith({})))
    const {tokens, wrapping} = skillshift<AuditReport>(root, 'audit', '--agents', id).packages[0].clients[0]
    const billed = tokens + wrapping
    console.log(`${id}: billed ${billed}, sent ${sent}`)
    expect(Math.abs(billed / sent - 1)).toBeLessThan(0.03)
  })
})
