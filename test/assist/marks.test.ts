import {expect, test} from 'vitest'
import {codex} from '../../src/assist/codex.js'
import {gemini} from '../../src/assist/gemini.js'

const prompt = 'Use @types/node, and pay $7.95 to $name.'
const printing =
  (toOutput) =>
  async (_, {input} = {}) => ({output: input ? toOutput(input) : '[]', errors: ''})

test.each([
  [codex, (text) => JSON.stringify({item: {type: 'agent_message', text}})],
  [gemini, (content) => JSON.stringify({role: 'assistant', content})]
])('a model that copies its prompt gives the words of the author: %#', async (client, wrap) => {
  const run = printing((input) => wrap(JSON.stringify({description: input})))
  const {text} = await client.ask(run, {prompt, modelFlags: [], folder: '/nowhere'}, {})
  expect(JSON.parse(text).description).toBe(prompt)
})
