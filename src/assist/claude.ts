import type {ProgramResult} from '../workspace/program.js'
import {
  parseEvents,
  toFailedReply,
  findSkillFiles,
  writeModelFlag,
  systemPrompt,
  type Driver,
  type Reply
} from './client.js'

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
  if (!last) return toFailedReply(result)
  // `subtype` says "success" for an error too.
  if (last.is_error && last.subtype !== 'error_max_turns') return {error: last.result ?? last.subtype ?? 'failed'}
  const {
    input_tokens = 0,
    cache_read_input_tokens = 0,
    cache_creation_input_tokens = 0,
    output_tokens = 0
  } = last.usage ?? {}
  const inputTokens = input_tokens + cache_read_input_tokens + cache_creation_input_tokens
  const text = last.structured_output ? JSON.stringify(last.structured_output) : (last.result ?? '')
  return {text, usage: {inputTokens, outputTokens: output_tokens, dollars: last.total_cost_usd}}
}

export const claude: Driver = {
  name: 'Claude Code',
  login: 'Run `claude` and log in with /login.',
  async ask(run, {prompt, model}, shape) {
    const args = [
      ...[...common, '--safe-mode', '--setting-sources', 'user', '--tools', '', ...writeModelFlag(model)],
      ...['--system-prompt', systemPrompt, '--output-format', 'json', '--json-schema', JSON.stringify(shape)]
    ]
    return readReply(await run(args, {input: prompt, env: {...retries, CLAUDE_CODE_DISABLE_ATTACHMENTS: '1'}}))
  },
  async route(run, {prompt, model, until}) {
    const settings = JSON.stringify({disableAllHooks: true, disableSkillShellExecution: true})
    const args = [
      ...[
        ...common,
        '--tools',
        'Skill,Read',
        '--allowedTools',
        'Skill',
        '--settings',
        settings,
        ...writeModelFlag(model)
      ],
      ...['--max-turns', '10', '--output-format', 'stream-json', '--verbose']
    ]
    return readReply(await run(args, {input: prompt, env: retries, until}))
  },
  listOpened: (output) =>
    parseEvents<Event>(output)
      .flatMap(({type, message}) => (type === 'assistant' && message?.content) || [])
      .flatMap(({input}) => input?.skill ?? findSkillFiles(input))
}
