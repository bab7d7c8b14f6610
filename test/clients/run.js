// `npm run test:clients -- [claude] [codex] [gemini] [copilot] [opencode]`: all five by default.
import {spawnSync} from 'node:child_process'
import {install, pinned, ripgrepFolder} from './pinned.js'

const ids = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(pinned)
const unknown = ids.find((id) => !Object.hasOwn(pinned, id))
if (unknown) {
  console.error(`Unknown client "${unknown}". Name any of: ${Object.keys(pinned).join(', ')}.`)
  process.exit(2)
}
const env = {...process.env, SKILLSHIFT_CLIENTS: JSON.stringify(Object.fromEntries(ids.map((id) => [id, install(id)])))}
if (ids.includes('opencode')) env.SKILLSHIFT_RIPGREP = ripgrepFolder()
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/clients/vitest.config.js']
process.exitCode = spawnSync(process.execPath, vitest, {env, stdio: 'inherit'}).status ?? 1
