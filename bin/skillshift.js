#!/usr/bin/env node
// This folder is CommonJS, since starting Node's loader of modules takes a thirtieth of a short run.
const {existsSync} = require('node:fs')

if (existsSync(`${__dirname}/../dist/cli.cjs`)) require('./start.js').start()
else {
  console.error('skillshift: it has not been built. Run `npm ci` in its folder.')
  process.exitCode = 2
}
