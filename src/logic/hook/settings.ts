import {hookScriptPath} from './script.js'

export interface HookSettings {
  path: string
  /** The event and the tools that come before a call, and after an edit. They do not depend on the rules. */
  guard: [event: string, matcher: string]
  format: [event: string, matcher: string]
}

export const hookSettings = {
  claude: {
    path: '.claude/settings.json',
    guard: ['PreToolUse', 'Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit'],
    format: ['PostToolUse', 'Edit|MultiEdit|Write']
  },
  codex: {path: '.codex/hooks.json', guard: ['PreToolUse', 'Bash|apply_patch'], format: ['PostToolUse', 'apply_patch']},
  gemini: {
    path: '.gemini/settings.json',
    guard: ['BeforeTool', 'run_shell_command|write_file|replace'],
    format: ['AfterTool', 'write_file|replace']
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
