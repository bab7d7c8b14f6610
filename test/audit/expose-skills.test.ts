import {describe, expect, test} from 'vitest'
import {findClients} from '../../src/layout/clients.js'
import {runtimes} from '../../src/runtimes/runtimes.js'
import {withChanges} from '../../src/workspace/snapshot.js'
import {exposeSkills} from '../../transforms/expose-skills.js'
import {link, skill, snapshotOf, type Files} from './project.js'

const migrated = {
  'CLAUDE.md': '@AGENTS.md\n',
  'AGENTS.md': 'Rules.\n\n<!-- skillshift:index -->\n',
  ...skill('a', 'A.')
}
const exposure = {folder: '', store: '.claude/skills', root: 'AGENTS.md'}
const idsOf = (files: Files, folder = ''): string[] => findClients(snapshotOf(files), folder).map(({id}) => id)

function exposed(files: Files, agents: string[], root = 'AGENTS.md'): Record<string, string> {
  const snapshot = snapshotOf(files)
  const clients = findClients(snapshot, '', agents)
  const changes = exposeSkills(snapshot, {...exposure, root}, clients)
  expect(exposeSkills(withChanges(snapshot, changes), {...exposure, root}, clients)).toEqual([])
  return Object.fromEntries(
    changes.map(({path, after}) => [path, after.type === 'link' ? `-> ${after.target}` : after.text])
  )
}

describe('clientsOf', () => {
  test('finds signs in the folder and above', () => {
    expect(idsOf({'.cursorrules': 'x', 'a/GEMINI.md': 'Rules.', 'b/opencode.json': '{}'}, 'a')).toEqual([
      'cursor',
      'gemini'
    ])
    expect(idsOf({'AGENTS.md': 'Rules.'})).toEqual(['codex'])
  })

  test('takes nothing that skillshift writes for a sign', () => {
    const snapshot = snapshotOf(migrated)
    expect(findClients(withChanges(snapshot, exposeSkills(snapshot, exposure, runtimes)), '')).toEqual([])
    expect(idsOf({'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Too short to split.'})).toEqual([])
    expect(idsOf({'CLAUDE.md': link('AGENTS.md'), 'AGENTS.md': 'Too short to split.'})).not.toContain('codex')
  })

  test('refuses an unknown id', () => {
    expect(() => findClients(snapshotOf({}), '', ['codx'])).toThrow('Did you mean "codex"?')
  })
})

describe('exposeSkills', () => {
  test('one link serves every client that reads .agents/skills', () => {
    expect(exposed(migrated, ['claude', 'codex', 'gemini', 'cursor', 'aider'])).toEqual({
      '.agents/skills': '-> ../.claude/skills',
      'GEMINI.md': '@./AGENTS.md\n',
      '.aider.conf.yml': 'read: ["AGENTS.md"]\n'
    })
  })

  test('does nothing for a client that reads the store', () => {
    expect(exposed(migrated, ['opencode', 'copilot'])).toEqual({})
  })

  test('links each skill where the folder exists, and leaves its own alone', () => {
    const files = {...migrated, ...skill('b', 'B.'), ...skill('b', 'Theirs.', '', '.agents/skills')}
    expect(exposed(files, ['codex'])).toEqual({'.agents/skills/a': '-> ../../.claude/skills/a'})
  })

  test("keeps a client's own text and settings", () => {
    const files = {...migrated, 'GEMINI.md': 'Be brief.\r\n', '.aider.conf.yml': 'read: OWN.md\n'}
    expect(exposed(files, ['gemini', 'aider'])).toEqual({
      '.agents/skills': '-> ../.claude/skills',
      'GEMINI.md': 'Be brief.\r\n\r\n@./AGENTS.md\r\n'
    })
    const settings = {'.gemini/settings.json': '{"context": {"fileName": "AGENTS.md"}}'}
    expect(exposed({...migrated, ...settings}, ['gemini'])).not.toHaveProperty(['GEMINI.md'])
  })

  test('gives Codex an AGENTS.md where the text stays in CLAUDE.md', () => {
    expect(exposed({'CLAUDE.md': 'Rules.'}, ['codex'], 'CLAUDE.md')).toEqual({'AGENTS.md': '-> CLAUDE.md'})
  })
})

test('a client is not given what it would reject or misread', () => {
  const nameless = {'.claude/skills/b/SKILL.md': '---\ndescription: B.\n---\n'}
  expect(exposed({...migrated, ...nameless}, ['codex'])).toEqual({'.agents/skills/a': '-> ../../.claude/skills/a'})
  const scoped = {'AGENTS.md': 'We publish @acme/core here.\n', 'GEMINI.md': 'Be brief.\n'}
  expect(exposed({...migrated, ...scoped}, ['gemini'])).not.toHaveProperty(['GEMINI.md'])
})
