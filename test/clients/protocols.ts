export interface ToolCall {
  name: string
  input: Record<string, unknown>
}

/** A model's streamed answer: a call to a tool, or some words. */
export type Protocol = (call?: ToolCall, words?: string) => string

function events(list: {type: string; [key: string]: unknown}[]): string {
  return list.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
}

export const anthropic: Protocol = (call, words = 'Done.') => {
  const usage = {input_tokens: 1, output_tokens: 1}
  const block = call ? {type: 'tool_use', id: 'toolu_1', name: call.name, input: {}} : {type: 'text', text: ''}
  const delta = call
    ? {type: 'input_json_delta', partial_json: JSON.stringify(call.input)}
    : {type: 'text_delta', text: words}
  return events([
    {
      type: 'message_start',
      message: {id: `msg_${block.type}`, type: 'message', role: 'assistant', model: 'mock', content: [], usage}
    },
    {type: 'content_block_start', index: 0, content_block: block},
    {type: 'content_block_delta', index: 0, delta},
    {type: 'content_block_stop', index: 0},
    {type: 'message_delta', delta: {stop_reason: call ? 'tool_use' : 'end_turn'}, usage},
    {type: 'message_stop'}
  ])
}

export const openai: Protocol = (call, words = 'Done.') =>
  events([
    {type: 'response.created', response: {id: 'resp_1'}},
    {
      type: 'response.output_item.done',
      item: call
        ? {type: 'function_call', call_id: 'call_1', name: call.name, arguments: JSON.stringify(call.input)}
        : {type: 'message', role: 'assistant', content: [{type: 'output_text', text: words}]}
    },
    {type: 'response.completed', response: {id: 'resp_1', usage: {input_tokens: 1, output_tokens: 1, total_tokens: 2}}}
  ])

export const google: Protocol = (call, words = 'Done.') => {
  const part = call ? {functionCall: {name: call.name, args: call.input}} : {text: words}
  return `data: ${JSON.stringify({candidates: [{content: {role: 'model', parts: [part]}, finishReason: 'STOP'}], usageMetadata: {promptTokenCount: 1, candidatesTokenCount: 1}})}\n\n`
}
