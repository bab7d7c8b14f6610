import {runProgram} from './program.js'

export interface HookRun {
  command: string
  args?: string[]
  /** Absolute paths. */
  folder: string
  pluginRoot?: string
  seconds: number
}

export type HookResult = {output: string} | {failure: string}

/** Runs a SessionStart hook as Claude Code would. This is the only place where skillshift runs what it has read. */
export async function runHook({command, args, folder, pluginRoot, seconds}: HookRun): Promise<HookResult> {
  const env = {CLAUDE_PROJECT_DIR: folder, CLAUDE_PLUGIN_ROOT: pluginRoot}
  const input = JSON.stringify({hook_event_name: 'SessionStart', source: 'startup', cwd: folder})
  // No shell fills these in for a program with arguments, so the client does.
  const filled = (text: string): string =>
    text.replace(/\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\}/g, (_, name: keyof typeof env) => env[name] ?? '')
  const program = args ? {command: filled(command), args: args.map(filled)} : {command}
  const {output, failure} = await runProgram({...program, env, input, seconds}, folder)
  return failure ? {failure} : {output}
}
