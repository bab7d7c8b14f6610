import pLimit from 'p-limit'
import {sum} from '../collections.js'
import type {ProgramResult} from '../workspace/program.js'
import {
  ClientError,
  failRun,
  findSkillFiles,
  parseEvents,
  systemPrompt,
  tryParseJson,
  type Driver,
  type Reply,
  type Run
} from './client.js'

interface Event {
  type: string
  sessionID?: string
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

/** Writes the user's own config, with an agent of ours added and each of their MCP servers off. */
async function writeConfig(run: Run, agent: object): Promise<string> {
  const listed = await inTurn(run, ['debug', 'config', '--pure'])
  const resolved = tryParseJson<Config>(listed.output)
  if (!resolved) failRun(listed)
  const own = tryParseJson<Config>(process.env.OPENCODE_CONFIG_CONTENT ?? '')
  const mcp = Object.fromEntries(Object.keys(resolved.mcp ?? {}).map((name) => [name, {enabled: false}]))
  const config = {...own, mcp, share: 'disabled', agent: {skillshift: {mode: 'primary', ...agent}}}
  return JSON.stringify(config)
}

function readReply(result: ProgramResult): Reply {
  const events = parseEvents<Event>(result.output)
  const {error} = events.findLast(({type}) => type === 'error') ?? {}
  if (error) throw new ClientError([error.name, error.data?.statusCode, error.data?.message].filter(Boolean).join(' '))
  if (result.failure) failRun(result)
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

/** It saves every session, and has no setting against that. */
async function runAndForget(run: Run, args: string[], more: Parameters<Run>[1]): Promise<Reply> {
  const result = await run([...common, ...args], more)
  const [{sessionID} = {}] = parseEvents<Event>(result.output)
  if (sessionID) await run(['session', 'delete', sessionID, '--pure'], {env: more?.env})
  return readReply(result)
}

export const opencode: Driver = {
  name: 'OpenCode',
  login: 'Run `opencode auth login`.',
  async ask(run, {prompt, modelFlags}) {
    const config = await writeConfig(run, {prompt: systemPrompt, permission: {'*': 'deny'}})
    const env = {
      OPENCODE_CONFIG_CONTENT: config,
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      OPENCODE_DISABLE_CLAUDE_CODE: '1',
      OPENCODE_DISABLE_EXTERNAL_SKILLS: '1'
    }
    return runAndForget(run, modelFlags, {input: prompt, env})
  },
  async runTask(run, {prompt, modelFlags, until}) {
    const config = await writeConfig(run, {permission: {'*': 'deny', skill: 'allow', read: 'allow'}})
    return runAndForget(run, modelFlags, {input: prompt, env: {OPENCODE_CONFIG_CONTENT: config}, until})
  },
  listOpened: (output) =>
    parseEvents<Event>(output).flatMap(({part}) =>
      part?.tool === 'skill' ? (part.state?.input?.name ?? []) : findSkillFiles(part?.state?.input)
    )
}
