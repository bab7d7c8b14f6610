import path from 'node:path'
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
  item?: {type: string; text?: string; command?: string}
  error?: {message: string}
  usage?: {input_tokens: number; output_tokens: number}
}

const common = ['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--sandbox', 'read-only']
const sideEffects = [
  'multi_agent',
  'apps',
  'plugins',
  'hooks',
  'goals',
  'image_generation',
  'browser_use',
  'computer_use'
]
const tools = ['shell_tool', 'unified_exec', 'view_image', 'sleep_tool', 'tool_suggest']
/** These only make the request smaller, and a version that lacks one refuses it. */
const trimmings = [
  'skills.include_instructions=false',
  'agents.enabled=false',
  'tools.experimental_request_user_input.enabled=false',
  'include_permissions_instructions=false',
  'include_environment_context=false'
]

const toConfigFlags = (settings: string[]): string[] => settings.flatMap((setting) => ['-c', setting])

/** The user's config stays, since it may name their provider. So its MCP servers are turned off one by one. */
async function writeDisablingFlags(run: Run, features: string[]): Promise<string[]> {
  const known = (await run(['features', 'list'])).output.match(/^\w+/gm) ?? []
  const off = features.filter((name) => known.some((other) => other === name)).map((name) => `features.${name}=false`)
  const listed = await run(['mcp', 'list', '--json', ...toConfigFlags(off)])
  const servers = tryParseJson<{name: string}[]>(listed.output)?.map(
    ({name}) => `${JSON.stringify(name)}={enabled=false}`
  )
  if (!servers) failRun(listed)
  return toConfigFlags([...off, `mcp_servers={${servers.join()}}`, 'notify=[]', 'web_search="disabled"'])
}

function readReply(result: ProgramResult): Reply {
  const events = parseEvents<Event>(result.output)
  const {error, usage} = events.findLast(({type}) => type === 'turn.failed' || type === 'turn.completed') ?? {}
  if (error) throw new ClientError(error.message)
  if (result.failure) failRun(result)
  const text = events.findLast(({item}) => item?.type === 'agent_message')?.item?.text ?? ''
  // The model may copy the mark that `ask` puts after a dollar sign.
  return {
    text: text.replace(/\u2060|\\u2060/g, ''),
    usage: usage && {inputTokens: usage.input_tokens, outputTokens: usage.output_tokens}
  }
}

/** Its strict mode allows no optional key. */
function requireEveryKey(_: string, part?: {properties?: object}): unknown {
  return part?.properties ? {...part, required: Object.keys(part.properties)} : part
}

export const codex: Driver = {
  name: 'Codex',
  login: 'Run `codex login`.',
  writeAskFiles: (shape) => ({'shape.json': JSON.stringify(shape, requireEveryKey), 'system.md': systemPrompt}),
  async ask(run, {prompt, modelFlags, folder}) {
    const off = await writeDisablingFlags(run, [...sideEffects, ...tools])
    const own = ['project_doc_max_bytes=0', `model_instructions_file=${JSON.stringify(path.join(folder, 'system.md'))}`]
    const args = [
      ...common,
      '--ignore-rules',
      '--output-schema',
      'shape.json',
      ...modelFlags,
      ...off,
      ...toConfigFlags(own)
    ]
    // `$name` would insert the user's skill of that name.
    const input = prompt.replace(/\$(?=[\w-])/g, '$\u2060')
    const result = await run([...args, ...toConfigFlags(trimmings), '-'], {input})
    const isRefused = result.failure && !result.timedOut && !result.output
    return readReply(isRefused ? await run([...args, '-'], {input}) : result)
  },
  async runTask(run, {prompt, modelFlags, until}) {
    const off = await writeDisablingFlags(run, sideEffects)
    return readReply(await run([...common, ...modelFlags, ...off, '-'], {input: prompt, until}))
  },
  // It has no tool for skills, and reads the file.
  listOpened: (output) => parseEvents<Event>(output).flatMap(({item}) => findSkillFiles(item?.command))
}
