import {unique, uniqueBy} from '../collections.js'
import {readFrontMatter} from '../document/front-matter.js'
import {join} from '../workspace/paths.js'
import {readClaudeRules} from './claude.js'
import {
  addImports,
  collectSkills,
  joinAlongChain,
  readAlongChain,
  readFromMachine,
  readHomeFiles,
  readRuleFiles,
  writeTaggedEntry
} from './files.js'
import type {ContextFile, Place, Runtime} from './runtime.js'
import {toStrings} from './settings.js'

/** Lists the globs that an instructions file or a rule of Claude Code waits for. Without any it is always-on. */
function listGlobs({path, text}: ContextFile): string[] {
  const {applyTo, paths} = readFrontMatter(text).data
  const globs = toStrings(path.endsWith('.instructions.md') ? applyTo : paths).flatMap((list) => list.split(','))
  return globs.some((glob) => /^\*\*(?:\/\*)?$/.test(glob.trim())) ? [] : globs
}

const homeSkillFolders = ['.copilot/skills', '.agents/skills', '.claude/skills']

const isInstructions = ({path}: ContextFile): boolean => path.endsWith('.instructions.md')
const isAlwaysOn = (rule: ContextFile): boolean => listGlobs(rule).length === 0

function listRules({snapshot, folder}: Place): ContextFile[] {
  return unique(['', folder]).flatMap((parent) => [
    ...readRuleFiles(snapshot, join(parent, '.github/instructions'), isInstructions),
    ...readClaudeRules(snapshot, parent)
  ])
}

export const copilot: Runtime = {
  id: 'copilot',
  name: 'Copilot',
  source: "GitHub's pages on custom instructions and agent skills, and the requests of its CLI 1.0.102",
  checked: '2026-12',
  unconfirmed: ['what VS Code loads beyond what the CLI does', 'the form of the skill listing'],
  signs: ['.github/copilot-instructions.md', '.github/instructions', '.github/skills'],
  skillFolders: ['.agents/skills', '.github/skills', '.claude/skills'],
  load(place) {
    const importing = ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']
    const files = [
      ...readHomeFiles(place, ['.copilot/copilot-instructions.md']),
      ...readFromMachine(place, (it) =>
        readRuleFiles(it.snapshot, join(it.home, '.copilot/instructions'), isInstructions).filter(isAlwaysOn)
      ),
      ...addImports(place.snapshot, readAlongChain(place, importing)),
      ...readAlongChain(place, ['GEMINI.md']),
      ...listRules(place).filter(isAlwaysOn)
    ]
    return uniqueBy(files, ({text}) => text)
  },
  listSkills: (place) => collectSkills(place, joinAlongChain(place.folder, copilot.skillFolders), homeSkillFolders),
  writeEntry: writeTaggedEntry,
  // Each scoped rule is a row of a table, below an introduction.
  listOffers: (place) =>
    listRules(place)
      .filter((rule) => !isAlwaysOn(rule))
      .map((rule, at) => {
        const [description = ''] = toStrings(readFrontMatter(rule.text).data.description)
        const text = `| ${listGlobs(rule).join(', ')} | '${rule.path}' | ${description} |\n`
        return {path: rule.path, category: 'rule', text, ownTokens: at === 0 ? 95 : 0}
      })
}
