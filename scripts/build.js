// Bundles the source into dist/ and writes its type declarations.
import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import {createRequire} from 'node:module'
import path from 'node:path'
import {pathToFileURL} from 'node:url'
import {serialize} from 'node:v8'
import {build} from 'esbuild'
import {rawText} from './raw-text.js'

const outdir = process.argv[2] ?? 'dist'
const {dependencies} = JSON.parse(fs.readFileSync('package.json', 'utf8'))
/** These come as some 300 small modules, which take Node a third of a dry run to find and load. */
const bundled =
  /^(?:unified|remark-|micromark-|mdast-|diff$|string-width$|github-slugger$|tinyqueue$|ignore$|stopword$|picocolors$|jsonc-parser$)/

function licencesOf(inputs) {
  const folders = new Set(Object.keys(inputs).flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []))
  return [...folders].sort().map((folder) => {
    const files = fs.readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name))
    return [path.basename(folder), ...files.map((name) => fs.readFileSync(path.join(folder, name), 'utf8'))].join(
      '\n\n'
    )
  })
}

const {outputFiles, metafile} = await build({
  entryPoints: {
    index: 'src/index.ts',
    runtime: 'src/runtime.ts',
    cli: 'src/cli/main.ts',
    worker: 'src/batch/worker.ts',
    tables: 'src/tokens/tables.ts'
  },
  outdir,
  bundle: true,
  // Each command loads only its own chunks, which keeps `--help` quick.
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !bundled.test(name)),
  mainFields: ['module', 'main'],
  metafile: true,
  minifyWhitespace: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  write: false,
  plugins: [rawText]
})
fs.rmSync(outdir, {recursive: true, force: true})
fs.mkdirSync(outdir, {recursive: true})
for (const file of outputFiles) fs.writeFileSync(file.path, file.contents)
fs.writeFileSync(path.join(outdir, 'bundled-licenses.txt'), licencesOf(metafile.inputs).join('\n\n'))
const {buildTables} = await import(pathToFileURL(path.resolve(outdir, 'tables.js')).href)
fs.writeFileSync(path.join(outdir, 'o200k_base.bin'), serialize(buildTables()))
if (outdir === 'dist') {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc')
  execFileSync(process.execPath, [tsc, '--project', 'tsconfig.build.json', '--emitDeclarationOnly', '--noCheck'], {
    stdio: 'inherit'
  })
}
