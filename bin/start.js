const {readFileSync} = require('node:fs')
const {createRequire} = require('node:module')
const {join} = require('node:path')
const {pathToFileURL} = require('node:url')
const {Script} = require('node:vm')

const bundle = join(__dirname, '../dist/cli.cjs')
const cacheFile = join(__dirname, '../dist/cli.cache')

/**
 * Runs the command with the compiled code that the build saved, since compiling takes a quarter of a short run.
 * V8 ignores what another version of it compiled.
 */
function start(cachedData = readFileSync(cacheFile)) {
  const script = new Script(readFileSync(bundle, 'latin1'), {filename: bundle, cachedData})
  script.runInThisContext()(createRequire(bundle), pathToFileURL(bundle).href)
  return script
}

module.exports = {cacheFile, start}
