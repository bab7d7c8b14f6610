import {readFrontMatter} from '../document/front-matter.js'
import {join} from '../workspace/paths.js'
import type {Runtime, ContextFile} from './runtime.js'
import {stringsOf} from './settings.js'
import {alongChain, distinct, inHome, personal, rulesIn, skillsAt, sourcesAt, taggedEntry} from './sources.js'

function appliesToAll({path, text}: ContextFile): boolean {
  const globs = stringsOf(readFrontMatter(text).data.applyTo).flatMap((list) => list.split(','))
  return path.endsWith('.instructions.md') && globs.some((glob) => /^\*\*(?:\/\*)?$/.test(glob.trim()))
}

export const copilot: Runtime = {
  id: 'copilot',
  name: 'Copilot',
  source: "GitHub's pages on custom instructions and agent skills",
  checked: '2026-12',
  unconfirmed: ['which of its surfaces also read CLAUDE.md or GEMINI.md', 'the form of the skill listing'],
  signs: ['.github/copilot-instructions.md', '.github/instructions', '.github/skills'],
  skillFolders: ['.agents/skills', '.github/skills', '.claude/skills'],
  load(place) {
    const {snapshot, folder} = place
    return distinct([
      ...inHome(place, ['.copilot/copilot-instructions.md']),
      ...personal(place, (it) => rulesIn(it.snapshot, join(it.home, '.copilot/instructions'), appliesToAll)),
      ...sourcesAt(snapshot, alongChain(folder, ['.github/copilot-instructions.md', 'AGENTS.md'])),
      ...alongChain(folder, ['.github/instructions']).flatMap((rules) => rulesIn(snapshot, rules, appliesToAll))
    ])
  },
  skills: (place) =>
    skillsAt(place, alongChain(place.folder, copilot.skillFolders), ['.copilot/skills', '.agents/skills']),
  entry: taggedEntry
}
