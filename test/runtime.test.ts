import fs from 'node:fs'
import http from 'node:http'
import {json} from 'node:stream/consumers'
import Anthropic from '@anthropic-ai/sdk'
import OpenAI from 'openai'
import {expect, onTestFinished, test} from 'vitest'
import {loadSkills} from '../src/runtime.js'
import {fixture, makeProject} from './support/project.js'

function bot() {
  const project = makeProject({'prompts/support.md': fixture('handbook.md'), 'secret.md': 'secret'})
  expect(project.run('migrate', 'prompts/support.md', '--for', 'api', '--yes').status).toBe(0)
  return {project, skills: loadSkills(project.at('prompts/support.md'))}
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

test('the Anthropic SDK carries the tool and a skill', async () => {
  const {skills} = bot()
  const {bodies, options} = await mock(
    {content: [{type: 'tool_use', id: 't', name: 'read_skill', input: {name: 'refunds'}}]},
    {content: []}
  )
  const {schema, ...tool} = skills.tool
  const messages = [{role: 'user', content: 'I want my money back.'}]
  const ask = () =>
    new Anthropic(options).messages.create({
      model: 'mock',
      max_tokens: 9,
      system: skills.system(),
      tools: [{...tool, input_schema: schema}],
      messages
    })
  const {content} = await ask()
  const {text, isError} = await skills.handle(content[0].input)
  messages.push(
    {role: 'assistant', content},
    {role: 'user', content: [{type: 'tool_result', tool_use_id: 't', content: text, is_error: isError}]}
  )
  await ask()
  expect(bodies[0].tools[0].input_schema.properties.name.enum).toContain('refunds')
  expect(JSON.stringify(bodies[0])).not.toContain('50% of the price')
  expect(bodies[1].messages[2].content[0].content).toMatch(/50% of the price[^]*`scripts\/refunds.mjs --price/)
})

test("the OpenAI SDK carries the tool and a script's answer", async () => {
  const {skills} = bot()
  const call = {id: 't', type: 'function', function: {name: 'read_skill', arguments: JSON.stringify(refund)}}
  const {bodies, options} = await mock({choices: [{message: {role: 'assistant', tool_calls: [call]}}]}, {choices: []})
  const {schema, ...tool} = skills.tool
  const messages = [{role: 'system', content: skills.system()}]
  const ask = () =>
    new OpenAI(options).chat.completions.create({
      model: 'mock',
      tools: [{type: 'function', function: {...tool, parameters: schema}}],
      messages
    })
  const {message} = (await ask()).choices[0]
  messages.push(message, {
    role: 'tool',
    tool_call_id: 't',
    content: (await skills.handle(message.tool_calls[0].function.arguments)).text
  })
  await ask()
  expect(JSON.parse(bodies[1].messages[2].content).amount).toBe('12.25')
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
  expect(imports.filter((name) => !name.startsWith('node:') && fs.statSync(`dist/${name}`).size > 3000)).toEqual([])
})
