import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {expect, test} from 'vitest'
import {fixture, makeProject} from './support/project.js'

/** The tarball, unpacked where nothing but the declared dependencies can be found. */
function install(project) {
  const [{filename}] = JSON.parse(
    execFileSync('npm', ['pack', '--ignore-scripts', '--json', '--pack-destination', project.root], {
      encoding: 'utf8'
    }).replace(/^[^]*?(?=^\[)/m, '')
  )
  const home = project.at('node_modules/skillshift')
  fs.mkdirSync(home, {recursive: true})
  execFileSync('tar', ['-xzf', project.at(filename), '-C', home, '--strip-components=1'])
  const manifest = JSON.parse(fs.readFileSync(path.join(home, 'package.json'), 'utf8'))
  for (const name of Object.keys(manifest.optionalDependencies))
    project.write(`node_modules/${name}`, {link: path.resolve('node_modules', name)})
  return {home, manifest}
}

test("the packed package runs its command and the docs' example outside the checkout", () => {
  const example = /```js\n([^]*?)```/.exec(fs.readFileSync('docs/library.md', 'utf8'))[1]
  const text = fixture('monorepo/root.md')
    .replace('## Releasing', '## Release process')
    .replace('Never force-push to main.', 'Tell the team. '.repeat(60))
  const project = makeProject({
    'CLAUDE.md': text,
    'example.mjs': example,
    '.gitignore': 'node_modules\n'
  })
  const {home, manifest} = install(project)
  const node = (...args) =>
    execFileSync(process.execPath, args, {cwd: project.root, env: project.env, encoding: 'utf8'})
  expect(node(path.join(home, manifest.bin.skillshift), 'migrate', '--dry-run')).toContain('Always-on tokens')
  // Its types must not need a package that is only bundled.
  expect(fs.readFileSync(path.join(home, manifest.types), 'utf8')).not.toMatch(/ from '(?!\.|node:)/)
  expect(node('example.mjs')).toBe('true true\n')
  expect(project.read('CLAUDE.md')).toBe(text)
})

test('the command starts from the code that the build compiled', () => {
  const program = `process.argv = ['node', '--version']
    console.log(require('./bin/start.js').start().cachedDataRejected)`
  expect(execFileSync(process.execPath, ['-e', program], {encoding: 'utf8'})).toContain('false')
})

test("the parser's native builds are those of the version that is bundled", () => {
  const [ours, parsers] = ['.', 'node_modules/satteri'].map(
    (folder) => JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8')).optionalDependencies
  )
  expect(ours).toEqual(parsers)
})
