// The rows of each client's transcripts. A row that is not known gives no events.
import {sum} from '../collections.js'
import {getValue, toList, toStrings} from '../runtimes/settings.js'
import type {Transcript} from '../workspace/transcripts.js'

export interface Event {
  /** Clients write a call or a reply several times. Of the events with one id, the last counts. */
  id?: string
  /** The absolute working folder from here on. */
  cwd?: string
  /** Text that has the path of each skill that the session had. */
  offered?: string
  request?: string
  read?: string
  edited?: string
  command?: string
  /** The name of a skill that is opened. */
  skill?: string
  /** The path of a rule that the client loaded by itself. */
  rule?: string
  hasFailed?: boolean
  /** The tokens of one request to the model, in and out. */
  tokens?: number
}

const getText = (value: unknown, ...keys: string[]): string | undefined => toStrings(getValue(value, ...keys))[0]

function addUp(usage: unknown, ...keys: string[]): number | undefined {
  return usage ? sum(keys.map((key) => Number(getValue(usage, key)) || 0)) : undefined
}

function listTexts(content: unknown): string[] {
  return toStrings(toList(content).map((part) => (typeof part === 'string' ? part : getValue(part, 'text'))))
}

/** Claude Code and Gemini CLI give their tools different names and the same inputs. */
function readCall(call: unknown, input: unknown): Event {
  const [id, name = '', file] = [getText(call, 'id'), getText(call, 'name'), getText(input, 'file_path')]
  if (/^(?:Skill|activate_skill)$/.test(name)) return {id, skill: getText(input, 'skill') ?? getText(input, 'name')}
  if (/^(?:Read|read_file)$/.test(name)) return {id, read: file}
  return {id, edited: file, command: getText(input, 'command')}
}

function readClaudeRow(row: unknown): Event[] {
  const [type, cwd, message] = [getText(row, 'type'), getText(row, 'cwd'), getValue(row, 'message')]
  const parts = toList(getValue(message, 'content'))
  if (type === 'attachment') {
    const [attachment, kind] = [getValue(row, 'attachment'), getText(row, 'attachment', 'type')]
    if (kind === 'skill_listing')
      return [{offered: `${toStrings(getValue(attachment, 'names')).map((name) => `/${name}/SKILL.md`)}`}]
    return kind === 'nested_memory' ? [{rule: getText(attachment, 'path')}] : []
  }
  if (type === 'assistant') {
    const kinds = ['input', 'cache_creation_input', 'cache_read_input', 'output'].map((kind) => `${kind}_tokens`)
    const calls = parts.filter((part) => getText(part, 'type') === 'tool_use')
    return [
      {cwd, id: getText(message, 'id'), tokens: addUp(getValue(message, 'usage'), ...kinds)},
      ...calls.map((call) => readCall(call, getValue(call, 'input')))
    ]
  }
  if (type !== 'user') return []
  const isTyped = !['isMeta', 'isSidechain', 'isCompactSummary'].some((key) => getValue(row, key))
  return [
    {cwd},
    ...parts
      .filter((part) => getValue(part, 'is_error'))
      .map((part) => ({id: getText(part, 'tool_use_id'), hasFailed: true})),
    ...listTexts(isTyped ? parts : []).map((text) => ({
      request: text.startsWith('<') ? /<command-args>([^<]*)/.exec(text)?.[1] : text,
      skill: /<command-name>\/([\w.-]+)/.exec(text)?.[1]
    }))
  ]
}

function readCodexRow(row: unknown): Event[] {
  const [type, payload, item] = [getText(row, 'type'), getValue(row, 'payload'), getValue(row, 'payload', 'item')]
  if (type === 'session_meta') return [{cwd: getText(payload, 'cwd')}]
  if (type === 'token_usage_record')
    return [{tokens: addUp(getValue(payload, 'usage'), 'input_tokens', 'output_tokens')}]
  if (type === 'response_item' && getText(payload, 'role') !== 'assistant')
    return listTexts(getValue(payload, 'content')).map((text) => ({
      skill: /^<skill>\s*<name>([^<]+)/.exec(text)?.[1],
      offered: /^(?:# AGENTS\.md instructions|<skills_instructions>)/.test(text) ? text : undefined
    }))
  if (type !== 'event_msg' || getText(payload, 'type') !== 'item_completed') return []
  // A line that shows a skill and then fails at something else has still shown it.
  const hasFailed = getText(item, 'status') === 'failed' && !getText(item, 'aggregated_output')?.startsWith('---')
  return [
    ...listTexts(getText(item, 'type') === 'UserMessage' ? getValue(item, 'content') : []).map((request) => ({
      request
    })),
    ...Object.keys(getValue(item, 'changes') ?? {}).map((edited) => ({edited})),
    {command: toStrings(getValue(item, 'command')).at(-1), hasFailed}
  ]
}

function readGeminiRow(row: unknown): Event[] {
  if (getText(row, 'type') === 'user')
    return listTexts(getValue(row, 'content')).map((text) =>
      text.startsWith('<session_context>') ? {offered: text} : {request: text.replace(/<hook_context>[^]*/, '')}
    )
  if (getText(row, 'type') !== 'gemini') return []
  return [
    {id: getText(row, 'id'), tokens: addUp(getValue(row, 'tokens'), 'input', 'output', 'thoughts')},
    ...toList(getValue(row, 'toolCalls')).map((call) => ({
      ...readCall(call, getValue(call, 'args')),
      hasFailed: getText(call, 'status') !== 'success'
    }))
  ]
}

export const readRow: Record<Transcript['client'], (row: unknown) => Event[]> = {
  claude: readClaudeRow,
  codex: readCodexRow,
  gemini: readGeminiRow
}
