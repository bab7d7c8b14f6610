// `npm run picture`: draws docs/run.svg from a real run. `node scripts/picture.js BIN` uses another build of the command.
import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const bin = path.resolve(process.argv[2] ?? 'bin/skillshift.js')
const command = ['migrate', '--deliver', '--yes']

/** The fixture has no history, so it gets one of these tasks, each with its file and how often it was done. */
const tasks = [
  ['Fix a label on the settings page', 'apps/web/src/features/settings/Page.tsx', 21],
  ['Explain an error better', 'packages/core/src/errors.ts', 14],
  ['Add an endpoint', 'apps/api/src/routes/sites/index.ts', 9],
  ['Fix dragging in the calendar', 'apps/web/src/features/calendar/Grid.tsx', 7],
  ['Speed up scheduling', 'packages/slots/src/states.ts', 5],
  ['Add a background job', 'apps/worker/src/jobs/index.ts', 4],
  ['Fix the gate screen', 'apps/web/src/features/gate/Gate.tsx', 3],
  ['Add a feature flag', 'packages/core/src/flags.ts', 2],
  ['Round detention up', 'apps/api/src/services/detention.ts', 2],
  ['Renew sessions', 'apps/api/src/plugins/auth.ts', 1]
]

function makeRepository(run, folder) {
  const commit = (subject, file, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, file)), {recursive: true})
    fs.appendFileSync(path.join(folder, file), text)
    run('git', ['add', file])
    run('git', ['-c', 'user.name=Sam', '-c', 'user.email=sam@example.com', 'commit', '--quiet', '--message', subject])
  }
  run('git', ['init', '--quiet'])
  commit('Add instructions', 'CLAUDE.md', fs.readFileSync('fixtures/repository.md', 'utf8'))
  for (const [subject, file, times] of tasks)
    for (let done = 0; done < times; done++) commit(subject, file, `// ${done}\n`)
}

function captureRun() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skillshift-picture-'))
  // The user's own git settings and colours must not change the picture.
  const env = {PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: '1', FORCE_COLOR: '1'}
  const run = (program, args) => execFileSync(program, args, {cwd: folder, env, encoding: 'utf8'})
  try {
    makeRepository(run, folder)
    return run(process.execPath, [bin, ...command])
  } finally {
    fs.rmSync(folder, {recursive: true, force: true})
  }
}

const [columns, cellWidth, lineHeight, margin] = [112, 7.8, 19, 18]
const styleByCode = {1: 'bold', 2: 'dim', 31: 'red', 32: 'green', 33: 'yellow', 36: 'cyan'}

/** Each character of a line, with the style that the last colour code gave it. */
function readCells(line) {
  // eslint-disable-next-line no-control-regex
  const [plain, ...styled] = line.split(/\x1b\[(?=\d+m)/)
  const makeCells = (text, style) => [...text].map((character) => ({character, style}))
  return [
    ...makeCells(plain),
    ...styled.flatMap((part) => makeCells(part.replace(/^\d+m/, ''), styleByCode[Number.parseInt(part)]))
  ]
}

function wrapCells(cells) {
  if (cells.length <= columns) return [cells]
  const space = cells.findLastIndex(({character}, at) => character === ' ' && at <= columns)
  const end = space > 0 ? space + 1 : columns
  return [cells.slice(0, end), ...wrapCells(cells.slice(end))]
}

/** Each word is placed and sized by its columns, so that tables line up in any font. */
function drawRow(cells, row) {
  const words = []
  for (const [column, {character, style}] of cells.entries()) {
    const last = words.at(-1)
    if (character === ' ') continue
    if (last && last.style === style && last.column + last.characters.length === column) last.characters.push(character)
    else words.push({column, style, characters: [character]})
  }
  const spans = words.map(({column, style, characters}) => {
    const text = characters.join('').replaceAll('&', '&amp;').replaceAll('<', '&lt;')
    const [x, length] = [margin + column * cellWidth, characters.length * cellWidth].map((size) => size.toFixed(1))
    return `<tspan x="${x}" textLength="${length}"${style ? ` class="${style}"` : ''}>${text}</tspan>`
  })
  return `<text y="${margin + 13 + row * lineHeight}">${spans.join(' ')}</text>`
}

function drawTerminal(output) {
  const rows = output.trimEnd().split('\n').map(readCells).flatMap(wrapCells)
  const [width, height] = [Math.ceil(columns * cellWidth) + 2 * margin, rows.length * lineHeight + 2 * margin]
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<style>
text { font-family: Menlo, Consolas, 'DejaVu Sans Mono', monospace; font-size: 13px; fill: #c9d1d9 }
.bold { font-weight: bold; fill: #fff } .dim { fill: #6e7681 }
.red { fill: #ff7b72 } .green { fill: #7ee787 } .yellow { fill: #e3b341 } .cyan { fill: #79c0ff }
</style>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows.map(drawRow).join('\n')}
</svg>
`
}

fs.writeFileSync('docs/run.svg', drawTerminal(`\x1b[32m$ skillshift ${command.join(' ')}\n${captureRun()}`))
