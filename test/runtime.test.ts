import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import {json} from 'node:stream/consumers'
import Anthropic from '@anthropic-ai/sdk'
import OpenAI from 'openai'
import {toStrictJsonSchema} from 'openai/lib/transform'
import {expect, onTestFinished, test} from 'vitest'
import {loadSkills} from '../src/runtime.js'
import {makeProject} from './support/project.js'

const handbook = `# Support

## Refunds

<!-- skillshift: move -->

- Unopened and within 30 days: full refund.
- Opened and within 14 days: 50% of the price.
- Otherwise: no refund.
`

function bot() {
  const project = makeProject({'prompts/support.md': handbook, 'secret.md': 'secret'})
  expect(project.run('migrate', 'prompts/support.md', '--for', 'api', '--yes').status).toBe(0)
  return {project, skills: loadSkills(project.at('prompts/support.md'))}
}

function writtenBot(body, marker = 'bot.skills') {
  const folder = marker.split(' ')[0]
  const project = makeProject({
    'bot.md': `Help {{name}}.\n\n<!-- skillshift:index -->\n\n- Returns: \`returns\`\n\n<!-- skillshift:tool ${marker} -->\n<!-- /skillshift:index -->\n`,
    [`${folder}/returns/SKILL.md`]: `---\nname: returns\nmetadata:\n  when-words: refund, money back\n---\n\n${body}\n`,
    [`${folder}/staff/SKILL.md`]: '---\nname: staff\nmetadata:\n  when-words: refund\n---\n\nSTAFF50\n'
  })
  return project.at('bot.md')
}

const refund = {
  name: 'refunds',
  file: 'scripts/refunds.mjs',
  arguments: ['--price', '24.50', '--days', '10', '--opened', 'yes']
}

/** A model on loopback that gives these replies in turn. */
async function mock(...replies) {
  const bodies = []
  const server = http.createServer(async (request, response) => {
    bodies.push(await json(request))
    response.writeHead(200, {'content-type': 'application/json'}).end(JSON.stringify(replies[bodies.length - 1]))
  })
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening))
  onTestFinished(() => server.close().closeAllConnections())
  return {bodies, options: {apiKey: 'dummy', baseURL: `http://127.0.0.1:${server.address().port}`}}
}

test('the prompt names the tool and no path, and what changes comes last', () => {
  const {project, skills} = bot()
  expect(skills.system()).toMatch(/call the `read_skill` tool[^]*: `refunds`/)
  expect(skills.system()).not.toMatch(/SKILL\.md|<!--/)
  expect(skills.system('Today is Friday.')).toBe(`${skills.system()}\n\nToday is Friday.`)
  expect(JSON.parse(project.run('migrate', 'prompts/support.md', '--json').stdout).files).toEqual([])
})

test("the manual's loops compile, and carry a skill and a script's answer through each SDK", async () => {
  const {project} = bot()
  const loops = fs.readFileSync('docs/bots.md', 'utf8').match(/(?<=```ts\r?\n)[^]*?(?=```)/g)
  const prompt = JSON.stringify(project.at('prompts/support.md'))
  loops.forEach((loop, at) => project.write(`loop${at}.mts`, loop.replace("'prompts/support.md'", prompt)))
  fs.mkdirSync(project.at('node_modules'))
  for (const [name, target] of [['skillshift', '.'], ['openai'], ['@anthropic-ai'], ['@types']])
    fs.symlinkSync(path.resolve(target ?? `node_modules/${name}`), project.at(`node_modules/${name}`), 'junction')
  const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022', '--types', 'node']
  const tsc = [path.resolve('node_modules/typescript/bin/tsc'), ...flags, 'loop0.mts', 'loop1.mts']
  expect(spawnSync(process.execPath, tsc, {cwd: project.root, encoding: 'utf8'}).stdout).toBe('')
  const calls = [{name: 'refunds', file: '', arguments: []}, refund]

  const anthropic = await mock(...calls.map((input) => ({content: [{type: 'tool_use', id: 't', input}]})), {
    content: [{type: 'text', text: 'Done.'}]
  })
  const first = await import(project.at('loop0.mjs'))
  expect(await first.answer(new Anthropic(anthropic.options), 'mock', 'Hello')).toBe('Done.')
  expect(anthropic.bodies[0].system).toMatchObject([{cache_control: {type: 'ephemeral'}}])
  expect(JSON.stringify(anthropic.bodies[0])).not.toContain('50% of the price')
  expect(anthropic.bodies[2].messages[2].content[0].content).toMatch(
    /50% of the price[^]*`scripts\/refunds.mjs --price/
  )
  expect(JSON.parse(anthropic.bodies[2].messages[4].content[0].content).amount).toBe('12.25')

  const toCall = (input) => ({tool_calls: [{id: 't', type: 'function', function: {arguments: JSON.stringify(input)}}]})
  const openai = await mock(...[...calls.map(toCall), {content: 'Done.'}].map((message) => ({choices: [{message}]})))
  const second = await import(project.at('loop1.mjs'))
  expect(await second.answer(new OpenAI(openai.options), 'mock', 'Hello')).toBe('Done.')
  expect(JSON.parse(openai.bodies[2].messages[5].content).amount).toBe('12.25')
  const {parameters} = openai.bodies[0].tools[0].function
  expect(toStrictJsonSchema(structuredClone(parameters))).toEqual(parameters)
}, 120_000)

test("the index's skills whose words match come after the cached block", () => {
  const skills = loadSkills(writtenBot('Be kind.'))
  expect(skills.tool.schema.properties.name.enum).toEqual(['returns'])
  expect(skills.systemBlocks(skills.matching('Hello'))).toHaveLength(1)
  expect(skills.systemBlocks(skills.matching('Hello', 'Any refunds?'))).toEqual([
    {type: 'text', text: skills.system(), cache_control: {type: 'ephemeral'}},
    {type: 'text', text: '<skill name="returns" read="already">\nBe kind.\n</skill>'}
  ])
})

test('templates need a render function, which never gets text from outside', async () => {
  const prompt = writtenBot('Greet {{name}}.', 'bot.skills templates')
  expect(() => loadSkills(prompt)).toThrow(/bot\.md: .*template variables.*\{render\}/)
  const skills = loadSkills(prompt, {render: (text) => text.replaceAll('{{name}}', 'Sam')})
  expect(skills.system(skills.matching('refund'), '{{name}}')).toMatch(/^Help Sam[^]*Greet Sam[^]*\{\{name\}\}$/)
  expect((await skills.handle({name: 'returns'})).text).toBe('Greet Sam.')
  expect((await loadSkills(prompt, {render: async () => ''}).handle({name: 'returns'})).isError).toBe(true)
})

test('only escapes that were added for Claude Code are taken out', async () => {
  const body = 'It costs \\$5, or `\\$6`.\n\n```sh\ncredit "\\$7"\n```'
  const serve = async (folder) => (await loadSkills(writtenBot(body, folder)).handle({name: 'returns'})).text
  expect(await serve('.claude/skills')).toBe(body.replace('\\', ''))
  expect(await serve('bot.skills')).toBe(body)
})

test('a deployment without the skills folder is told so', () => {
  const prompt = writtenBot('Be kind.')
  fs.rmSync(prompt.replace(/md$/, 'skills'), {recursive: true})
  expect(() => loadSkills(prompt)).toThrow(/bot\.skills, is missing\. Deploy/)
})

test('what the model sends never becomes a path or a program', async () => {
  const {skills} = bot()
  const inputs = [
    {name: '../../..', file: 'secret.md'},
    {name: 'refunds', file: '../../../../secret.md'},
    {name: '__proto__'},
    {name: 'refunds', file: 'scripts/refunds.test.mjs'},
    {...refund, arguments: ['--eval', 'console.log("secret")']},
    {...refund, arguments: ['\0']},
    '{',
    null
  ]
  for (const input of inputs)
    expect(await skills.handle(input)).toEqual({isError: true, text: expect.not.stringContaining('secret')})
})

test('the built export loads none of the codemod', () => {
  const imports = fs.readFileSync('dist/runtime.js', 'utf8').match(/(?<=(?:from|import) ?")[^"]+/g)
  expect(imports.filter((name) => !name.startsWith('node:') && fs.statSync(`dist/${name}`).size > 10_000)).toEqual([])
})
