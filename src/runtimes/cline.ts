import {readFrontMatter} from '../document/front-matter.js'
import {readContextFiles, readRuleFiles, uniqueByPath} from './files.js'
import type {ContextFile, Runtime} from './runtime.js'

function isAlwaysOn({path, text}: ContextFile): boolean {
  const isRule = /\.(?:md|txt)$/.test(path) && !/\.clinerules\/(?:workflows|hooks|skills)\//.test(path)
  return isRule && readFrontMatter(text).data.paths === undefined
}

export const cline: Runtime = {
  id: 'cline',
  name: 'Cline',
  source: 'docs/customization/cline-rules.mdx in cline/cline',
  checked: '2026-12',
  unconfirmed: ['its skills, and which rules a user has switched off'],
  signs: ['.clinerules'],
  skillFolders: [],
  load: ({snapshot}) =>
    uniqueByPath([
      ...readContextFiles(snapshot, ['.clinerules', '.cursorrules', '.windsurfrules', 'AGENTS.md']),
      ...readRuleFiles(snapshot, '.clinerules', isAlwaysOn)
    ]),
  listSkills: () => [],
  writeEntry: () => '',
  stripUnsent: (text) => readFrontMatter(text).body
}
