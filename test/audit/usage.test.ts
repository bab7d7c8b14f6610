import {expect, test} from 'vitest'
import {readLines} from '../../src/workspace/transcripts.js'
import {makeProject} from '../support/project.js'

const names = ['common', 'idle', 'new', 'schema']
const skills = Object.fromEntries(
  names.map((name) => [
    `.claude/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: A.\nmetadata:\n  when-paths: ${name}/**/*\n---\n`
  ])
)

function addSession(project, id, calls, cwd = project.root) {
  const usage = {input_tokens: 10, cache_read_input_tokens: 80, output_tokens: 10}
  const rows = [
    {type: 'user', cwd, message: {content: 'SECRET'}},
    {type: 'attachment', attachment: {type: 'skill_listing', names: names.filter((name) => name !== 'new')}},
    ...calls.map((call, at) => ({
      type: 'assistant',
      cwd,
      message: {id: 'm', usage, content: [{type: 'tool_use', id: `t${at}`, ...call}]}
    })),
    {type: 'assistant', message: {content: [null, 7]}},
    {type: 'from-the-future'},
    null
  ]
  const path = `.home/.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}/${id}.jsonl`
  project.write(path, `${rows.map((row) => JSON.stringify(row)).join('\r\n')}\n{"cut`)
}

test('advice waits for ten sessions, and counts none from before a skill or from another project', () => {
  const project = makeProject(skills)
  const edit = (name) => ({name: 'Edit', input: {file_path: project.at(`${name}/a.txt`)}})
  const open = {name: 'Skill', input: {skill: 'common'}}
  for (let at = 0; at < 9; at++) addSession(project, at, [open, edit('new'), ...(at < 3 ? [edit('schema')] : [])])
  addSession(project, 'other', [open], `${project.root}-other`)
  expect(project.run('usage').stdout).toMatch(/There is advice on a skill once/)

  addSession(project, 9, [edit('common')])
  const {stdout} = project.run('usage', '--json')
  expect(JSON.parse(stdout)).toMatchObject({
    sessions: 10,
    clients: [{id: 'claude', requests: 1, tokens: 100}],
    skills: [
      {name: 'common', opened: 9, missed: 1, next: expect.stringContaining('`skillshift restore common`')},
      {name: 'idle', sessions: 10, next: expect.stringContaining('No session needed it')},
      {name: 'new', sessions: 0, missed: 0},
      {name: 'schema', missed: 3, next: expect.stringContaining('`skillshift migrate --deliver`')}
    ]
  })
  expect(stdout + project.run('usage').stdout).not.toMatch(/SECRET|a\.txt/)
})

test('lines come whole across reads, and one that is too long is skipped', () => {
  const lines = ['a', 'é'.repeat(100_001), 'x'.repeat(9_000_000), '', 'b']
  const project = makeProject({log: lines.join('\n')}, {git: false})
  expect([...readLines(project.at('log'))]).toEqual(lines.toSpliced(2, 1))
})
