// `npm run bench [-- TEXT]`: times whole processes. TEXT picks the rows whose names hold it.
import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {fileURLToPath} from 'node:url'
import {awkward, documentOf} from './documents.js'
import {addHistory} from './history.js'

const here = (file) => fileURLToPath(new URL(file, import.meta.url))
const [bin, plain] = [here('../../bin/skillshift.js'), here('plain.js')]
const work = fs.mkdtempSync(path.join(os.tmpdir(), 'skillshift-bench-'))
const reportsUsage = [
  '--import',
  'data:text/javascript,process.on("exit",()=>console.error("usage",JSON.stringify(process.resourceUsage())))'
]
const caps = {seconds: 30, megabytes: 1000}

function project(files) {
  const root = fs.mkdtempSync(path.join(work, 'project-'))
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), {recursive: true})
    fs.writeFileSync(path.join(root, name), text)
  }
  spawnSync('git', ['init', '--quiet'], {cwd: root})
  return {root, files: Object.keys(files)}
}

function measure({root}, args, timeout) {
  const start = performance.now()
  const {status, stderr} = spawnSync(process.execPath, args, {cwd: root, stdio: ['ignore', 'ignore', 'pipe'], timeout})
  const seconds = (performance.now() - start) / 1000
  const usage = JSON.parse([...String(stderr).matchAll(/^usage (.*)/gm)].at(-1)?.[1] ?? '{"maxRSS": 0}')
  return {seconds, processor: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1024, status}
}

/** The two commands take turns, so that a change in the machine's load reaches both. */
function compare(rounds, [ourProject, ours], [theirProject, theirs]) {
  const runs = Array.from({length: rounds}, () => [measure(ourProject, ours), measure(theirProject, theirs)])
  if (runs.flat().some(({status}) => status !== 0)) throw new Error(`failed: node ${ours.join(' ')}`)
  return [0, 1].map((side) => runs.map((run) => run[side]).sort((a, b) => a.seconds - b.seconds)[rounds >> 1])
}

const single = (bytes) => project({'CLAUDE.md': documentOf(bytes, 1)})
const packageFiles = (count) =>
  Object.fromEntries(Array.from({length: count}, (_, at) => [`packages/p${at}/CLAUDE.md`, documentOf(11_500, at)]))
const packages = (count) => project(packageFiles(count))
const dryRun = [bin, 'migrate', '--dry-run']
const weighed = [...reportsUsage, ...dryRun]
const batch = [...weighed, '--recursive']
const againstPlain = (rounds, made, args) =>
  compare(rounds, [made, args], [made, [...reportsUsage, plain, ...made.files]])
const tenfold = (make, size, args) => compare(3, [make(size * 10), args], [make(size), args])

const rows = [
  ['dry run of 40 KB / plain script', 0.5, () => againstPlain(7, single(40_000), weighed)],
  ['--help / node -e 0', 2, () => compare(21, [{root: work}, [bin, '--help']], [{root: work}, ['-e', '0']])],
  ['check of 12 KB / plain script', 0.6, () => againstPlain(7, single(12_000), [bin, 'check'])],
  ['dry run of 300 packages / plain script', 1.2, () => againstPlain(3, packages(300), batch)],
  ['4 MB / 200 KB', 20, () => compare(1, [single(4_000_000), weighed], [single(200_000), weighed])],
  [
    '4,000 / 400 sections',
    12,
    () => tenfold((n) => project({'CLAUDE.md': awkward['moved sections'](n)}), 10_000, dryRun)
  ],
  ['300 / 30 packages', 12, () => tenfold(packages, 30, batch)]
]

const isChosen = (name) => name.includes(process.argv[2] ?? '')
function report(name, figures, isMet) {
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${name.padEnd(42)} ${figures}`)
  if (!isMet) process.exitCode = 1
}

/** The cost of a history, over the same files in a repository of one commit. A batch must pay it only once. */
function reportHistory() {
  const [long, short] = [100_000, 0].map((commits) => {
    const made = project({...packageFiles(10), 'CLAUDE.md': documentOf(40_000, 1)})
    addHistory(made.root, 100_000, commits)
    return made
  })
  for (const [name, args] of Object.entries({'40 KB': dryRun, '11 packages': batch})) {
    const [ours, theirs] = compare(3, [long, args], [short, args])
    const more = ours.seconds - theirs.seconds
    const figures = `${ours.seconds.toFixed(3)} s - ${theirs.seconds.toFixed(3)} s = ${more.toFixed(2)} s (target 1)`
    report(`history of 100,000 commits, ${name}`, figures, more < 1)
  }
}

console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0]?.model}`)
try {
  for (const [name, target, run] of rows.filter(([name]) => isChosen(name))) {
    const [ours, theirs] = run()
    const ratio = ours.seconds / theirs.seconds
    const memory = ours.megabytes ? `, ${ours.megabytes.toFixed(0)} MB` : ''
    const processor = ours.processor ? `, ${(ours.processor / theirs.processor).toFixed(2)} in processor time` : ''
    const figures = `${ours.seconds.toFixed(3)} s / ${theirs.seconds.toFixed(3)} s = ${ratio.toFixed(2)} (target ${target})${processor}${memory}`
    report(name, figures, ratio <= target && ours.megabytes < 600)
  }
  if (isChosen('history')) reportHistory()
  for (const [name, make] of Object.entries(awkward).filter(([name]) => isChosen(`awkward: ${name}`))) {
    const [small, large] = [10_000, 100_000].map((n) =>
      measure(project({'CLAUDE.md': make(n)}), weighed, caps.seconds * 1000)
    )
    const figures = `${large.seconds.toFixed(1)} s, ${(large.seconds / small.seconds).toFixed(1)} times a tenth of it, ${large.megabytes.toFixed(0)} MB, exit ${large.status}`
    const isBounded = large.megabytes < caps.megabytes && large.seconds <= 12 * small.seconds
    report(`awkward: ${name}`, figures, isBounded && (large.status === 0 || large.status === 2))
  }
} finally {
  fs.rmSync(work, {recursive: true})
}
