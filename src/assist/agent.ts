import path from 'node:path'
import which from 'which'
import {Refusal} from '../refusal.js'
import {inNewFolder, runProgram} from '../workspace/program.js'
import {claude} from './claude.js'
import {clientIds, toFailedReply, type Driver, type ClientId, type Reply, type Run, type Usage} from './client.js'
import {codex} from './codex.js'
import {gemini} from './gemini.js'
import {opencode} from './opencode.js'

export const drivers: Record<ClientId, Driver> = {claude, codex, gemini, opencode}

/** Who is asked: one of the user's installed clients, or a command of theirs. It comes from flags and nowhere else. */
export interface Agent {
  /** For the report, such as `claude (haiku)`. */
  label: string
  /** For people, such as `Claude Code`. */
  name: string
  /** The same for two agents that would give the same answers. */
  key: string
  ask(prompt: string, shape: object): Promise<{text: string; usage?: Usage}>
}

export interface AskSettings {
  model?: string
  seconds: number
}

/** Windows would try the working directory first, and that is the repository's. */
function findProgram(id: ClientId): string | undefined {
  const found = (which.sync(id, {all: true, nothrow: true}) ?? []).map((file) => path.resolve(file))
  return found.find((file) => process.platform !== 'win32' || path.dirname(file) !== process.cwd())
}

export function listInstalledClients(): ClientId[] {
  return clientIds.filter(findProgram)
}

/** `wanted` is true for the first that is installed. */
export function findClient(wanted: ClientId | true, flag: string): ClientId {
  const installed = listInstalledClients()
  const id = wanted === true ? installed[0] : installed.find((one) => one === wanted)
  if (id) return id
  const reason = wanted === true ? `none of ${clientIds.join(', ')} is on the PATH` : `${wanted} is not on the PATH`
  throw new Refusal(
    flag,
    reason,
    installed.length > 0 ? `Install it, or name ${installed.join(' or ')}.` : `Install a client, or leave out ${flag}.`
  )
}

function unwrapReply(reply: Reply, name: string, login: string): Exclude<Reply, {error: string}> {
  if (!('error' in reply)) return reply
  const fixes: [RegExp, string][] = [
    [/^timed out/, 'Allow more with --assist-timeout; a client may also be waiting out a rate limit.'],
    [/\b429\b|limit|quota/i, 'Wait until the limit resets, or choose another model with --model.'],
    [/\b40[13]\b|log ?(?:ged )?in\b|auth|[ _]key\b/i, login],
    [/model/i, 'Check --model.']
  ]
  const fix = fixes.find(([sign]) => sign.test(reply.error))?.[1] ?? 'Check that it works on its own, and try again.'
  throw new Refusal(
    name,
    reply.error.replace(/\s+/g, ' ').slice(0, 400).replace(/\.$/, ''),
    `Nothing was written. ${fix}`
  )
}

function makeRunner(id: ClientId, folder: string, {seconds}: AskSettings): Run {
  const command = findProgram(id) ?? id
  return (args, more) => runProgram({command, args, seconds, ...more}, folder)
}

export function makeClientAgent(id: ClientId, settings: AskSettings): Agent {
  const [client, {model}] = [drivers[id], settings]
  const label = model ? `${id} (${model})` : id
  return {
    label,
    name: model ? `${client.name} (${model})` : client.name,
    key: label,
    ask: (prompt, shape) =>
      inNewFolder(client.filesToAsk?.(shape) ?? {}, async (folder) =>
        unwrapReply(
          await client.ask(makeRunner(id, folder, settings), {prompt, model, folder}, shape),
          client.name,
          client.login
        )
      )
  }
}

/** It runs in the working directory, as it would if it were typed. */
export function makeCommandAgent(command: string, {seconds}: AskSettings): Agent {
  return {
    label: 'command',
    name: 'the --assist-command',
    key: command,
    async ask(input) {
      const result = await runProgram({command, input, seconds}, process.cwd())
      return unwrapReply(
        result.failure ? toFailedReply(result) : {text: result.output},
        '--assist-command',
        'Check its login.'
      )
    }
  }
}

/** A client's reply and the skills that it opened, when it is started in `start` among these files alone. */
export function sendRequest(
  id: ClientId,
  settings: AskSettings,
  files: Record<string, string>,
  {prompt, start, stopsEarly}: {prompt: string; start: string; stopsEarly: boolean}
): Promise<{text: string; usage?: Usage; opened: string[]}> {
  const client = drivers[id]
  return inNewFolder(files, async (root) => {
    const folder = path.join(root, start)
    let opened: string[] = []
    const until = (output: string): boolean => {
      opened = client.listOpened(output)
      return stopsEarly && opened.length > 0
    }
    const reply = await client.route(makeRunner(id, folder, settings), {prompt, model: settings.model, folder, until})
    return {opened, ...(stopsEarly && opened.length > 0 ? {text: ''} : unwrapReply(reply, client.name, client.login))}
  })
}
