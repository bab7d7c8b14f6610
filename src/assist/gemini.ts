import path from 'node:path'
import {forgetGeminiSessions} from '../workspace/transcripts.js'
import {
  ClientError,
  failRun,
  findSkillFiles,
  parseEvents,
  systemPrompt,
  type Driver,
  type Reply,
  type Request,
  type Run
} from './client.js'

interface Event {
  role?: string
  content?: string
  tool_name?: string
  parameters?: {name?: string}
  stats?: {input_tokens: number; output_tokens: number}
  error?: {message: string}
}

const common = ['--output-format', 'stream-json', '--extensions', 'none', '--allowed-mcp-server-names', 'none']

function writeSettings(tools: string[], fileName?: string[]): Record<string, string> {
  const settings = {
    tools: {core: tools},
    hooksConfig: {enabled: false},
    skills: {enabled: tools.length > 0},
    context: {includeDirectoryTree: false, fileName}
  }
  return {'.gemini/settings.json': JSON.stringify(settings)}
}

async function send(run: Run, {prompt, modelFlags, folder, until}: Request, args: string[], env = {}): Promise<Reply> {
  const result = await run([...common, ...args, ...modelFlags], {
    // `@path` would attach that file. The model sees the backslash, and may copy it.
    input: prompt.replaceAll('@', '\\@'),
    // The folder is our own, so trusting it runs nothing of the user's.
    env: {...env, GEMINI_CLI_TRUST_WORKSPACE: 'true'},
    until
  })
  forgetGeminiSessions(folder)
  const events = parseEvents<Event>(result.output)
  const {error, stats} = events.at(-1) ?? {}
  if (error && !result.timedOut) throw new ClientError(error.message)
  if (result.failure) failRun(result)
  const text = events.map(({role, content}) => (role === 'assistant' ? content : '')).join('')
  const usage = stats && {inputTokens: stats.input_tokens, outputTokens: stats.output_tokens}
  return {text: text.replace(/\\+@/g, '@'), usage}
}

export const gemini: Driver = {
  name: 'Gemini CLI',
  login: 'Run `gemini` and log in.',
  writeAskFiles: () => ({...writeSettings([]), 'system.md': systemPrompt}),
  ask: (run, request) => send(run, request, [], {GEMINI_SYSTEM_MD: path.join(request.folder, 'system.md')}),
  writeTaskFiles: (names) => writeSettings(['activate_skill', 'read_file'], names.length > 0 ? names : undefined),
  runTask: (run, request) => send(run, request, ['--allowed-tools', 'activate_skill']),
  listOpened: (output) =>
    parseEvents<Event>(output).flatMap(({tool_name, parameters}) =>
      tool_name === 'activate_skill' ? (parameters?.name ?? []) : findSkillFiles(parameters)
    )
}
