// Bundles the source into dist/, with its token table, its type declarations and the licences of what it holds.
import {execFileSync, spawnSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {build} from 'esbuild'
import o200k from 'js-tiktoken/ranks/o200k_base'
import {rollup} from 'rollup'
import {dts} from 'rollup-plugin-dts'
import {rawText} from './raw-text.js'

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

/** js-yaml loads any `esprima` that it can find, for a kind of value that skillshift never reads. */
const withoutEsprima = {
  name: 'without-esprima',
  setup(plugin) {
    plugin.onLoad({filter: /js-yaml.type.js.function\.js$/}, (file) => ({
      contents: fs.readFileSync(file.path, 'utf8').replace("_require('esprima')", 'undefined')
    }))
  }
}

/** Runs a migration of the sample, so that what it needs is compiled ahead. */
function saveCompiledCode() {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'skillshift-build-'))
  fs.copyFileSync('fixtures/repository.md', path.join(cwd, 'CLAUDE.md'))
  // Without git, the code that reads a repository is only compiled later.
  spawnSync('git', ['init'], {cwd, env: {PATH: process.env.PATH}})
  execFileSync(process.execPath, [path.resolve('scripts/save-compiled.js'), 'migrate', '--dry-run'], {cwd})
  fs.rmSync(cwd, {recursive: true})
}

fs.rmSync('dist', {recursive: true, force: true})
const shared = {...target, mainFields: ['module', 'main'], minify: true, plugins: [rawText, withoutEsprima]}
await build({
  ...shared,
  entryPoints: {index: 'src/index.ts', runtime: 'src/runtime.ts', worker: 'src/batch/worker.ts'},
  outdir: 'dist',
  splitting: true,
  // CommonJS packages require Node's own modules.
  banner: {js: 'import {createRequire as requireFrom} from "node:module";const require=requireFrom(import.meta.url);'}
})
// The command is one function, which bin/start.js calls, since Node 20 can save no module's compiled code.
const {metafile} = await build({
  ...shared,
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/cli.cjs',
  format: 'cjs',
  // Inquirer's editor prompt, which the wizard does not use, would bring half a megabyte of encodings.
  alias: {'@inquirer/external-editor': 'node:os'},
  supported: {'dynamic-import': false, 'template-literal': false},
  define: {'import.meta.url': 'bundleUrl'},
  banner: {js: '(function(require,bundleUrl){"use strict";'},
  footer: {js: '})'},
  metafile: true
})
// ASCII is read several times faster. Without template literals, esbuild leaves other characters only in patterns.
const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
fs.writeFileSync('dist/cli.cjs', fs.readFileSync('dist/cli.cjs', 'utf8').replace(/[\x80-\uffff]/g, escape))
fs.writeFileSync('dist/o200k_base.bin', await tokenTable())
fs.copyFileSync('src/judge/models.json', 'dist/models.json')
saveCompiledCode()
const bundled = [...Object.keys(metafile.inputs), 'node_modules/js-tiktoken/']
fs.writeFileSync('dist/bundled-licenses.txt', licencesOf(bundled).join('\n\n'))
const types = await rollup({
  input: {index: 'src/index.ts', runtime: 'src/runtime.ts'},
  plugins: [dts({tsconfig: 'tsconfig.build.json'})],
  treeshake: {moduleSideEffects: false}
})
await types.write({dir: 'dist'})
