import {runProgram} from './program.js'

export interface HookRun {
  command: string
  /** Absolute paths. */
  folder: string
  pluginRoot?: string
  seconds: number
}

export type HookResult = {output: string} | {failure: string}

/** Runs a SessionStart hook as Claude Code would. This is the only place where skillshift runs what it has read. */
export async function runHook({command, folder, pluginRoot, seconds}: HookRun): Promise<HookResult> {
  const env = {CLAUDE_PROJECT_DIR: folder, CLAUDE_PLUGIN_ROOT: pluginRoot}
  const input = JSON.stringify({hook_event_name: 'SessionStart', source: 'startup', cwd: folder})
  const {output, failure} = await runProgram({command, env, input, seconds}, folder)
  return failure ? {failure} : {output}
}
