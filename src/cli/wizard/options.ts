import type {BridgeStyle} from '../../layout/bridge.js'
import type {Options} from '../../plan/plan.js'
import {cleanLine, color} from '../terminal.js'
import {drawTotal} from './list-lines.js'
import {choose} from './questions.js'
import {changeOptions, tryEdit, type EditState, type Session} from './session.js'

const bridges: [BridgeStyle, string][] = [
  ['import', 'AGENTS.md holds the text, and CLAUDE.md imports it'],
  ['symlink', 'CLAUDE.md links to AGENTS.md, which Windows may break'],
  ['none', 'The text stays in the file that it is in']
]

function listSettings({options, judged}: Session): {isOn: boolean; name: string; change: Options}[] {
  const {bridge = judged.layout.bridge?.style, scripts = true, hooks = false} = options
  const canBridge = judged.inputs.some(({path}) => /(?:^|\/)(?:claude|agents)\.md$/i.test(path))
  const guards = {isOn: hooks, name: 'Guards: hooks enforce the rules that they can', change: {hooks: !hooks}}
  return [
    {isOn: scripts, name: 'Scripts: programs and decision rules become scripts', change: {scripts: !scripts}},
    ...(judged.layout.kind === 'project' ? [guards] : []),
    ...(canBridge ? bridges : []).map(([style, words]) => ({
      isOn: style === bridge,
      name: `Bridge ${style}: ${words}`,
      change: {bridge: style}
    }))
  ]
}

export async function askOptions(state: EditState): Promise<void> {
  for (let at: number | undefined; ;) {
    const {session, notice} = state
    const hooks = session.migration.report.hooks.map(({summary}) => color.dim(`  ${cleanLine(summary)}`))
    const above = [drawTotal(session), ...(hooks.length > 0 ? ['', 'Guards could:', ...hooks] : [])]
    const settings = listSettings(session)
    const choices = settings.map(({isOn, name}, value) => ({value, name: `[${isOn ? 'x' : ' '}] ${name}`}))
    at = await choose({above, message: 'Options', notice}, choices, at)
    if (at === undefined) return
    const {isOn, change = {}} = settings[at] ?? {}
    tryEdit(state, () => (isOn && change.bridge ? undefined : changeOptions(state, change)))
  }
}
