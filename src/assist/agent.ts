import path from 'node:path'
import which from 'which'
import {Refusal} from '../refusal.js'
import {inNewFolder, runProgram} from '../workspace/program.js'
import {claude} from './claude.js'
import {ClientError, clientIds, failRun, type ClientId, type Driver, type Reply, type Run} from './client.js'
import {codex} from './codex.js'
import {gemini} from './gemini.js'
import {opencode} from './opencode.js'

export const drivers: Record<ClientId, Driver> = {claude, codex, gemini, opencode}

/** Who is asked: one of the user's installed clients, or a command of theirs. It comes from flags and nowhere else. */
export interface Agent {
  /** The report shows this, such as `claude (haiku)`. */
  label: string
  /** Messages show this, such as `Claude Code`. */
  name: string
  /** It is the same for two agents that would give the same answers. */
  key: string
  ask(prompt: string, shape: object): Promise<Reply>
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
  const fix =
    installed.length > 0 ? `Install it, or name ${installed.join(' or ')}.` : `Install a client, or leave out ${flag}.`
  throw new Refusal(flag, reason, fix)
}

function refuseFailure(error: unknown, {name, login}: Pick<Driver, 'name' | 'login'>): never {
  if (!(error instanceof ClientError)) throw error
  const fixes: [RegExp, string][] = [
    [/^timed out/, 'Allow more with --assist-timeout; a client may also be waiting out a rate limit.'],
    [/\b429\b|limit|quota/i, 'Wait until the limit resets, or choose another model with --model.'],
    [/\b40[13]\b|log ?(?:ged )?in\b|auth|[ _]key\b/i, login],
    [/model/i, 'Check --model.']
  ]
  const fix = fixes.find(([sign]) => sign.test(error.message))?.[1] ?? 'Check that it works on its own, and try again.'
  const reason = error.message.replace(/\s+/g, ' ').slice(0, 400).replace(/\.$/, '')
  throw new Refusal(name, reason, `Nothing was written. ${fix}`)
}

function makeRunner(id: ClientId, folder: string, {seconds}: AskSettings): Run {
  const command = findProgram(id) ?? id
  return (args, more) => runProgram({command, args, seconds, ...more}, folder)
}

const writeModelFlags = ({model}: AskSettings): string[] => (model ? [`--model=${model}`] : [])

export function makeClientAgent(id: ClientId, settings: AskSettings): Agent {
  const [driver, suffix] = [drivers[id], settings.model ? ` (${settings.model})` : '']
  const ask: Agent['ask'] = (prompt, shape) =>
    inNewFolder(driver.writeAskFiles?.(shape) ?? {}, (folder) =>
      driver.ask(makeRunner(id, folder, settings), {prompt, modelFlags: writeModelFlags(settings), folder}, shape)
    ).catch((error) => refuseFailure(error, driver))
  return {label: id + suffix, name: driver.name + suffix, key: id + suffix, ask}
}

/** The command runs in the working directory, as it would if it were typed. */
export function makeCommandAgent(command: string, {seconds}: AskSettings): Agent {
  const ask: Agent['ask'] = (input) =>
    runProgram({command, input, seconds}, process.cwd())
      .then((result) => (result.failure ? failRun(result) : {text: result.output}))
      .catch((error) => refuseFailure(error, {name: '--assist-command', login: 'Check its login.'}))
  return {label: 'command', name: 'the --assist-command', key: command, ask}
}

/** Starts a client in `start` among these files alone, and gives its reply and the skills that it opened. */
export function sendRequest(
  id: ClientId,
  settings: AskSettings,
  files: Record<string, string>,
  {prompt, start, stopsEarly}: {prompt: string; start: string; stopsEarly: boolean}
): Promise<Reply & {opened: string[]}> {
  const driver = drivers[id]
  return inNewFolder(files, async (root) => {
    const folder = path.join(root, start)
    let opened: string[] = []
    const until = (output: string): boolean => {
      opened = driver.listOpened(output)
      return stopsEarly && opened.length > 0
    }
    const reply = await driver
      .runTask(makeRunner(id, folder, settings), {prompt, modelFlags: writeModelFlags(settings), folder, until})
      .catch((error) => (stopsEarly && opened.length > 0 ? {text: ''} : refuseFailure(error, driver)))
    return {...reply, opened}
  })
}
