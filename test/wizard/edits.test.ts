import {expect, test} from 'vitest'
import {makeProject} from '../support/project.js'
import {moved, opening, orchard, steps} from './documents.js'
import {keys, openTerminal} from './terminal.js'

const {down, enter, esc, clear} = keys
const list = 'q quit'

async function start(files, options) {
  const project = makeProject(files)
  const terminal = openTerminal(project, options)
  await terminal.see(list)
  return {project, terminal}
}

/** Applies without the hook, and checks that a second run has nothing left to do. */
async function apply({project, terminal}) {
  await terminal.press(enter, 'What now?')
  const screen = await terminal.press(enter, /Install the hook|Wrote/)
  if (!screen.includes('Wrote')) await terminal.press(down + enter, 'Wrote')
  expect(await terminal.ended()).toEqual({code: 0, isRestored: true})
  const applied = project.tree()
  expect(project.run('migrate', '--yes').stdout).toContain('Nothing to change.')
  expect(project.tree()).toEqual(applied)
}

test('a section that is kept gets a marker, and merged ones share the skill that the user named', async () => {
  const {project, terminal} = await start({'CLAUDE.md': orchard, '.claude/commands/taken.md': 'Do it.\n'})
  const total = /→ [\d,]+/.exec(terminal.screen())[0]
  expect(await terminal.press(`${down} `, '[ ] Pruning')).not.toContain(total)
  await terminal.press('u', '[x] Pruning', total)
  await terminal.press(` ${down}${down}m`, 'Where should', '❯ With Grafting')
  await terminal.press(enter, '[+] Picking')

  await terminal.press('n', '✓ valid')
  await terminal.press(`${clear}Fruit`, '✗ a name has only lower-case')
  await terminal.press(enter, '> Fruit', 'Correct it')
  await terminal.press(`${clear}taken`, '✗', 'exists already')
  await terminal.press(`${clear}help`, '✗', 'built-in command')
  await terminal.press(`${clear}fruit-work`, '✓ valid', '> fruit-work')
  await terminal.press(enter, /Picking .* fruit-work/, list)

  const description = 'Covers grafting and picking in every block of the orchard. Use when someone asks about either.'
  await terminal.press('e', '✓ valid')
  await terminal.press(clear, '✗ the description is missing')
  await terminal.press('x'.repeat(1025), '✗ a description has at most 1024')
  const typed = await terminal.press(clear + description, '✓ valid', 'either.')
  expect(terminal.cursor()).toEqual({x: (description.length + 2) % 80, y: typed.trimEnd().split('\n').length - 1})
  await terminal.press(enter, 'Description: Covers grafting and picking in every')
  await terminal.press('i', '✓ valid')
  await terminal.press(`${clear}Work on the trees`, '> Work on the trees')
  await terminal.press(enter, list)

  await terminal.press(`${down} `, '[-] Weather', '! It has a keep marker')
  await apply({project, terminal})
  expect(project.skills()).toEqual(['fruit-work'])
  expect(project.read('.claude/skills/fruit-work/SKILL.md')).toMatch(
    /about either\.[^]*grafting sheet[^]*picking sheet/
  )
  expect(project.read('AGENTS.md')).toMatch(/## Pruning\s+<!-- skillshift: keep -->/)
  expect(project.read('AGENTS.md')).toMatch(/Work on the trees.*fruit-work/)
})

test('a section is read, cut at its subheadings, and its parts go their own ways', async () => {
  const parts = ['Steps', 'Rollback'].map((title) => `### ${title}\n\n${steps(`release ${title}`, 14)}`).join('')
  const {project, terminal} = await start({'CLAUDE.md': `${opening}## Deploying a release\n\n${parts}`})
  await terminal.press('c', '! It has no subheadings')
  await terminal.press(`${down}r`, '### Steps', 'lines 1-20')
  await terminal.press(keys.end, 'release Rollback sheet number 14')
  await terminal.press(esc, list)
  await terminal.press('c', /] +Steps/, /] +Rollback/)
  for (const [key, title, choice] of [
    [down, 'Steps', '2'],
    [down, 'Rollback', '1']
  ]) {
    await terminal.press(`${key}d`, `› ${title}`, 'Where should this section go?')
    await terminal.press(choice + enter, list)
  }
  await terminal.see(/\[x] +Steps/, /\[ ] +Rollback/)
  await apply({project, terminal})
  expect(project.read('AGENTS.md')).toContain('release Rollback sheet')
  expect(project.read('AGENTS.md')).not.toContain('release Steps sheet')
})

test('a section about a folder becomes a scoped rule, and an import an index line', async () => {
  const api = '## Handlers in `services/api/`\n\n<!-- skillshift: move -->\n\n' + steps('handler')
  const readme = `# Guide\n\n${steps('guide', 20)}`
  const {project, terminal} = await start({
    'CLAUDE.md': `@README.md\n\n${opening}${api}`,
    'README.md': readme,
    'services/api/main.go': 'package main\n'
  })
  await terminal.press(`${down}d`, 'A scoped rule for services/api/**')
  await terminal.press(down + enter, '[r] Handlers', /Triggers: .*services\/api\/\*\*/)
  await terminal.press('n', 'Name of the rule')
  await terminal.press(`${clear}api`, '> api')
  await terminal.press(enter, /Handlers .* api$/m, list)
  await terminal.press(`${down} `, /\[x] +@README\.md/, 'An index line takes the place of the import')
  await apply({project, terminal})
  expect(project.read('.claude/rules/api.md')).toMatch(/paths:[^]*services\/api\/\*\*[^]*handler sheet/)
  const alwaysOn = project.read('CLAUDE.md') + project.read('AGENTS.md')
  expect(alwaysOn).not.toContain('@README.md')
  expect(alwaysOn).toContain('`README.md`')
  expect(project.read('README.md')).toBe(readme)
})

test('options start from the flags and the config, keep the edits, and show a refusal', async () => {
  const text = orchard.replace('# Orchard', '# CLAUDE.md').replace('the tests.', 'the tests.\n- Never force-push.')
  const {project, terminal} = await start(
    {'CLAUDE.md': text, 'skillshift.config.json': '{"version": 1, "scripts": false}'},
    {args: ['--hooks']}
  )
  await terminal.press(`${down} o`, '[ ] Scripts', '[x] Guards')
  await terminal.press(enter, '[x] Scripts')
  await terminal.press(down.repeat(3) + enter, '! CLAUDE.md:1: a symlink has no room', '[x] Bridge import')
  await terminal.press(down + enter, '[x] Bridge none')
  await terminal.press(esc, '[ ] Pruning')
  await apply({project, terminal})
  expect(project.has('AGENTS.md')).toBe(false)
  expect(project.read('CLAUDE.md')).toContain('pruning sheet')
  expect(project.read('.claude/settings.json')).toContain('PreToolUse')
})

test('a saved plan holds the edits, replaces no file, and is all that is written', async () => {
  const {project, terminal} = await start({'CLAUDE.md': orchard, 'skillshift-plan.json': 'mine'})
  const before = project.tree()
  await terminal.press(`${down} v`, 'Diff of', '(new')
  await terminal.press('q', list)
  await terminal.press(enter, 'What now?')
  await terminal.press(`Save${enter}`, '> skillshift-plan.json')
  await terminal.press(enter, '! skillshift-plan.json: it exists already', '❯ Save the plan')
  await terminal.press(enter, 'Save the plan as')
  await terminal.press(`${clear}my plan.json`, '> my plan.json')
  await terminal.press(enter, "skillshift migrate --plan 'my plan.json'")
  expect(await terminal.ended()).toEqual({code: 0, isRestored: true})
  expect(project.tree()).toEqual({...before, 'my plan.json': expect.any(String)})
  expect(project.run('migrate', '--plan', 'my plan.json').status).toBe(0)
  expect(project.skills()).toHaveLength(2)
  expect(project.read('AGENTS.md')).toMatch(/## Pruning\s+<!-- skillshift: keep -->/)
})

test('one passage is kept, and a rule is released', async () => {
  const passages = `- Never force-push to main.\n\n**Tools**\n\nTake the saw.\n\n**Steps**\n\n${steps('pruning', 14)}`
  const {project, terminal} = await start({
    'CLAUDE.md': `${opening}## Pruning\n\n<!-- skillshift: move -->\n\n${passages}`
  })
  await terminal.press(`${down}p`, /stays +- Never force-push/, /moves +\*\*Tools/)
  await terminal.press(enter, /moves +- Never force-push/)
  await terminal.press(down + enter, /stays +\*\*Tools/)
  await terminal.press(esc, list)
  await apply({project, terminal})
  expect(project.read('AGENTS.md')).toContain('**Tools**\n\nTake the saw.')
  expect(project.read('AGENTS.md')).not.toMatch(/force-push|pruning sheet/)
})

test("triggers are edited with t, and go into the skill's front matter", async () => {
  const {project, terminal} = await start({'CLAUDE.md': opening + moved('Pruning'), 'trees/apple.md': 'Apple.\n'})
  await terminal.press('t', '! Only a section that moves')
  await terminal.press(`${down}t`, 'Which triggers?', '❯ paths')
  await terminal.press(enter, 'Globs of the files')
  await terminal.press(`${clear}trees/**/*, *.{saw,axe}`, '> trees/**/*, *.{saw,axe}')
  await terminal.press(enter, 'Triggers: trees/**/*, *.{saw,axe}', list)
  await apply({project, terminal})
  expect(project.read(`.claude/skills/${project.skills()[0]}/SKILL.md`)).toMatch(
    /when-paths: ['"]?trees\/\*\*\/\*, \*\.\{saw,axe\}/
  )
})

test('a refusal to write stays on screen, and the user can mend the cause and apply', async () => {
  const {project, terminal} = await start({'CLAUDE.md': opening + moved('Pruning'), '.gitignore': '.claude/\n'})
  const before = project.tree()
  await terminal.press(enter, 'What now?')
  await terminal.press(enter, 'Install the hook')
  await terminal.press(down + enter, /git\s+ignores\s+it/, 'What now?')
  expect(project.tree()).toEqual(before)
  await terminal.press(esc, list)
  project.write('.gitignore', '\n')
  await apply({project, terminal})
  expect(project.skills()).toHaveLength(1)
})
