import path from 'node:path'
import {sum} from '../collections.js'
import type {ProgramResult} from '../workspace/program.js'
import {forgetGeminiSessions} from '../workspace/transcripts.js'
import {ClientError, failRun, findSkillFiles, parseEvents, systemPrompt, tryParseJson, type Driver} from './client.js'

interface Output {
  response?: string
  stats?: {models: Record<string, {tokens: {prompt: number; candidates: number; thoughts: number}}>}
  error?: {message: string}
}

interface Event {
  role?: string
  content?: string
  tool_name?: string
  parameters?: {name?: string}
  stats?: {input_tokens: number; output_tokens: number}
}

const common = ['--extensions', 'none', '--allowed-mcp-server-names', 'none']
/** The folder is our own, so trusting it runs nothing of the user's. */
const trust = {GEMINI_CLI_TRUST_WORKSPACE: 'true'}

function writeSettings(tools: string[], fileName?: string[]): Record<string, string> {
  const settings = {
    tools: {core: tools},
    hooksConfig: {enabled: false},
    skills: {enabled: tools.length > 0},
    context: {includeDirectoryTree: false, fileName}
  }
  return {'.gemini/settings.json': JSON.stringify(settings)}
}

/** `@path` would attach that file. The model sees the backslash, and may copy it. */
const escapeAttachments = (prompt: string): string => prompt.replaceAll('@', '\\@')

/** Its error is the JSON at the end of stderr, or the last event of a stream. */
function failWithError(result: ProgramResult): never {
  const {errors, output} = result
  const {error} =
    tryParseJson<Output>(errors.slice(Math.max(0, errors.lastIndexOf('\n{')))) ??
    parseEvents<Output>(output).at(-1) ??
    {}
  if (error && !result.timedOut) throw new ClientError(error.message)
  failRun(result)
}

export const gemini: Driver = {
  name: 'Gemini CLI',
  login: 'Run `gemini` and log in.',
  writeAskFiles: () => ({...writeSettings([]), 'system.md': systemPrompt}),
  async ask(run, {prompt, modelFlags, folder}) {
    const env = {...trust, GEMINI_SYSTEM_MD: path.join(folder, 'system.md')}
    const result = await run([...common, '--output-format', 'json', ...modelFlags], {
      input: escapeAttachments(prompt),
      env
    })
    forgetGeminiSessions(folder)
    const {response, stats} = tryParseJson<Output>(result.output) ?? {}
    if (result.failure || response === undefined) failWithError(result)
    const all = Object.values(stats?.models ?? {}).map(({tokens}) => tokens)
    const outputTokens = sum(all.map(({candidates, thoughts}) => candidates + thoughts))
    const text = response.replace(/\\+@/g, '@')
    return {text, usage: {inputTokens: sum(all.map((tokens) => tokens.prompt)), outputTokens}}
  },
  writeTaskFiles: (names) => writeSettings(['activate_skill', 'read_file'], names.length > 0 ? names : undefined),
  async runTask(run, {prompt, modelFlags, folder, until}) {
    const args = [...common, '--output-format', 'stream-json', '--allowed-tools', 'activate_skill', ...modelFlags]
    const result = await run(args, {input: escapeAttachments(prompt), env: trust, until})
    forgetGeminiSessions(folder)
    if (result.failure) failWithError(result)
    const events = parseEvents<Event>(result.output)
    const {input_tokens: inputTokens = 0, output_tokens: outputTokens = 0} = events.at(-1)?.stats ?? {}
    const text = events.map(({role, content}) => (role === 'assistant' ? content : '')).join('')
    return {text, usage: {inputTokens, outputTokens}}
  },
  listOpened: (output) =>
    parseEvents<Event>(output).flatMap(({tool_name, parameters}) =>
      tool_name === 'activate_skill' ? (parameters?.name ?? []) : findSkillFiles(parameters)
    )
}
