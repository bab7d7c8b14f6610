import path from 'node:path'
import {sum} from '../collections.js'
import type {ProgramResult} from '../workspace/program.js'
import {eventsIn, failureOf, jsonIn, modelFlag, systemPrompt, type Client, type Reply} from './client.js'

interface Output {
  response?: string
  stats?: {models: Record<string, {tokens: {prompt: number; candidates: number; thoughts: number}}>}
  error?: {message: string}
}

const common = ['--extensions', 'none', '--allowed-mcp-server-names', 'none']
/** The folder is our own, so trusting it runs nothing of the user's. */
const trust = {GEMINI_CLI_TRUST_WORKSPACE: 'true'}

function settingsWith(tools: string[], fileName?: string[]): Record<string, string> {
  const settings = {
    tools: {core: tools},
    hooksConfig: {enabled: false},
    skills: {enabled: tools.length > 0},
    context: {includeDirectoryTree: false, fileName}
  }
  return {'.gemini/settings.json': JSON.stringify(settings)}
}

/** `@path` would attach that file. */
const withoutAttachments = (prompt: string): string => prompt.replaceAll('@', '\\@')

/** Its error is the JSON at the end of stderr, or the last event of a stream. */
function errorIn(result: ProgramResult): Reply {
  const {errors, output} = result
  const {error} =
    jsonIn<Output>(errors.slice(Math.max(0, errors.lastIndexOf('\n{')))) ?? eventsIn<Output>(output).at(-1) ?? {}
  return error && !result.timedOut ? {error: error.message} : failureOf(result)
}

function skillIn(output: string): string | undefined {
  const events = eventsIn<{tool_name?: string; parameters?: {name?: string}}>(output)
  return events.find((event) => event.tool_name === 'activate_skill')?.parameters?.name
}

export const gemini: Client = {
  name: 'Gemini CLI',
  login: 'Run `gemini` and log in.',
  filesToAsk: () => ({...settingsWith([]), 'system.md': systemPrompt}),
  async ask(run, {prompt, model, folder}) {
    const env = {...trust, GEMINI_SYSTEM_MD: path.join(folder, 'system.md')}
    const result = await run([...common, '--output-format', 'json', ...modelFlag(model)], {
      input: withoutAttachments(prompt),
      env
    })
    const {response, stats} = jsonIn<Output>(result.output) ?? {}
    if (result.failure || response === undefined) return errorIn(result)
    const all = Object.values(stats?.models ?? {}).map(({tokens}) => tokens)
    const outputTokens = sum(all.map(({candidates, thoughts}) => candidates + thoughts))
    return {text: response, usage: {inputTokens: sum(all.map((tokens) => tokens.prompt)), outputTokens}}
  },
  filesToRoute: (names) => settingsWith(['activate_skill'], names.length > 0 ? names : undefined),
  async route(run, {prompt, model}) {
    const args = [...common, '--output-format', 'stream-json', '--allowed-tools', 'activate_skill', ...modelFlag(model)]
    const until = (output: string): boolean => skillIn(output) !== undefined
    const result = await run(args, {input: withoutAttachments(prompt), env: trust, until})
    return result.failure ? errorIn(result) : {text: skillIn(result.output) ?? ''}
  }
}
