// Bundles the source into dist/, with its token table, its type declarations and the licences of what it holds.
import fs from 'node:fs'
import path from 'node:path'
import {build} from 'esbuild'
import o200k from 'js-tiktoken/ranks/o200k_base'
import {rollup} from 'rollup'
import {dts} from 'rollup-plugin-dts'
import {rawText} from './raw-text.js'

const {dependencies} = JSON.parse(fs.readFileSync('package.json', 'utf8'))
const target = {bundle: true, platform: 'node', format: 'esm', target: 'node20'}

function licencesOf(files) {
  const folders = new Set(files.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []))
  return [...folders].sort().flatMap((folder) => {
    const names = fs.readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name))
    const {name, license} = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))
    return [`${name} (${license})`, ...names.map((file) => fs.readFileSync(path.join(folder, file), 'utf8'))]
  })
}

async function tokenTable() {
  const {outputFiles} = await build({...target, entryPoints: ['src/tokens/table.ts'], write: false})
  const {writeTable} = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)
  // The ranks read `! 0 IQ== Ig== …`: tokens in base64, in order.
  const tokens = o200k.bpe_ranks.trim().split(' ').slice(2)
  return writeTable(
    tokens.map((token) => Buffer.from(token, 'base64')),
    o200k.pat_str
  )
}

fs.rmSync('dist', {recursive: true, force: true})
const {metafile} = await build({
  ...target,
  entryPoints: {
    index: 'src/index.ts',
    runtime: 'src/runtime.ts',
    cli: 'src/cli/main.ts',
    worker: 'src/batch/worker.ts'
  },
  outdir: 'dist',
  // Each command loads only its own chunks, which keeps `--help` quick.
  splitting: true,
  external: Object.keys(dependencies),
  mainFields: ['module', 'main'],
  // CommonJS packages require Node's own modules.
  banner: {js: 'import {createRequire as requireFrom} from "node:module";const require=requireFrom(import.meta.url);'},
  metafile: true,
  minifyWhitespace: true,
  plugins: [rawText]
})
fs.writeFileSync('dist/o200k_base.bin', await tokenTable())
const bundled = [...Object.keys(metafile.inputs), 'node_modules/js-tiktoken/']
fs.writeFileSync('dist/bundled-licenses.txt', licencesOf(bundled).join('\n\n'))
const types = await rollup({
  input: {index: 'src/index.ts', runtime: 'src/runtime.ts'},
  plugins: [dts({tsconfig: 'tsconfig.build.json'})],
  treeshake: {moduleSideEffects: false}
})
await types.write({dir: 'dist'})
