// `usage` on transcripts that each real client writes here, with the real hook.
import fs from 'node:fs'
import path from 'node:path'
import {expect, test} from 'vitest'
import {hookScriptPath, writeHookScript} from '../../src/logic/hook/script.js'
import {hookSettings} from '../../src/logic/hook/settings.js'
import {mergeHookSettings} from '../../transforms/hook-settings.js'
import {clientIds, repositoryWith} from './session.js'
import {openSkill, startUser} from './user.js'

const triggers = {release: 'when-words: publish', schema: 'when-paths: db/**/*', styles: 'when-words: stylesheet'}
const index = Object.keys(triggers)
  .map((name) => `- \`.claude/skills/${name}/SKILL.md\`\n`)
  .join('')

test.each(clientIds.filter((id) => id !== 'opencode'))('%s', async (id) => {
  const folder = repositoryWith({'AGENTS.md': 'All in one.', 'GEMINI.md': 'All in one.', 'db/a.sql': 'x'})
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true})
    fs.writeFileSync(path.join(folder, name), text)
  }
  const call = {
    claude: {name: 'Read', input: {file_path: `${folder}/db/a.sql`}},
    codex: {name: 'exec_command', input: {cmd: 'cat db/a.sql; echo done'}},
    gemini: {name: 'read_file', input: {file_path: 'db/a.sql'}}
  }[id]
  let replies = []
  const user = await startUser(id, () => replies.shift() ?? {})
  const chat = async (where, prompt, ...turns) => {
    replies = turns
    const {status, stderr} = await user.chat(
      where,
      prompt,
      ...(id === 'codex' ? ['--dangerously-bypass-hook-trust'] : [])
    )
    expect(status, stderr).toBe(0)
  }
  if (id === 'codex')
    fs.appendFileSync(`${user.home}/.codex/config.toml`, `projects."${folder}".trust_level = "trusted"\n`)

  await chat(folder, 'Publish SECRET before the migration')
  for (const name of ['AGENTS.md', 'GEMINI.md']) write(name, index)
  for (const [name, when] of Object.entries(triggers))
    for (const store of ['.claude', '.agents'])
      write(
        `${store}/skills/${name}/SKILL.md`,
        `---\nname: ${name}\ndescription: On ${name}.\nmetadata:\n  ${when}\n---\n\nText.\n`
      )
  await chat(folder, 'Publish SECRET', openSkill(id, 'release'), {call})
  await chat(folder, 'Publish another SECRET')
  const setup = {guards: [], skillsDir: '.claude/skills'}
  write(hookScriptPath, writeHookScript(setup))
  write(hookSettings[id].path, mergeHookSettings(undefined, setup, hookSettings[id]))
  await chat(folder, 'Publish SECRET again', {call})
  const requests = user.mock.requests.length
  await chat(repositoryWith({}), 'Publish in another project')

  const {stdout, stderr} = await user.skillshift(folder, 'usage', '--json')
  expect(JSON.parse(stdout), stderr).toEqual({
    version: 1,
    sessions: 4,
    // The mock reports two tokens for each request.
    clients: [
      {id, name: expect.any(String), sessions: 4, requests: Math.round(requests / 4), tokens: Math.round(requests / 2)}
    ],
    skills: [
      {name: 'release', sessions: 3, opened: 1, delivered: 1, missed: 1},
      {name: 'schema', sessions: 3, opened: 0, delivered: 1, missed: 1},
      {name: 'styles', sessions: 3, opened: 0, delivered: 0, missed: 0}
    ]
  })
})
