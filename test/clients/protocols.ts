import {randomUUID} from 'node:crypto'

export interface ToolCall {
  name: string
  input: Record<string, unknown>
  /** The group of tools that it belongs to, for Codex. */
  namespace?: string
}

/** A model's streamed answer: calls to tools or, with none, some words. It claims to have read `inputTokens`. */
export type Protocol = (calls: ToolCall[], words: string, inputTokens: number) => string

const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`

function events(list: {type: string; [key: string]: unknown}[]): string {
  return list.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
}

export const anthropic: Protocol = (calls, words, inputTokens) => {
  const usage = {input_tokens: inputTokens, output_tokens: 1}
  const blocks: object[][] = calls.map(({name, input}) => [
    {type: 'tool_use', id: newId('toolu'), name, input: {}},
    {type: 'input_json_delta', partial_json: JSON.stringify(input)}
  ])
  if (calls.length === 0)
    blocks.push([
      {type: 'text', text: ''},
      {type: 'text_delta', text: words}
    ])
  return events([
    {
      type: 'message_start',
      message: {id: newId('msg'), type: 'message', role: 'assistant', model: 'mock', content: [], usage}
    },
    ...blocks.flatMap(([block, delta], index) => [
      {type: 'content_block_start', index, content_block: block},
      {type: 'content_block_delta', index, delta},
      {type: 'content_block_stop', index}
    ]),
    {type: 'message_delta', delta: {stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn'}, usage},
    {type: 'message_stop'}
  ])
}

export const openai: Protocol = (calls, words, inputTokens) => {
  const items: object[] = calls.map(({name, namespace, input}) => ({
    call_id: newId('call'),
    name,
    namespace,
    // Codex's `exec` takes JavaScript, not JSON.
    ...(name === 'exec'
      ? {type: 'custom_tool_call', input: input.source}
      : {type: 'function_call', arguments: JSON.stringify(input)})
  }))
  if (calls.length === 0)
    items.push({type: 'message', role: 'assistant', content: [{type: 'output_text', text: words}]})
  const [id, usage] = [newId('resp'), {input_tokens: inputTokens, output_tokens: 1, total_tokens: inputTokens + 1}]
  return events([
    {type: 'response.created', response: {id}},
    ...items.map((item) => ({type: 'response.output_item.done', item})),
    {type: 'response.completed', response: {id, usage}}
  ])
}

export const google: Protocol = (calls, words, inputTokens) => {
  const parts = calls.length > 0 ? calls.map(({name, input}) => ({functionCall: {name, args: input}})) : [{text: words}]
  const usageMetadata = {promptTokenCount: inputTokens, candidatesTokenCount: 1}
  return `data: ${JSON.stringify({candidates: [{content: {role: 'model', parts}, finishReason: 'STOP'}], usageMetadata})}\n\n`
}
