import {groupBy, unique} from '../collections.js'
import {readFrontMatter} from '../document/front-matter.js'
import {join} from '../workspace/paths.js'
import type {Runtime, ContextFile} from './runtime.js'
import {stringsOf} from './settings.js'
import {
  alongChain,
  andImports,
  distinct,
  inHome,
  personal,
  rulesIn,
  skillsAt,
  sourcesAt,
  taggedEntry
} from './sources.js'

function appliesToAll({path, text}: ContextFile): boolean {
  const globs = stringsOf(readFrontMatter(text).data.applyTo).flatMap((list) => list.split(','))
  return path.endsWith('.instructions.md') && globs.some((glob) => /^\*\*(?:\/\*)?$/.test(glob.trim()))
}

export const copilot: Runtime = {
  id: 'copilot',
  name: 'Copilot',
  source: "GitHub's pages on custom instructions and agent skills",
  checked: '2026-12',
  unconfirmed: ['what VS Code loads beyond what the CLI does, such as .claude/rules', 'the form of the skill listing'],
  signs: ['.github/copilot-instructions.md', '.github/instructions', '.github/skills'],
  skillFolders: ['.agents/skills', '.github/skills', '.claude/skills'],
  load(place) {
    const {snapshot, folder} = place
    const importing = ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']
    const files = distinct([
      ...inHome(place, ['.copilot/copilot-instructions.md']),
      ...personal(place, (it) => rulesIn(it.snapshot, join(it.home, '.copilot/instructions'), appliesToAll)),
      ...andImports(snapshot, sourcesAt(snapshot, alongChain(folder, importing))),
      ...sourcesAt(snapshot, alongChain(folder, ['GEMINI.md'])),
      ...unique(['', folder]).flatMap((it) => rulesIn(snapshot, join(it, '.github/instructions'), appliesToAll))
    ])
    return [...groupBy(files, ({text}) => text).values()].flatMap((copies) => copies.slice(0, 1))
  },
  skills: (place) =>
    skillsAt(place, alongChain(place.folder, copilot.skillFolders), [
      '.copilot/skills',
      '.agents/skills',
      '.claude/skills'
    ]),
  entry: taggedEntry
}
