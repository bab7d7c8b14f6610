import {build} from 'esbuild'
import {expect, test} from 'vitest'
import {rawText} from '../scripts/raw-text.js'

// The bundler has already taken out the imports of types.
const {metafile} = await build({
  entryPoints: ['src/**/*.ts', 'transforms/*.ts'].map((glob) => `./${glob}`),
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  outdir: 'unused',
  write: false,
  metafile: true,
  logLevel: 'error',
  plugins: [rawText]
})

/** Every file that one imports, through any number of others. */
function findImported(file) {
  const reached = new Set()
  const visit = (from) => {
    for (const {path} of metafile.inputs[from]?.imports ?? []) if (reached.size < reached.add(path).size) visit(path)
  }
  visit(file)
  return [...reached]
}

const files = Object.keys(metafile.inputs)

test('no file is in a circle of imports', () => {
  expect(files).toContain('src/verify/verify.ts')
  expect(files.filter((file) => findImported(file).includes(file))).toEqual([])
})

test('planning does not stand on the audit', () => {
  const imported = files.filter((file) => file.startsWith('src/plan/')).flatMap(findImported)
  expect(imported).toContain('src/judge/rules.ts')
  expect(imported.filter((file) => file.startsWith('src/audit/'))).toEqual([])
})
