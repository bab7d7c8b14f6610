// The JSON files here are what the first release wrote. Users keep such files, so they are never to be regenerated.
import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import {expect, test} from 'vitest'
import {migrate, plan, undo} from '../../src/index.js'
import {makeProject} from '../support/project.js'
import {readSections} from '../upkeep/oracle.js'
import {repository, restore} from '../upkeep/project.js'

const stored = (name) => JSON.parse(fs.readFileSync(new URL(`${name}.json`, import.meta.url), 'utf8'))
const [input, migrated, output] = ['input', 'migrated', 'output'].map(stored)
const migratedProject = () => makeProject({...migrated, '.git/skillshift/1.json': JSON.stringify(stored('record'))})

/** Each field with its type, such as `.skills[].name: string`. */
function fieldsOf(value, path = '') {
  if (Array.isArray(value) && value.length === 0) return [`${path}: empty`]
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`))
  if (typeof value !== 'object' || value === null) return [`${path}: ${typeof value}`]
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`))
}

test.each([
  ...Object.entries(output.before).map(([command, json]) => [command, json, () => makeProject(input)]),
  ...Object.entries(output.after).map(([command, json]) => [command, json, migratedProject])
])('`%s --json` still has every field', (command, json, start) => {
  const now = JSON.parse(start().run(...command.split(' '), '--json').stdout)
  const fields = new Set(fieldsOf(now))
  // A list of names may be empty now, as that of a skill's scripts is.
  const isThere = (field) =>
    fields.has(field) || field.endsWith(': empty') || fields.has(field.replace(/\[\]: string$/, ': empty'))
  expect(fieldsOf(json).filter((field) => !isThere(field))).toEqual([])
  expect(now.version).toBe(json.version)
})

test('a stored plan is followed, with its names, its waiver and what it keeps', () => {
  const project = makeProject(input)
  const {skills, lifted} = migrate(project.root, {plan: stored('plan')})
  const moved = stored('plan').sections.filter(({destination}) => destination === 'skill')
  expect(skills).toMatchObject(moved.map(({name, description}) => ({name, description})))
  const root = project.read('AGENTS.md')
  for (const text of ['Never force-push to main.', 'Never commit secrets.', 'the certificate checklist'])
    expect(root).toContain(text)
  // The waived rule is part of one passage with another, so its words stay, but not as a rule.
  expect(JSON.stringify(lifted)).toMatch(/^(?!.*sync the tracker).*force-push/)
})

test('a migrated tree is left as it is, and its hook still blocks', () => {
  const project = migratedProject()
  expect(migrate(project.root).files).toEqual([])
  const call = JSON.stringify({
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: {command: 'git push --force origin main'}
  })
  expect(spawnSync(process.execPath, [project.at('.claude/hooks/skillshift.mjs')], {input: call}).status).toBe(2)
})

test('a migrated tree that has grown keeps its list of rules, and its index gains a line', () => {
  const project = migratedProject()
  const before = project.read('AGENTS.md')
  project.write('AGENTS.md', `${before}\n## Paging\n\n<!-- skillshift: move -->\n\nCall the person on duty.\n`)
  migrate(project.root)
  const after = project.read('AGENTS.md')
  expect(after.replace(/^- .*paging\/SKILL\.md`\n/m, '')).toBe(before)
  expect(after).toContain('paging/SKILL.md')
})

test('a migrated tree passes the check, and restoring its skills gives back each line under its headings', () => {
  const project = repository(input)
  for (const [path, content] of Object.entries(migrated)) project.write(path, content)
  expect(JSON.parse(project.run('check', '--json').stdout).errors).toBe(0)
  for (const name of project.skills()) restore(project, name)
  // That release's line about a decision script stays, and so does the script.
  const ours =
    /<!-- skillshift:(guardrails|rules) -->[^]*?<!-- \/skillshift:\1 -->|^If asked for the canary.*|^Do not work.*/gm
  expect(readSections(project.read('AGENTS.md').replace(ours, ''))).toEqual(readSections(input['CLAUDE.md']))
  expect(project.has('.claude/skills/refunds/scripts/refunds.mjs')).toBe(true)
})

test('a stored undo record restores every byte', () => {
  const project = migratedProject()
  undo(project.root)
  expect(project.tree()).toEqual(makeProject(input).tree())
})

test('the library is synchronous', () => {
  const {root} = makeProject(input)
  expect(plan(root).version).toBe(1)
  expect(migrate(root).skills.length).toBeGreaterThan(0)
  expect(undo(root).restored).toEqual(['CLAUDE.md'])
})
