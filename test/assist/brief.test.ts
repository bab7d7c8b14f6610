import {execSync} from 'node:child_process'
import fs from 'node:fs'
import {validate} from 'skills-ref'
import {expect, test} from 'vitest'
import {makeBriefs} from '../../src/assist/brief.js'
import {readPackage} from '../../src/commands/read.js'
import {countTokens} from '../../src/tokens/count.js'
import {markdown, moving, snapshotOf, staying} from '../migrate/memory.js'
import {bin, fixture, makeProject} from '../support/project.js'
import {steps, text} from './project.js'

const briefOf = (content, more = {}) =>
  makeBriefs(readPackage(snapshotOf({'CLAUDE.md': content, ...more}), ''), false)[0].text
const times = (count, line) => Array.from({length: count}, (_, at) => line(at))
const skills = (count) =>
  Object.fromEntries(
    times(count, (at) => [`.claude/skills/old-${at}/SKILL.md`, `---\ndescription: ${'Long words. '.repeat(30)}\n---\n`])
  )

test("it has the file's own numbers, the skills that exist, and what cannot move", () => {
  const brief = briefOf(markdown('# CLAUDE.md', '## Git', 'One,\n2 two.', staying('Style', 'Use tabs.')), skills(1))
  expect(brief).toContain('\n- old-0: Long words.')
  expect(brief).toContain('\n3 ## Git\n5 One,\n 2 two.\n8 ## Style [stays]\n')
})

test.each([
  ['an ordinary file', fixture('repository.md'), {}],
  ['many skills', text, skills(200)]
])('it is within its allowance for %s', (_, content, more) => {
  expect(countTokens(briefOf(content, more))).toBeLessThanOrEqual(1.15 * countTokens(content) + 3500)
})

test('a long fence loses code, and no prose', () => {
  const code = times(30, (at) => `run(${at});`).join('\n')
  const brief = briefOf(
    markdown('# T', '## A', `\`\`\`js\n${code}\nNever deploy.\nAsk the owner first (always).\n${code}\n\`\`\``)
  )
  expect(brief).toContain(' run(3);\n …\n Never deploy.\n Ask the owner first (always).\n …\n ```')
})

test('a range that ends at the number of a fence takes all of it', () => {
  const project = makeProject({
    'CLAUDE.md': markdown('# T', '## A', `\`\`\`text\n${steps('a')}\n\`\`\``, '## B', 'Stay.')
  })
  project.write('a.json', JSON.stringify({version: 1, skills: [{name: 'sheets', lines: [[3, 5]]}]}))
  project.run('migrate', '--answer', 'a.json', '--yes')
  expect(project.read('AGENTS.md')).not.toContain('Open part')
})

test.each([
  ['a long file', fixture('repository.md')],
  [
    'hundreds of skills',
    markdown('# T', ...times(300, (at) => moving(`部品 ${at} の設定`, `- 本番の設定を確認する ${at}。`)))
  ]
])('bare `skillshift` off a terminal is a short summary of %s that names the next command', (_, content) => {
  const {stdout} = makeProject({'CLAUDE.md': content}).run()
  expect(countTokens(stdout)).toBeLessThan(1500)
  expect(stdout).toMatch(/Always-on tokens: [^]*`skillshift migrate --yes`/)
})

test("the plugin's skill is valid, and its three calls migrate a file", async () => {
  const folder = 'plugin/skills/slim-instructions'
  expect(await validate(folder)).toEqual([])
  const calls = [...fs.readFileSync(`${folder}/SKILL.md`, 'utf8').matchAll(/```sh\n(.*?) *```/gs)].map(([, call]) =>
    call.replace(/^ {3}/gm, '')
  )
  const [project, tools] = [makeProject({'CLAUDE.md': text}), makeProject({skillshift: {link: bin}}, {git: false})]
  const env = {...project.env, PATH: `${tools.root}:${process.env.PATH}`, TMPDIR: tools.root}
  const run = (call) => execSync(call, {cwd: project.root, env, encoding: 'utf8'})
  const [, hash] = /"hash":"(\w+)"/.exec(run(calls[0]))
  const answer = JSON.stringify({version: 1, hash, skills: [{name: 'release', lines: [[3, 13]]}], rules: []})
  expect(run(calls[1].replace('YOUR_JSON', answer))).toContain('Dry run')
  expect(run(calls[2])).toContain('Wrote')
  expect([calls.length, project.skills()]).toEqual([3, ['release']])
})
