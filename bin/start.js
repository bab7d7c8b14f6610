import {readFileSync} from 'node:fs'
import {createRequire} from 'node:module'
import {fileURLToPath} from 'node:url'
import {Script} from 'node:vm'

const bundle = new URL('../dist/cli.cjs', import.meta.url)
export const cacheFile = new URL('../dist/cli.cache', import.meta.url)

/**
 * Runs the command with the compiled code that the build saved, since compiling takes a quarter of a short run.
 * V8 ignores what another version of it compiled.
 */
export function start(cachedData = readFileSync(cacheFile)) {
  const script = new Script(readFileSync(bundle, 'latin1'), {filename: fileURLToPath(bundle), cachedData})
  script.runInThisContext()(createRequire(bundle), bundle.href)
  return script
}
