import fs from 'node:fs'
import path from 'node:path'

/** `import text from './file?raw'`, as vitest understands it. */
export const rawText = {
  name: 'raw-text',
  setup(plugin) {
    plugin.onResolve({filter: /\?raw$/}, (file) => ({
      path: path.relative('.', path.resolve(file.resolveDir, file.path.replace(/\?raw$/, ''))),
      namespace: 'raw'
    }))
    plugin.onLoad({filter: /./, namespace: 'raw'}, (file) => ({contents: fs.readFileSync(file.path), loader: 'text'}))
  }
}
