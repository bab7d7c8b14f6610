#!/usr/bin/env node
import {existsSync} from 'node:fs'

if (existsSync(new URL('../dist/cli.cjs', import.meta.url))) (await import('./start.js')).start()
else {
  console.error('skillshift: it has not been built. Run `npm ci` in its folder.')
  process.exitCode = 2
}
