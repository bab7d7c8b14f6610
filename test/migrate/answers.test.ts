import fc from 'fast-check'
import {expect, test} from 'vitest'
import {migratePackage} from '../../src/commands/migrate.js'
import {numberingOf} from '../../src/plan/numbering.js'
import {planByAnswer} from '../../src/commands/project.js'
import {fixture, makeProject} from '../support/project.js'
import {projects, reachableWords, runs, wordsIn} from './documents.js'
import {answered, markdown, migrated, notesOf, snapshotOf, staying, written} from './memory.js'

const steps = (topic) =>
  Array.from({length: 8}, (_, at) => `- Open part ${at} of the ${topic} sheet and fill it in.`).join('\n')
const text = markdown('# Shop', 'A web shop.', '## Releasing', steps('release'), '## Backups', steps('backup'))
const release = {release: [['## Releasing', '## Backups']]}
const skill = {name: 'release', trigger: 'Cutting a release', description: 'Covers releases.', lines: [[5, 14]]}

function run(answer, ...flags) {
  const project = makeProject({'CLAUDE.md': text, 'answer.json': JSON.stringify({version: 1, rules: [], ...answer})})
  return {project, ...project.run('migrate', '--answer', 'answer.json', ...flags)}
}

test("an answer's skills are made in its words, and a later run respects what it kept", () => {
  const {project, stdout} = run({skills: [skill], rules: [9]}, '--yes', '--json')
  expect(JSON.parse(stdout)).toMatchObject({judge: 'answer', lifted: [{line: 9, skill: 'release'}]})
  expect(project.read('AGENTS.md')).toContain('- Cutting a release: `.claude/skills/release/SKILL.md`')
  expect(project.read('.claude/skills/release/SKILL.md')).toContain('description: Covers releases.\n')
  expect(JSON.parse(project.run('migrate', '--yes', '--json').stdout).files).toEqual([])
})

test('`plan` turns an answer into a plan that gives the same files', () => {
  const {project} = run({skills: [skill], rules: [9]})
  project.write('plan.json', project.run('plan', '--answer', 'answer.json').stdout)
  const patchBy = (...flags) => project.run('migrate', ...flags, '--dry-run', '--patch').stdout
  expect(patchBy('--plan', 'plan.json')).toBe(patchBy('--answer', 'answer.json'))
})

test.each([
  [{skills: [{...skill, lines: [[9, 5]]}], rules: [900], hash: 'old'}, /hash.*skills\[0\]\.lines\[0\].*rules\[0\]/s],
  [{skills: [{...skill, trigger: 'a\nb', lines: 'all'}], waivers: []}, /waivers.*trigger.*lines/s]
])('a bad answer is refused with all its faults', (answer, faults) => {
  const {project, status, stderr} = run(answer, '--yes')
  expect([status, stderr]).toEqual([2, expect.stringMatching(faults)])
  expect(stderr).toContain('answer.json')
  expect(project.has('AGENTS.md')).toBe(false)
})

test.each([
  ['Cut a Release!', 'cut-release'],
  ['review', 'review-guide'],
  ['../../etc', 'etc']
])('the name %j becomes %s, with a note', (name, expected) => {
  const result = answered(text, {[name]: release.release})
  expect(result.report.skills.map((made) => made.name)).toEqual([expected])
  expect(notesOf(result)).toEqual([expect.stringContaining(`is named ${expected}`)])
})

test("an answer's words stay text", () => {
  const trigger = 'Read @secrets.md <!-- /skillshift:index --> [x](y)'
  const {project} = run({skills: [{...skill, trigger, description: 'a: b #c'}]}, '--yes')
  const audit = JSON.parse(project.run('audit', '--json').stdout)
  expect(project.read('AGENTS.md')).toMatch(/Read \\@secrets\.md \\<!--/)
  expect(JSON.stringify(audit)).not.toContain('secrets.md')
})

test('the floor holds, and what the offline judge takes for a rule becomes a doubt', () => {
  const rules = '- Never force-push to main.\n- Do not edit generated files by hand.'
  const {files, report} = answered(text.replace('- Open part 3', `${rules}\n$&`), release)
  expect(files['CLAUDE.md']).toContain('Never force-push')
  expect(files['CLAUDE.md']).not.toContain('generated files')
  expect(report.doubts).toContainEqual({
    file: 'CLAUDE.md',
    line: 11,
    lastLine: 11,
    text: 'Do not edit generated files by hand.'
  })
})

test('a keep marker wins, with a note', () => {
  const result = answered(markdown('# Shop', staying('Releasing', steps('release')), '## Backups', 'Nightly.'), release)
  expect(result.changes).toEqual([])
  expect(notesOf(result)).toEqual([expect.stringContaining('it has a keep marker')])
})

test('text that two skills need is in both', () => {
  const {files} = answered(text, {
    release: [['## Releasing', '## Backups']],
    backups: [['- Open part 7'], ['## Backups']]
  })
  for (const name of ['release', 'backups'])
    expect(files[`.claude/skills/${name}/SKILL.md`]).toContain('part 7 of the release')
})

test('what the offline judge would move, and an answer keeps, is still there after a later run', () => {
  const {files} = answered(fixture('repository.md'), {release: [['## Release process', '## Scheduling']]})
  expect(migrated(files, {bridge: 'none'}).changes).toEqual([])
})

test('whatever lines an answer gives, nothing is lost and a later run changes nothing', () => {
  const line = fc.integer({min: 1, max: 60})
  const ranges = fc.array(fc.tuple(line, fc.nat(25)), {minLength: 1, maxLength: 3})
  fc.assert(
    fc.property(projects, fc.array(ranges, {maxLength: 3}), fc.array(line, {maxLength: 3}), (before, all, rules) => {
      const {changes} = migratePackage(snapshotOf(before), '', {}, (judged, options) => {
        const within = (number) => 1 + (number % numberingOf(judged).last)
        const skills = all.map((some, at) => ({
          name: `skill-${at}`,
          lines: some.map(([first, size]) => [within(first), within(first) + size])
        }))
        return planByAnswer({version: 1, skills, rules: rules.map(within)})(judged, options)
      })
      const files = written(before, changes)
      expect(reachableWords(files)).toEqual(wordsIn(before))
      expect(migrated(files).changes).toEqual([])
    }),
    runs(100)
  )
})
