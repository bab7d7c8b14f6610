import http from 'node:http'
import type {AddressInfo} from 'node:net'
import {text} from 'node:stream/consumers'
import type {Protocol, ToolCall} from './protocols.js'

export interface Mock {
  url: string
  /** The text of each main request, which leaves out side requests such as for a title. */
  requests: string[]
  /** The same as JSON. */
  bodies: string[]
  close(): void
}

/** Calls to tools, some words, an HTTP error, or no end of silence. */
export interface Reply {
  call?: ToolCall | ToolCall[]
  words?: string
  /** A large number makes the client compact. */
  inputTokens?: number
  status?: number
  isSilent?: boolean
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : []
}

/** A model on loopback. By default a main request is one that offers tools. */
export async function startMock(
  protocol: Protocol,
  replyTo: (turn: number, request: string) => Reply,
  main: RegExp = /"tools":\[\{/
): Promise<Mock> {
  const [requests, bodies]: string[][] = [[], []]
  const server = http.createServer(async (request, response) => {
    const body = await text(request)
    // Gemini CLI asks for its summary in a request that is not streamed.
    if (request.url?.includes(':generateContent') && body.includes('<state_snapshot>')) {
      const content = {role: 'model', parts: [{text: '<state_snapshot>Work goes on.</state_snapshot>'}]}
      return void response.end(JSON.stringify({candidates: [{content, finishReason: 'STOP'}]}))
    }
    if (!/^\/.*(?:\/messages|\/responses|:streamGenerateContent)(?:\?|$)/.test(request.url ?? '') || !body) {
      return void response.writeHead(404).end()
    }
    const isMain = main.test(body)
    if (isMain) requests.push(stringsIn(JSON.parse(body)).join('\n'))
    const reply = isMain ? replyTo(bodies.push(body) - 1, requests.at(-1) ?? '') : {}
    const {call = [], words = 'Done.', inputTokens = 1, status, isSilent} = reply
    if (isSilent) return
    response.writeHead(status ?? 200, {'content-type': status ? 'application/json' : 'text/event-stream'})
    response.end(
      status
        ? JSON.stringify({error: {code: status, message: `${status} ${http.STATUS_CODES[status]}`}})
        : protocol([call].flat(), words, inputTokens)
    )
  })
  // It is also the clients' proxy, and passes nothing on.
  server.on('connect', (_, socket) => socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n'))
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening))
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {url, requests, bodies, close: () => server.close().closeAllConnections()}
}
