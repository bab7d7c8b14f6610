import {expect, test} from 'vitest'
import {judgeChange} from '../../src/evals/comparison.js'
import {hookScriptPath, writeHookScript} from '../../src/logic/hook/script.js'
import {writeRequests} from '../../src/runtimes/requests.js'
import {mergeHookSettings} from '../../transforms/hook-settings.js'
import {makeProject} from '../support/project.js'
import {moved, opening} from '../wizard/documents.js'

const skill = (name, when = '') =>
  `---\nname: ${name}\ndescription: Covers ${name}.\n${when && `metadata:\n  ${when}\n`}---\n\nRun make ${name}.\n`
const requests = [
  {request: 'Publish 2.0', expect: 'make release'},
  {request: 'What is 2.0?', expect: '', opens: false}
]

function splitProject() {
  const project = makeProject({'CLAUDE.md': 'Run make release.', 'db/a.sql': ''})
  for (const subject of ['Start', 'Add a column']) {
    project.write('db/a.sql', subject)
    project.git(['add', '.'])
    project.git(['commit', '-qm', subject])
  }
  project.write('CLAUDE.md', 'See the skills.')
  project.write('.claude/skills/release/SKILL.md', skill('release', 'when-words: publish'))
  project.write('.claude/skills/release/evals/requests.json', writeRequests(requests))
  project.write('.claude/skills/schema/SKILL.md', skill('schema', 'when-paths: db/**/*'))
  return project
}

/** A stand-in for Claude Code that opens nothing, and replies with its prompt. */
function installEcho(project) {
  const reply = `JSON.stringify({type: 'result', result: require('fs').readFileSync(0, 'utf8')})`
  project.write('.bin/claude', {text: `#!${process.execPath}\nconsole.log(${reply})\n`, mode: 0o755})
  project.env.PATH = `${project.at('.bin')}:${project.env.PATH}`
}

test('requests come from the skills, and from the history for a skill that has none', () => {
  expect(JSON.parse(splitProject().run('evals').stdout).tests).toMatchObject([
    {description: 'Publish 2.0', assert: [{value: 'release'}]},
    {description: 'What is 2.0?', assert: [{value: 'none'}]},
    {description: expect.stringMatching(/Add a column\n.*db\/a\.sql/), assert: [{value: 'schema'}]}
  ])
})

test("promptfoo's comparison has both versions, and a broken requests file is named", () => {
  const project = splitProject()
  const {prompts, defaultTest, tests} = JSON.parse(project.run('evals', '--base', 'HEAD').stdout)
  expect(prompts).toMatchObject([{label: 'before'}, {label: 'after'}])
  expect(defaultTest.vars).toEqual({before: 'Run make release.', after: 'See the skills.'})
  expect(tests[0]).toMatchObject({
    vars: {beforeSkill: '', afterSkill: 'Run make release.'},
    assert: [{value: 'make release'}]
  })
  project.write('.claude/skills/release/evals/requests.json', '{"version": 1, "requests": [{"reqest": "a"}]}')
  expect(project.run('evals')).toMatchObject({status: 2, stderr: expect.stringMatching(/requests\.json.*"request"/)})
})

test("a bot's config has its prompt as it is sent, and its own skills", () => {
  const project = splitProject()
  project.write('bot.md', 'Help.\n\n<!-- skillshift:index -->\n- A: `refunds`\n<!-- skillshift:tool bot.skills -->\n')
  project.write('bot.skills/refunds/SKILL.md', skill('refunds'))
  project.write('bot.skills/refunds/evals/requests.json', writeRequests([{request: 'Money back'}]))
  expect(JSON.parse(project.run('evals', 'bot.md').stdout)).toMatchObject({
    defaultTest: {vars: {instructions: 'Help.\n\n- A: `refunds`', skills: '"refunds",'}},
    tests: [{assert: [{value: 'refunds'}]}]
  })
})

test.skipIf(process.platform === 'win32')(
  'a comparison asks before it spends, and counts what the hook delivers',
  () => {
    const project = splitProject()
    installEcho(project)
    const args = ['evals', '--run', 'claude', '--base', 'HEAD', '--repeat', '1']
    expect(project.run(...args)).toMatchObject({status: 2, stderr: expect.stringMatching(/6 runs.*--yes/)})
    expect(project.run(...args, '--yes').stdout).toContain(
      'reached the model | 2 of 2 | 0 of 2 | Too small to tell from chance'
    )
    const setup = {guards: [], skillsDir: '.claude/skills'}
    project.write(hookScriptPath, writeHookScript(setup))
    project.write('.claude/settings.json', mergeHookSettings(undefined, setup))
    const {stdout, stderr} = project.run(...args, '--yes')
    expect(stderr).toContain('Reusing 4 earlier runs')
    expect(stdout).toContain('| Publish 2.0 | release | in the root → 1 (1 by hook) | 0 → 1 |')
  }
)

test.each([
  [[[3, 0]], 3, 0.1, 'unclear'],
  [
    [
      [3, 0],
      [3, 0]
    ],
    3,
    0.005,
    'worse'
  ],
  [
    [
      [3, 0],
      [0, 3]
    ],
    3,
    1,
    'none'
  ],
  // Fisher's exact test gives the same for one request.
  [[[1, 8]], 10, 0.0055, 'better'],
  [
    [
      [3, 2],
      [3, 3],
      [0, 0]
    ],
    3,
    1,
    'unclear'
  ]
])('%j out of %i has a chance of %d', (pairs, repeat, chance, change) => {
  expect(judgeChange(pairs, repeat)).toMatchObject({chance, change})
})

test('a bot has requests straight after an offline migration, and `check` lists it wherever its skills are', () => {
  const topics = ['Gift cards', 'Late parcels'].map((title) => moved(title)).join('')
  const project = makeProject({'new/bot.md': opening + topics, 'old/bot.md': opening + topics})
  project.run('migrate', 'new/bot.md', '--for', 'api', '--yes')
  project.run('migrate', 'old/bot.md', '--for', 'api', '--yes', '--skills-dir', '.claude/skills')
  expect(project.read('old/bot.md')).toContain('skillshift:tool .claude/skills')
  const {tests} = JSON.parse(project.run('evals', 'new/bot.md').stdout)
  expect(tests[0]).toMatchObject({description: 'I have a question about gift cards.', assert: [{value: 'gift-cards'}]})
  const {packages} = JSON.parse(project.run('check', '--json').stdout)
  expect(packages.map(({folder}) => folder)).toEqual(['.', 'new/bot.md', 'old/bot.md'])
})
