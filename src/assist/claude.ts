import type {ProgramResult} from '../workspace/program.js'
import {ClientError, failRun, findSkillFiles, parseEvents, systemPrompt, type Driver, type Reply} from './client.js'

interface Event {
  type: string
  subtype?: string
  is_error?: boolean
  result?: string
  structured_output?: unknown
  total_cost_usd?: number
  usage?: Record<string, number>
  message?: {content?: {name?: string; input?: {skill?: string}}[]}
}

const common = ['-p', '--strict-mcp-config', '--no-session-persistence']
/** Left alone, it tries a rate limit ten times, for minutes. */
const retries = {CLAUDE_CODE_MAX_RETRIES: process.env.CLAUDE_CODE_MAX_RETRIES ?? '2'}

function readReply(result: ProgramResult): Reply {
  const last = parseEvents<Event>(result.output).findLast(({type}) => type === 'result')
  if (!last) failRun(result)
  // `subtype` says "success" for an error too.
  if (last.is_error && last.subtype !== 'error_max_turns')
    throw new ClientError(last.result ?? last.subtype ?? 'failed')
  const count = (kind: string): number => last.usage?.[`${kind}_tokens`] ?? 0
  const inputTokens = count('input') + count('cache_read_input') + count('cache_creation_input')
  const text = last.structured_output ? JSON.stringify(last.structured_output) : (last.result ?? '')
  return {text, usage: {inputTokens, outputTokens: count('output'), dollars: last.total_cost_usd}}
}

export const claude: Driver = {
  name: 'Claude Code',
  login: 'Run `claude` and log in with /login.',
  async ask(run, {prompt, modelFlags}, shape) {
    const args = [
      ...[...common, '--safe-mode', '--setting-sources', 'user', '--tools', '', ...modelFlags],
      ...['--system-prompt', systemPrompt, '--output-format', 'json', '--json-schema', JSON.stringify(shape)]
    ]
    return readReply(await run(args, {input: prompt, env: {...retries, CLAUDE_CODE_DISABLE_ATTACHMENTS: '1'}}))
  },
  async runTask(run, {prompt, modelFlags, until}) {
    const settings = JSON.stringify({disableAllHooks: true, disableSkillShellExecution: true})
    const args = [
      ...[...common, '--tools', 'Skill,Read', '--allowedTools', 'Skill', '--settings', settings, ...modelFlags],
      ...['--max-turns', '10', '--output-format', 'stream-json', '--verbose']
    ]
    return readReply(await run(args, {input: prompt, env: retries, until}))
  },
  listOpened: (output) =>
    parseEvents<Event>(output)
      .flatMap(({type, message}) => (type === 'assistant' && message?.content) || [])
      .flatMap(({input}) => input?.skill ?? findSkillFiles(input))
}
