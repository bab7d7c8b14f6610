/* global commandsOf, covers, existsSync, fileURLToPath, path, readFileSync, rules, runs, spawnSync */
// Other clients run this too, under their own names for events and tools. Some send a BOM.
const event = JSON.parse(readFileSync(0, 'utf8').trim() || '{}')
const input = event.tool_input ?? {}
const project = fileURLToPath(new URL('../..', import.meta.url))
const isShell = /^(?:Bash|PowerShell|Shell|run_in_terminal|run_shell_command)$/i.test(event.tool_name)
const isEdit = /^(?:Edit|MultiEdit|Write|NotebookEdit|write_file|replace)$/.test(event.tool_name)
const patch = event.tool_name === 'apply_patch' ? String(input.command) : ''
const patched = [...patch.matchAll(/^\*\*\* (?:\w+ File|Move to): (.+)/gm)].map(([, name]) => name)
const edited = isEdit ? [input.file_path ?? input.notebook_path ?? []].flat() : patched

// The client may know the project by a path through a link, which Node has resolved for this script.
const files = edited.flatMap((name) => {
  const absolute = path.resolve(event.cwd || project, name)
  const file = [project, process.env.CLAUDE_PROJECT_DIR ?? project]
    .map((root) => path.relative(root, absolute).replaceAll(path.sep, '/'))
    .find((relative) => !relative.startsWith('../') && !path.isAbsolute(relative))
  return file ? [{absolute, file}] : []
})

function guard() {
  const commands = isShell ? commandsOf(String(input.command ?? '')) : []
  const broken = rules.filter((rule) => {
    if (rule.commands) return rule.commands.some((pattern) => commands.some((command) => runs(command, pattern)))
    return (
      rule.path &&
      files.some(({absolute, file}) => covers(rule.path, file) && (!rule.existingOnly || existsSync(absolute)))
    )
  })
  const blocking = broken.find(({action}) => action === 'block')
  if (blocking) {
    console.error(`Blocked by a rule of this project: ${blocking.rule}`)
    process.exitCode = 2
  } else if (broken.length > 0) {
    const decision = {hookEventName: 'PreToolUse', permissionDecision: 'ask', permissionDecisionReason: broken[0].rule}
    console.log(JSON.stringify({hookSpecificOutput: decision}))
  }
}

function format({absolute, file}) {
  const PATH = [path.join(project, 'node_modules', '.bin'), process.env.PATH].join(path.delimiter)
  for (const {run, passFile, extensions} of rules.filter(({action}) => action === 'format')) {
    if (extensions && !extensions.includes(path.extname(file).slice(1))) continue
    const args = [...run.slice(1), ...(passFile ? [absolute] : [])]
    const result = spawnSync(run[0], args, {cwd: project, env: {...process.env, PATH}, encoding: 'utf8'})
    if (result.status === 0) continue
    console.error(`${run.join(' ')} failed: ${result.error?.message ?? (result.stderr || result.stdout)}`)
    // Status 2 tells the model, which can mend its edit. A formatter that is not installed is for the user to see.
    process.exitCode = result.error ? 1 : 2
  }
}

if (/^(?:PostToolUse|AfterTool)$/i.test(event.hook_event_name)) files.forEach(format)
else guard()
