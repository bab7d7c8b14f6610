import {getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError} from 'jsonc-parser'
import type {HookRule} from '../src/logic/hooks.js'
import {Refusal} from '../src/refusal.js'
import {hookScriptPath} from '../src/logic/hook/script.js'
import {hookCommand, hookSettings, type HookSettings} from '../src/logic/hook/settings.js'

/** Registers the hook's script for each event that the rules need. Text is only ever inserted. */
export function mergeHookSettings(
  settings: string | undefined,
  rules: HookRule[],
  client: HookSettings = hookSettings.claude
): string {
  const bom = settings?.startsWith('\uFEFF') ? '\uFEFF' : ''
  let text = settings?.trim() ? settings.slice(bom.length) : '{}\n'
  for (const use of ['guard', 'format'] as const) {
    const [event, matcher] = client[use]
    const isNeeded = rules.some(({check}) => (check.action === 'format') === (use === 'format'))
    if (isNeeded) text = register(text, event, {matcher, hooks: [{type: 'command', command: hookCommand}]}, client.path)
  }
  return bom + text
}

function register(text: string, event: string, group: object, settingsPath: string): string {
  const root = parse(text, settingsPath)
  const hooks = propertyOf(root, 'hooks', 'object', settingsPath)
  if (!hooks) return append(text, root, {hooks: {[event]: [group]}})
  const groups = propertyOf(hooks, event, 'array', settingsPath)
  if (!groups) return append(text, hooks, {[event]: [group]})
  return JSON.stringify(getNodeValue(groups)).includes(hookScriptPath) ? text : append(text, groups, [group])
}

function parse(text: string, settingsPath: string): Node {
  const errors: ParseError[] = []
  const root = parseTree(text, errors)
  const [error] = errors
  if (error) {
    const where = `${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split('\n').length}`
    throw new Refusal(settingsPath, `it is not valid JSON (${where})`, 'Correct it, or run without --hooks.')
  }
  if (root?.type !== 'object')
    throw new Refusal(settingsPath, 'it is not an object', 'Correct it, or run without --hooks.')
  return root
}

/** Of two properties with one name, the last is the one that counts. */
function propertyOf(object: Node, name: string, type: 'object' | 'array', settingsPath: string): Node | undefined {
  const value = object.children?.findLast(({children}) => children?.[0]?.value === name)?.children?.[1]
  if (value && value.type !== type) {
    throw new Refusal(settingsPath, `"${name}" is not an ${type}`, 'Correct it, or run without --hooks.')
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
