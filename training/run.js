// `npm run train -- [--texts DIR]... [--folds DIR]`: bundles train.ts, which imports the product's source, and runs it.
import fs from 'node:fs'
import path from 'node:path'
import {pathToFileURL} from 'node:url'
import {build} from 'esbuild'
import {rawText} from '../scripts/raw-text.js'

const outfile = path.resolve('dist/train.mjs')
fs.mkdirSync(path.dirname(outfile), {recursive: true})
await build({
  entryPoints: ['training/train.ts'],
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  plugins: [rawText]
})
await import(pathToFileURL(outfile).href)
