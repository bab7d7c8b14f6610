import {getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError} from 'jsonc-parser'
import {unique} from '../src/collections.js'
import {hookScriptPath, type HookSetup} from '../src/logic/hook/script.js'
import {hookCommand, hookSettings, type HookSettings} from '../src/logic/hook/settings.js'
import {Refusal} from '../src/refusal.js'

/** Registers the hook's script for each event that its setup needs. Text is only ever inserted. */
export function mergeHookSettings(
  settings: string | undefined,
  {guards, skillsDir}: HookSetup,
  client: HookSettings = hookSettings.claude
): string {
  const jobs = [
    guards.some(({action}) => action !== 'format') ? client.guard : {},
    guards.some(({action}) => action === 'format') ? client.format : {},
    skillsDir ? client.deliver : {}
  ]
  const bom = settings?.startsWith('\uFEFF') ? '\uFEFF' : ''
  let text = settings?.trim() ? settings.slice(bom.length) : '{}\n'
  for (const event of unique(jobs.flatMap(Object.keys)))
    text = register(text, event, unique(jobs.flatMap((job) => job[event] ?? [])), client.path)
  return bom + text
}

/** Adds an entry for those of the tools that no entry of ours has yet, so that no call runs the script twice. */
function register(text: string, event: string, tools: string[], settingsPath: string): string {
  const makeEntry = (some: string[]): object => ({
    ...(some.length > 0 && {matcher: some.join('|')}),
    hooks: [{type: 'command', command: hookCommand}]
  })
  const root = parse(text, settingsPath)
  const hooks = findProperty(root, 'hooks', 'object', settingsPath)
  if (!hooks) return append(text, root, {hooks: {[event]: [makeEntry(tools)]}})
  const entries = findProperty(hooks, event, 'array', settingsPath)
  if (!entries) return append(text, hooks, {[event]: [makeEntry(tools)]})
  const matchers = (getNodeValue(entries) as {matcher?: unknown}[])
    .filter((entry) => JSON.stringify(entry).includes(hookScriptPath))
    .flatMap(({matcher}) => String(matcher || '*').split('|'))
  const missing = tools.filter((tool) => !matchers.includes(tool) && !matchers.includes('*'))
  return matchers.length > 0 && missing.length === 0 ? text : append(text, entries, [makeEntry(missing)])
}

function parse(text: string, settingsPath: string): Node {
  const errors: ParseError[] = []
  const root = parseTree(text, errors)
  const [error] = errors
  if (error) {
    const where = `${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split('\n').length}`
    throw new Refusal(settingsPath, `it is not valid JSON (${where})`, 'Correct it, and run the command again.')
  }
  if (root?.type !== 'object')
    throw new Refusal(settingsPath, 'it is not an object', 'Correct it, and run the command again.')
  return root
}

/** Of two properties with one name, the last is the one that counts. */
function findProperty(object: Node, name: string, type: 'object' | 'array', settingsPath: string): Node | undefined {
  const value = object.children?.findLast(({children}) => children?.[0]?.value === name)?.children?.[1]
  if (value && value.type !== type) {
    throw new Refusal(settingsPath, `"${name}" is not an ${type}`, 'Correct it, and run the command again.')
  }
  return value
}

/** Adds the members of `addition` to a container. jsonc-parser's own edits would reformat the neighbouring lines. */
function append(text: string, container: Node, addition: object): string {
  const last = container.children?.at(-1)
  const at = last ? last.offset + last.length : container.offset + 1
  const insert = (added: string): string => text.slice(0, at) + (last ? ',' : '') + added + text.slice(at)
  if (last && !text.slice(container.offset, last.offset).includes('\n'))
    return insert(JSON.stringify(addition).slice(1, -1))

  const ending = text.includes('\r\n') ? '\r\n' : '\n'
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', container.offset) + 1))?.[0] ?? ''
  const lines = JSON.stringify(addition, null, step).split('\n').slice(1, -1)
  const isClosedOnSameLine = !last && !text.slice(at, container.offset + container.length).includes('\n')
  return insert([...lines, ...(isClosedOnSameLine ? [''] : [])].map((line) => ending + margin + line).join(''))
}
