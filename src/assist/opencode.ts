import pLimit from 'p-limit'
import {sum} from '../collections.js'
import type {ProgramResult} from '../workspace/program.js'
import {eventsIn, failureOf, jsonIn, modelFlag, systemPrompt, type Client, type Reply, type Run} from './client.js'

interface Event {
  type: string
  error?: {name: string; data?: {message?: string; statusCode?: number}}
  part?: {
    text?: string
    tool?: string
    state?: {input?: {name?: string}}
    cost?: number
    tokens?: {input: number; output: number; reasoning: number; cache: {read: number; write: number}}
  }
}

type Config = Record<string, unknown> & {mcp?: Record<string, object>}

/** `--title` saves the request that would make one up. */
const common = ['run', '--format', 'json', '--pure', '--agent', 'skillshift', '--title', 'skillshift']

/** Its first start makes a database, and two at once collide. */
const inTurn = pLimit(1)

/** The user's own config, with an agent of ours added and each of their MCP servers off. */
async function configWith(run: Run, agent: object): Promise<string | Reply> {
  const listed = await inTurn(run, ['debug', 'config', '--pure'])
  const resolved = jsonIn<Config>(listed.output)
  if (!resolved) return failureOf(listed)
  const own = jsonIn<Config>(process.env.OPENCODE_CONFIG_CONTENT ?? '')
  const mcp = Object.fromEntries(Object.keys(resolved.mcp ?? {}).map((name) => [name, {enabled: false}]))
  const config = {...own, mcp, share: 'disabled', agent: {skillshift: {mode: 'primary', ...agent}}}
  return JSON.stringify(config)
}

function replyIn(result: ProgramResult): Reply {
  const events = eventsIn<Event>(result.output)
  const {error} = events.findLast(({type}) => type === 'error') ?? {}
  if (error) return {error: [error.name, error.data?.statusCode, error.data?.message].filter(Boolean).join(' ')}
  if (result.failure) return failureOf(result)
  const tokens = events.flatMap(({part}) => part?.tokens ?? [])
  return {
    text: events.map(({type, part}) => (type === 'text' && part?.text) || '').join(''),
    usage: {
      inputTokens: sum(tokens.map(({input, cache}) => input + cache.read + cache.write)),
      outputTokens: sum(tokens.map(({output, reasoning}) => output + reasoning)),
      dollars: sum(events.map(({part}) => part?.cost ?? 0)) || undefined
    }
  }
}

function skillIn(output: string): string | undefined {
  return eventsIn<Event>(output).find(({part}) => part?.tool === 'skill')?.part?.state?.input?.name
}

export const opencode: Client = {
  name: 'OpenCode',
  login: 'Run `opencode auth login`.',
  async ask(run, {prompt, model}) {
    const config = await configWith(run, {prompt: systemPrompt, permission: {'*': 'deny'}})
    if (typeof config !== 'string') return config
    const env = {
      OPENCODE_CONFIG_CONTENT: config,
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      OPENCODE_DISABLE_CLAUDE_CODE: '1',
      OPENCODE_DISABLE_EXTERNAL_SKILLS: '1'
    }
    return replyIn(await run([...common, ...modelFlag(model)], {input: prompt, env}))
  },
  async route(run, {prompt, model}) {
    const config = await configWith(run, {permission: {'*': 'deny', skill: 'allow'}})
    if (typeof config !== 'string') return config
    const until = (output: string): boolean => skillIn(output) !== undefined
    const result = await run([...common, ...modelFlag(model)], {
      input: prompt,
      env: {OPENCODE_CONFIG_CONTENT: config},
      until
    })
    const reply = replyIn(result)
    return 'error' in reply ? reply : {text: skillIn(result.output) ?? ''}
  }
}
