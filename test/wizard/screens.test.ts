import {expect, test} from 'vitest'
import {makeProject} from '../support/project.js'
import {moved, opening, orchard} from './documents.js'
import {keys, openTerminal} from './terminal.js'

const {down, enter, esc} = keys
const list = 'q quit'
// eslint-disable-next-line no-control-regex
const colorCode = /\x1b\[[\d;]*m/

test('applying with no edit does what --yes --deliver does, also after a stray Ctrl-Z', async () => {
  const [project, twin] = [1, 2].map(() => makeProject({'CLAUDE.md': orchard}))
  const terminal = openTerminal(project)
  const {tokens} = JSON.parse(twin.run('migrate', '--yes', '--deliver', '--json').stdout)
  const [before, after] = [tokens.before, tokens.after].map((count) => count.toLocaleString('en-US'))
  const screen = await terminal.see(list)
  expect(screen).toContain(`Always-on tokens: ${before} → ${after}`)
  expect(screen).toMatch(/\[x] Pruning +\d+ █+·* +\S+ +\w/)
  expect(terminal.output()).toMatch(colorCode)
  await terminal.press(keys.ctrlZ + down, ' 2/')
  await terminal.press(down, ' 3/')
  await terminal.press(enter, '❯ Apply')
  await terminal.press(enter, 'Install the hook', '❯ Yes')
  await terminal.press(esc, 'What now?')
  expect(project.has('AGENTS.md')).toBe(false)
  await terminal.press(enter, '❯ Yes')
  await terminal.press(enter, 'skillshift undo', 'Wrote')
  expect(await terminal.ended()).toEqual({code: 0, isRestored: true})
  expect(project.tree()).toEqual(twin.tree())
})

test('sixty sections and a choice of files fit 80x24 without colour, and four keys accept them', async () => {
  const sections = Array.from({length: 59}, (_, at) => moved(`Block ${at + 2}`))
  const project = makeProject({
    'CLAUDE.md': opening + sections.join(''),
    'GEMINI.md': {link: 'CLAUDE.md'},
    '.cursorrules': orchard,
    'packages/a/AGENTS.md': opening
  })
  const other = openTerminal(project)
  const files = await other.see(/❯ CLAUDE\.md +[\d,]+ tokens +█/, /\.cursorrules +[\d,]+ tokens/)
  expect(files).not.toContain('GEMINI.md')
  await other.press(down + enter, '[x] Pruning', list)
  await other.press('q', 'Nothing was written.')

  const browser = openTerminal(project, {env: {NO_COLOR: '1'}})
  await browser.see('Which one')
  await browser.press(enter, '1/60 ↓', '--recursive')
  const lines = (await browser.press(keys.end, /❯ \[.] Block 60/, '60/60 ↑', list)).split('\n')
  expect([lines[0], lines[23]]).toEqual([expect.stringMatching(/^skillshift/), expect.stringContaining(list)])
  browser.resize(120, 40)
  await browser.see('Goes to', 'Block 35', /^skillshift/)
  await browser.press('m', /❯ With Block 59/)
  await browser.press(esc, list)
  await browser.press('q', 'Nothing was written.')
  expect(await browser.ended()).toEqual({code: 0, isRestored: true})
  expect(browser.output()).not.toMatch(colorCode)

  const terminal = openTerminal(project)
  await terminal.see('Which one')
  for (const next of [list, '❯ Apply', '❯ Yes', 'Wrote']) await terminal.press(enter, next)
  expect(project.read('AGENTS.md')).not.toContain('sheet number')
  expect(project.read('.cursorrules')).toBe(orchard)
})

test('wide characters keep the columns, and escape sequences never reach the terminal', async () => {
  const titles = [
    'リリース手順とデータベースの移行についての長い見出し',
    'Red \x1b[41m\x1b]0;owned\x07\x9b2J title',
    'Plain'
  ]
  const project = makeProject({'CLAUDE.md': opening + titles.map((title) => moved(title)).join('')})
  const terminal = openTerminal(project)
  await terminal.see('リリース', /Red .*title/, list)
  expect(terminal.columnsOf('█')).toEqual(Array(4).fill(terminal.columnsOf('█')[0]))
  await terminal.press(down + down, '3/4')
  for (const [key, text] of Object.entries({
    r: 'lines 1',
    d: 'Where',
    e: 'Description: what',
    i: 'Index line:'
  })) {
    await terminal.press(key, text)
    await terminal.press(esc, list)
  }
  await terminal.press('v', 'Diff of')
  for (let page = 1; page < 4; page++) await terminal.press(' ', `lines ${page * 20 + 1}-`)
  await terminal.press(esc, list)
  await terminal.press(enter, '❯ Apply')
  await terminal.press(enter, '❯ Yes')
  await terminal.press(enter, 'Wrote')
  for (const sequence of ['\x1b[41m', '\x1b]', '\x07', '\x9b']) expect(terminal.output()).not.toContain(sequence)
})

const toList = [enter, list]
const toReview = [toList, [enter, 'What now?']]
const screens = {
  files: [],
  list: [toList, [`${down} `, '[ ] Pruning']],
  reader: [toList, ['r', 'lines 1']],
  destination: [toList, ['d', 'Where should']],
  name: [toList, [`${down}n`, '✓ valid']],
  description: [toList, [`${down}e`, '✓ valid']],
  options: [toList, ['o', 'Options']],
  passages: [toList, [`${down}p`, 'Choose a passage']],
  diff: [toList, ['v', 'Diff of']],
  triggers: [toList, [`${down}t`, 'Which triggers?']],
  review: toReview,
  offer: [...toReview, [enter, 'Install the hook']],
  save: [...toReview, [`Save${enter}`, 'Save the plan as']]
}

test('Ctrl-C on any screen, or Ctrl-D, writes nothing and restores the terminal', async () => {
  const project = makeProject({'CLAUDE.md': orchard, '.cursorrules': orchard})
  const before = project.tree()
  const interrupt = async (name, key) => {
    const terminal = openTerminal(project)
    await terminal.see('Which one')
    for (const [text, wanted] of screens[name]) await terminal.press(text, wanted)
    await terminal.press(key, 'Nothing was written.')
    expect(await terminal.ended(), name).toEqual({code: 130, isRestored: true})
  }
  await Promise.all([...Object.keys(screens).map((name) => interrupt(name, keys.ctrlC)), interrupt('list', keys.ctrlD)])
  expect(project.tree()).toEqual(before)
})

test.each([
  ['--dry-run', orchard, ['--dry-run'], 'Dry run: nothing was written', 0],
  ['a binary file', Buffer.from([0, 1, 2]), [], 'binary file', 2]
])('%s starts no wizard', async (_, content, args, message, code) => {
  const terminal = openTerminal(makeProject({'CLAUDE.md': content}), {args})
  expect(await terminal.ended()).toEqual({code, isRestored: true})
  expect(terminal.output()).toContain(message)
  expect(terminal.output()).not.toContain('\x1b[?1049h')
})

test('a file with no headings gets the reason, and no question', async () => {
  const terminal = openTerminal(makeProject({'CLAUDE.md': 'Be kind.\n'}))
  expect(await terminal.ended()).toEqual({code: 0, isRestored: true})
  expect(terminal.screen()).toContain('no headings')
})
