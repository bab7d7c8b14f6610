import {hookScriptPath} from './script.js'

/** Events, each with the tools that the script must see. An event that is about no tool has none. */
export type HookEvents = Record<string, string[]>

/** Where a client's hooks are registered, and what each job of the script needs. */
export interface HookSettings {
  path: string
  guard: HookEvents
  format: HookEvents
  deliver: HookEvents
}

const claudeActions = ['Bash', 'PowerShell', 'Edit', 'MultiEdit', 'Write', 'NotebookEdit']
const geminiActions = ['run_shell_command', 'write_file', 'replace']

export const hookSettings = {
  // Copilot CLI reads these too, and calls one tool `skill`.
  claude: {
    path: '.claude/settings.json',
    guard: {PreToolUse: claudeActions},
    format: {PostToolUse: ['Edit', 'MultiEdit', 'Write']},
    deliver: {UserPromptSubmit: [], PreToolUse: [...claudeActions, 'Read', 'Skill', 'skill'], PreCompact: []}
  },
  codex: {
    path: '.codex/hooks.json',
    guard: {PreToolUse: ['Bash', 'apply_patch']},
    format: {PostToolUse: ['apply_patch']},
    deliver: {UserPromptSubmit: [], PreToolUse: ['Bash', 'apply_patch'], PreCompact: []}
  },
  gemini: {
    path: '.gemini/settings.json',
    guard: {BeforeTool: geminiActions},
    format: {AfterTool: ['write_file', 'replace']},
    deliver: {
      BeforeAgent: [],
      BeforeTool: [...geminiActions, 'read_file', 'activate_skill', 'invoke_agent'],
      AfterTool: ['read_file', 'run_shell_command', 'invoke_agent']
    }
  }
} satisfies Record<string, HookSettings>

/**
 * Node finds the script itself, from the project's folder upwards. Shells differ on variables, not every client that
 * reads these settings sets one, and some refuse every call once a hook fails.
 */
export const hookCommand =
  `node -e "let d=process.env.CLAUDE_PROJECT_DIR||process.cwd(),f;` +
  `while(!fs.existsSync(f=path.join(d,'${hookScriptPath}'))&&d!=(d=path.dirname(d)));` +
  `fs.existsSync(f)&&import(url.pathToFileURL(f))"`
