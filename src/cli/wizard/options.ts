import type {BridgeStyle} from '../../layout/bridge.js'
import type {Options} from '../../plan/plan.js'
import {color, counted, pad} from '../terminal.js'
import {inline} from './lines.js'
import {totalLine} from './list-lines.js'
import {noticeOf} from './list.js'
import {choose, type Choice} from './questions.js'
import {withOptions, type Session} from './session.js'

type Setting = 'bridge' | 'scripts' | 'hooks'

const bridges: Choice<BridgeStyle>[] = [
  {value: 'import', name: 'import', description: 'AGENTS.md holds the text, and CLAUDE.md imports it.'},
  {value: 'symlink', name: 'symlink', description: 'CLAUDE.md links to AGENTS.md. A Windows checkout may break that.'},
  {value: 'none', name: 'none', description: 'The text stays in the file that it is in.'}
]

function bridgeOf({options, judged}: Session): BridgeStyle | undefined {
  return options.bridge ?? judged.layout.bridge?.style
}

function settingsOf(session: Session): Choice<Setting | 'done'>[] {
  const {options, judged, migration} = session
  const setting = (value: Setting, label: string, state: string, description: string): Choice<Setting> => ({
    value,
    name: pad(label, 10) + state,
    description
  })
  const scripts = options.scripts === false ? 'off' : 'on'
  const hooks = `${options.hooks ? 'on' : 'off'} (${counted(migration.report.hooks.length, 'hook')} proposed)`
  const hasMainRoot = judged.inputs.some(({path}) => /(?:^|\/)(?:claude|agents)\.md$/i.test(path))
  return [
    ...(hasMainRoot
      ? [setting('bridge', 'Bridge', bridgeOf(session) ?? 'as it is', 'How CLAUDE.md leads to AGENTS.md.')]
      : []),
    setting('scripts', 'Scripts', scripts, 'Turn the programs and decision rules in skills into scripts.'),
    ...(judged.layout.kind !== 'project'
      ? []
      : [setting('hooks', 'Guards', hooks, 'Have Claude Code enforce the rules above.')]),
    {value: 'done', name: 'Back to the sections', description: 'Keep these options.'}
  ]
}

function introOf(session: Session): string[] {
  const hooks = session.migration.report.hooks.map(({summary}) => color.dim(`  ${inline(summary)}`))
  return [totalLine(session), ...(hooks.length > 0 ? ['', 'Guard hooks could:', ...hooks] : [])]
}

async function changeOf(setting: Setting, session: Session): Promise<Options | undefined> {
  if (setting === 'scripts') return {scripts: session.options.scripts === false}
  if (setting === 'hooks') return {hooks: !session.options.hooks}
  const question = {above: [totalLine(session)], message: 'How should CLAUDE.md lead to AGENTS.md?'}
  const bridge = await choose(question, bridges, bridgeOf(session))
  return bridge && bridge !== bridgeOf(session) ? {bridge} : undefined
}

export async function askOptions(start: Session): Promise<Session> {
  let state: {session: Session; notice?: string} = {session: start}
  let setting: Setting | 'done' | undefined
  for (;;) {
    const {session, notice} = state
    setting = await choose({above: introOf(session), message: 'Options', notice}, settingsOf(session), setting)
    if (!setting || setting === 'done') return session
    const change = await changeOf(setting, session)
    try {
      state = change ? withOptions(session, change) : {session}
    } catch (error) {
      state = {session, notice: noticeOf(error)}
    }
  }
}
