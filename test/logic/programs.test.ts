import {expect, test} from 'vitest'
import {readDocument} from '../../src/document/document.js'
import {phrases} from '../../src/document/phrases.js'
import {findLogic} from '../../src/logic/sections.js'

const loop = '#!/bin/bash\nfor file in *.log; do\n  gzip "$file"\ndone'
const find = (lead, code = loop) =>
  findLogic(readDocument(`# Acme\n\n## Logs\n\n${lead}\n\n\`\`\`\n${code}\n\`\`\`\n`).sections[0])[0]

test("the file has the author's bytes, and the added line says only where it is", () => {
  const place = {stem: 'logs', folder: '.claude/skills/logs', isForApi: false, phrases: phrases.en}
  expect(find('On the log host, run this:').render(place)).toEqual({
    files: [{path: 'scripts/logs.sh', text: `${loop}\n`, mode: 0o755}],
    sentence: 'The script is in `.claude/skills/logs/scripts/logs.sh`.'
  })
})

test.each([
  ['#!/bin/sh\n# rotate-logs.sh\ngzip "$1"', {extension: 'sh', name: 'rotate-logs'}],
  ['#!/usr/bin/env python3\nprint(1)', {extension: 'py'}],
  ["#!/usr/bin/env node\nconsole.log(require('os').EOL)", {extension: 'cjs'}]
])('recognises %j', (code, expected) => {
  expect(find('Logs pile up. Run the following script.', code).program).toMatchObject(expected)
})

test.each([
  'This is the script that wiped the uploads in March:',
  'Never run this:',
  'Do not, ever, try to run this:',
  'CI will run this:',
  'Run this only in staging. The old script was:',
  'For example:'
])('leaves a fence after %j as text', (lead) => {
  expect(find(lead)).toBeUndefined()
})

test.each([
  'npm test\nnpm run lint',
  '#!/bin/bash\ngit checkout <branch>',
  '#!/bin/bash -e\nmake',
  '#!/bin/ruby\nputs 1'
])('leaves %j as text', (code) => {
  expect(find('Run this:', code)).toBeUndefined()
})
