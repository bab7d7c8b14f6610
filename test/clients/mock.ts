import http from 'node:http'
import type {AddressInfo} from 'node:net'
import {text} from 'node:stream/consumers'
import type {Protocol, ToolCall} from './protocols.js'

export interface Mock {
  url: string
  /** The text of each request that offers the model tools, which leaves out side requests such as for a title. */
  requests: string[]
  close(): void
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : []
}

/** A model on loopback that makes one tool call, if it is given one, and then stops. */
export async function startMock(protocol: Protocol, call?: ToolCall): Promise<Mock> {
  const requests: string[] = []
  const server = http.createServer(async (request, response) => {
    const body = await text(request)
    if (!/^\/.*(?:\/messages|\/responses|:streamGenerateContent)(?:\?|$)/.test(request.url ?? '') || !body) {
      return void response.writeHead(404).end()
    }
    const isMain = /"tools":\[\{/.test(body)
    if (isMain) requests.push(stringsIn(JSON.parse(body)).join('\n'))
    response.writeHead(200, {'content-type': 'text/event-stream'})
    response.end(protocol(isMain && requests.length === 1 ? call : undefined))
  })
  // It is also the clients' proxy, and passes nothing on.
  server.on('connect', (_, socket) => socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n'))
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening))
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {url, requests, close: () => server.close().closeAllConnections()}
}
