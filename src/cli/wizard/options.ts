import type {BridgeStyle} from '../../layout/bridge.js'
import type {Options} from '../../plan/plan.js'
import {cleanLine, color, counted} from '../terminal.js'
import {drawTotal} from './list-lines.js'
import {choose, type Choice} from './questions.js'
import {changeOptions, tryEdit, type EditState, type Session} from './session.js'

type Setting = 'bridge' | 'scripts' | 'hooks' | 'done'

const bridges: Choice<BridgeStyle>[] = [
  {value: 'import', name: 'import', description: 'AGENTS.md holds the text, and CLAUDE.md imports it.'},
  {value: 'symlink', name: 'symlink', description: 'CLAUDE.md links to AGENTS.md. A Windows checkout may break that.'},
  {value: 'none', name: 'none', description: 'The text stays in the file that it is in.'}
]

const findBridge = ({options, judged}: Session): BridgeStyle | undefined =>
  options.bridge ?? judged.layout.bridge?.style

function listSettings(session: Session): Choice<Setting>[] {
  const {options, judged, migration} = session
  const hooks = `${options.hooks ? 'on' : 'off'} (${counted(migration.report.hooks.length, 'hook')} proposed)`
  const canBridge = judged.inputs.some(({path}) => /(?:^|\/)(?:claude|agents)\.md$/i.test(path))
  const settings: (Choice<Setting> | false)[] = [
    canBridge && {
      value: 'bridge',
      name: `Bridge    ${findBridge(session) ?? 'as it is'}`,
      description: 'How CLAUDE.md leads to AGENTS.md.'
    },
    {
      value: 'scripts',
      name: `Scripts   ${options.scripts === false ? 'off' : 'on'}`,
      description: 'Turn the programs and decision rules in skills into scripts.'
    },
    judged.layout.kind === 'project' && {
      value: 'hooks',
      name: `Guards    ${hooks}`,
      description: 'Have Claude Code enforce the rules above.'
    },
    {value: 'done', name: 'Back to the sections', description: 'Keep these options.'}
  ]
  return settings.filter((setting) => setting !== false)
}

async function askForChange(setting: Setting, session: Session): Promise<Options | undefined> {
  if (setting === 'scripts') return {scripts: session.options.scripts === false}
  if (setting === 'hooks') return {hooks: !session.options.hooks}
  const question = {above: [drawTotal(session)], message: 'How should CLAUDE.md lead to AGENTS.md?'}
  const bridge = await choose(question, bridges, findBridge(session))
  return bridge && bridge !== findBridge(session) ? {bridge} : undefined
}

export async function askOptions(state: EditState): Promise<void> {
  for (let setting: Setting | undefined; ;) {
    const {session, notice} = state
    const hooks = session.migration.report.hooks.map(({summary}) => color.dim(`  ${cleanLine(summary)}`))
    const above = [drawTotal(session), ...(hooks.length > 0 ? ['', 'Guard hooks could:', ...hooks] : [])]
    setting = await choose({above, message: 'Options', notice}, listSettings(session), setting)
    if (!setting || setting === 'done') return
    const change = await askForChange(setting, session)
    tryEdit(state, () => change && changeOptions(state, change))
  }
}
