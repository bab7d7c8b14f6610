import {chainOf} from '../workspace/paths.js'
import {cutAtBytes} from './limits.js'
import type {Runtime} from './runtime.js'
import {numberSetting, settingsTexts} from './settings.js'
import {alongChain, firstIn, inHome, skillsAt} from './sources.js'

const names = ['AGENTS.override.md', 'AGENTS.md']
const defaultBytes = 32_768

function fallbackNames(settings: string[]): string[] {
  const lists = settings.map((text) => /^[ \t]*project_doc_fallback_filenames\s*=\s*\[([^\]]*)/m.exec(text)?.[1])
  return [...(lists.find((list) => list !== undefined) ?? '').matchAll(/["']([^"']+)["']/g)].map(
    ([, name = '']) => name
  )
}

export const codex: Runtime = {
  id: 'codex',
  name: 'Codex',
  source: 'codex-rs/core/src/agents_md.rs in openai/codex, and the prompts of version 0.177.3',
  checked: '2026-12',
  unconfirmed: [],
  signs: ['.codex', 'AGENTS.override.md'],
  skillFolders: ['.agents/skills', '.codex/skills'],
  load(place) {
    const configs = alongChain(place.folder, ['.codex/config.toml']).reverse()
    const settings = settingsTexts(place, configs, ['.codex/config.toml'])
    const candidates = [...names, ...fallbackNames(settings)]
    const files = chainOf(place.folder).flatMap((folder) => firstIn(place.snapshot, folder, candidates))
    const own = inHome(place, ['.codex/AGENTS.override.md', '.codex/AGENTS.md']).slice(0, 1)
    return [...own, ...cutAtBytes(files, numberSetting(settings, 'project_doc_max_bytes') ?? defaultBytes)]
  },
  skills: (place) => skillsAt(place, alongChain(place.folder, codex.skillFolders), codex.skillFolders),
  // `omit_skill_descriptions` is on by default.
  entry: ({name, path}) => `- ${name}: (file: ${path})\n`
}
