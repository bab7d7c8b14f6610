// second.json is what the second release wrote, with its inputs. Users keep such files, so it is never to be regenerated.
import fs from 'node:fs'
import {describe, expect, test} from 'vitest'
import {migrate, undo} from '../../src/index.js'
import {loadSkills} from '../../src/runtime.js'
import {makeProject} from '../support/project.js'
import {readSections} from '../upkeep/oracle.js'
import {restore} from '../upkeep/project.js'

const {input, plan, answer, migrated, botInput, botMigrated} = JSON.parse(
  fs.readFileSync(new URL('second.json', import.meta.url), 'utf8')
)
const paging = '\n## Labels\n\n<!-- skillshift: move -->\n\nPrint one sheet.\n'

test('a stored plan is followed, and so are the config and the markers', () => {
  const project = makeProject(input)
  migrate(project.root, {plan})
  expect(project.skills()).toEqual(['error-codes', 'releasing-version', 'restoring-backup'])
  expect(project.read('AGENTS.md')).toMatch(/Use tabs[^]*force-push[^]*on duty[^]*certificate checklist/)
})

test('a stored answer is followed', () => {
  const project = makeProject({...input, 'answer.json': JSON.stringify(answer)})
  const {skills} = JSON.parse(project.run('migrate', '--answer', 'answer.json', '--json').stdout)
  expect(skills).toMatchObject(
    expect.arrayContaining(answer.skills.map(({name, description}) => expect.objectContaining({name, description})))
  )
})

describe.each([
  ['project', '', 'AGENTS.md', input, migrated],
  ['bot', 'prompts/support.md', 'prompts/support.md', botInput, botMigrated]
])('a migrated %s', (_, target, root, before, after) => {
  test('is left as it is, and passes the check', () => {
    const project = makeProject(after)
    expect(migrate(project.at(target)).files).toEqual([])
    expect(JSON.parse(project.run('check', target || '.', '--json').stdout).errors).toBe(0)
  })

  test('gains a skill beside the others, and a line in its index', () => {
    const project = makeProject({...after, [root]: after[root] + paging})
    const {skills} = migrate(project.at(target))
    expect(skills).toMatchObject([{path: expect.stringMatching(/\.claude\/skills\/labels\/SKILL\.md$/)}])
    expect(project.read(root).replace(/^- Labels.*\n/m, '')).toBe(after[root])
  })

  test('is undone by its stored record', () => {
    const project = makeProject(after)
    undo(project.at(target))
    expect(project.tree()).toEqual(makeProject(before).tree())
  })

  test('gets each line back under its headings once every skill is restored', () => {
    const project = makeProject(after)
    for (const name of project.skills(target && 'prompts')) restore({root: project.at(target)}, name)
    const source = target ? before[target] : `${before['CLAUDE.md']}\n${before['.cursorrules']}`
    expect(readSections(project.read(root).replace(/^If asked for the canary.*/m, ''))).toEqual(readSections(source))
    expect(project.skills(target && 'prompts')).toEqual([])
  })
})

test('a skill whose description an agent wrote goes back to the rule that it left', () => {
  const path = '.claude/skills/releasing-version/SKILL.md'
  const project = makeProject({
    ...migrated,
    [path]: migrated[path].replace(/^description:.*/m, 'description: Ships it.')
  })
  restore(project, 'releasing-version')
  expect(project.read('AGENTS.md').match(/Releasing a version|force-push|Ships it/g)).toEqual([
    'Releasing a version',
    'force-push'
  ])
})

test('the runtime serves a migrated bot', async () => {
  const skills = loadSkills(makeProject(botMigrated).at('prompts/support.md'))
  expect(await skills.handle({name: 'refunds'})).toMatchObject({
    isError: false,
    text: expect.stringContaining('30 days')
  })
})
