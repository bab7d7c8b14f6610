import {readFrontMatter} from '../document/front-matter.js'
import {joinAlongChain, readAlongChain, readRuleFiles, uniqueByPath} from './files.js'
import type {Runtime} from './runtime.js'

export const windsurf: Runtime = {
  id: 'windsurf',
  name: 'Windsurf',
  source: 'docs.windsurf.com, cascade/memories',
  checked: '2026-12',
  unconfirmed: ['its skills, its limits, and the descriptions of rules that the model chooses'],
  signs: ['.windsurf', '.windsurfrules'],
  skillFolders: [],
  load: ({snapshot, folder}) =>
    uniqueByPath([
      ...readAlongChain({snapshot, folder}, ['.windsurfrules', 'AGENTS.md']),
      ...joinAlongChain(folder, ['.windsurf/rules']).flatMap((rules) =>
        readRuleFiles(snapshot, rules, ({text}) => readFrontMatter(text).data.trigger === 'always_on')
      )
    ]),
  listSkills: () => [],
  writeEntry: () => '',
  stripUnsent: (text) => readFrontMatter(text).body
}
