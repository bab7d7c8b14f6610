import {spawnSync} from 'node:child_process'
import {expect, test} from 'vitest'
import {recogniseProgram} from '../../src/logic/programs.js'

const recognise = (lang: string | null, value: string, lead = '') => recogniseProgram({type: 'code', lang, value}, lead)
const loop = 'for file in *.log; do\n  gzip "$file"\ndone'
const python = 'import sys\n\nfor name in sys.argv[1:]:\n    print(name.upper())'

test('adds a shebang and LF endings to control flow over real commands', () => {
  const program = recognise('bash', loop.replaceAll('\n', '\r\n'))
  expect(program).toEqual({
    extension: 'sh',
    interpreter: 'bash',
    text: `#!/usr/bin/env bash\n${loop}\n`,
    usesArguments: false
  })
  expect(spawnSync('bash', ['-n'], {input: program?.text}).status).toBe(0)
})

test.each([
  [null, '#!/bin/sh\n# rotate-logs.sh\ngzip "$1"', {interpreter: 'sh', name: 'rotate-logs', usesArguments: true}],
  ['sh', `#!/bin/bash\nls | awk '{print $1}'\ncat <<EOF\nit's done\nEOF`, {interpreter: 'bash', usesArguments: false}],
  ['bash', 'case "$1" in\n  up) make up ;;\n  *) exit 1 ;;\nesac', {usesArguments: true}],
  ['python', python, {extension: 'py', interpreter: 'python3', usesArguments: true}],
  ['js', "import fs from 'node:fs'\nfor (const name of fs.readdirSync('.')) console.log(name)", {extension: 'mjs'}],
  ['js', "#!/usr/bin/env node\nconsole.log(require('os').EOL)", {extension: 'cjs', interpreter: 'node'}]
])('recognises %s: %j', (lang, value, expected) => {
  expect(recognise(lang, value)).toMatchObject(expected)
})

test('takes a name from the introduction', () => {
  expect(recognise('bash', loop, 'Save this as scripts/zip-logs.sh:')?.name).toBe('zip-logs')
})

test.each([
  ['a menu', 'bash', 'npm test\nnpm run lint\nnpm run build'],
  ['a menu with a loop', 'bash', `# Test\nnpm test\n\n# Compress\n${loop}\n\n# Reset\nnpm run reset`],
  ['a transcript', 'bash', `$ ${loop}`],
  ['a placeholder', 'bash', '#!/bin/bash\ngit checkout <branch>'],
  ['an unset variable', 'bash', loop.replace('*.log', '$FILES')],
  ['an elision', 'bash', 'if make; then\n  ...\nfi'],
  ['a good and bad pair', 'bash', `# Bad\n${loop}\n# Good\n${loop}`],
  ['an open block', 'bash', '#!/bin/bash\nif make; then\n  ls'],
  ['an empty block', 'bash', '#!/bin/bash\nif make; then\n  # deploy\nfi'],
  ['an open quote', 'bash', '#!/bin/bash\necho "hi'],
  ['a function alone', 'bash', `zip() {\n${loop}\n}`],
  ["a change to the caller's shell", 'bash', 'if make env; then\n  source .env\nfi'],
  ['a shebang with options', 'bash', `#!/bin/bash -e\n${loop}`],
  ['another language', 'ruby', '#!/usr/bin/env ruby\nputs 1'],
  ['an API example', 'python', `import client\n${python}`],
  ['a fragment', 'python', python.replace('name.upper()', 'render(name)')],
  ['a wrong indent', 'python', `#!/usr/bin/env python3\n${python.replace('    ', '')}`],
  ['a JavaScript fragment', 'js', "import fs from 'node:fs'\nif (fs.existsSync(target)) console.log(1)"]
])('leaves %s as text', (_, lang, value) => {
  expect(recognise(lang, value)).toBeUndefined()
})

test.each(['For example:', 'Never do this:', 'Hooks look like this'])('leaves a fence after %j as text', (lead) => {
  expect(recognise('bash', loop, lead)).toBeUndefined()
})
