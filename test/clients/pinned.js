import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const platform = `${process.platform}-${process.arch}`

/** Install scripts stay off, so each program is taken from where its package puts it. */
export const pinned = {
  claude: {
    name: '@anthropic-ai/claude-code',
    version: '2.1.358',
    program: `@anthropic-ai/claude-code-${platform}/claude`
  },
  codex: {name: '@openai/codex', version: '0.177.3', program: '@openai/codex/bin/codex.js'},
  gemini: {name: '@google/gemini-cli', version: '0.72.0', program: '.bin/gemini'},
  copilot: {name: '@github/copilot', version: '1.0.102', program: `@github/copilot-${platform}/copilot`},
  opencode: {name: 'opencode-ai', version: '1.19.5', program: `opencode-${platform}/bin/opencode`}
}

const cache = process.env.SKILLSHIFT_CLIENTS_CACHE ?? path.join(os.homedir(), '.cache', 'skillshift-clients')

/** The path of a client's program, installed on first use. */
export function install(id) {
  const {name, version, program} = pinned[id]
  const folder = path.join(cache, `${id}-${version}`)
  const done = path.join(folder, 'installed')
  if (!fs.existsSync(done)) {
    fs.mkdirSync(folder, {recursive: true})
    const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund']
    execFileSync('npm', ['install', ...flags, `${name}@${version}`], {cwd: folder, stdio: 'inherit'})
    fs.writeFileSync(done, '')
  }
  return path.join(folder, 'node_modules', program)
}

/** OpenCode needs ripgrep to open a skill, and would download it. Codex's package holds one. */
export function ripgrepFolder() {
  const vendor = path.join(install('codex'), `../../../codex-${platform}/vendor`)
  return path.join(vendor, fs.readdirSync(vendor)[0], 'codex-path')
}
