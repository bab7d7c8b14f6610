// The Agent Skills specification: https://github.com/agentskills/agentskills
import {readFrontMatter} from '../document/front-matter.js'

export const longestName = 64
export const longestDescription = 1024
/** A SKILL.md stays below all three. After compaction Claude Code brings back only the first 20,000 characters. */
export const skillLimits = {lines: 500, tokens: 5000, characters: 20_000}
/** claude.ai and the Claude API reject a name that has one of these. */
export const reservedWord = /claude|anthropic/
export const namePattern = /^[a-z0-9]+(?:-[a-z0-9]+)*$/

/** Claude Code's own commands and bundled skills, which a project skill of the same name would replace. */
export const builtInCommands = new Set(
  `add-dir agents autofix-pr background batch branch btw bug cd checkpoint chrome claude-api clear code-review color
   compact config context continue copy cost debug desktop diff doctor effort exit export fast feedback focus fork goal
   help hooks ide import init insights keybindings login logout loop mcp memory mobile model new passes permissions plan
   plugin plugins pr-comments quit recap release-notes remote-control rename reset resume review rewind run sandbox
   schedule security-review settings simplify skills stats status statusline stop synced tasks teleport terminal-setup
   theme todos undo update-config upgrade usage verify vim voice workflows auto-mode-setup autocompact dataviz deep-research
   fewer-permission-prompts heapdump list-agents output-style plugin-authoring reload-plugins reload-skills
   run-skill-generator team-onboarding workflow-authoring`.split(/\s+/)
)

export function findNameProblem(name: string): string | undefined {
  if (!namePattern.test(name)) return 'a name has only lower-case letters, digits and single hyphens between them'
  return name.length > longestName ? `a name has at most ${longestName} characters` : undefined
}

export function findDescriptionProblem(description: string): string | undefined {
  if (!description.trim()) return 'the description is missing'
  return description.length > longestDescription
    ? `a description has at most ${longestDescription} characters`
    : undefined
}

/** Lists what keeps a SKILL.md in a folder of this name from being a valid skill. */
export function findSkillProblems(folderName: string, text: string): string[] {
  const {data, error} = readFrontMatter(text)
  const [name, description] = [data.name, data.description].map((value) =>
    typeof value === 'string' ? value : ''
  ) as [string, string]
  return [
    error && `its front matter is not valid YAML (${error})`,
    name ? findNameProblem(name) : 'the name is missing',
    name && name !== folderName && `its name, ${name}, is not that of its folder`,
    findDescriptionProblem(description)
  ].filter((problem): problem is string => Boolean(problem))
}
