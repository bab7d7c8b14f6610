/* global commandsOf, covers, existsSync, fileURLToPath, path, readFileSync, rules, runs, spawnSync */
const event = JSON.parse(readFileSync(0, 'utf8'))
const input = event.tool_input ?? {}
const project = fileURLToPath(new URL('../..', import.meta.url))
const isEdit = /^(?:Edit|MultiEdit|Write|NotebookEdit)$/.test(event.tool_name)
const edited = isEdit ? (input.file_path ?? input.notebook_path) : undefined
const absolute = edited && path.resolve(event.cwd ?? project, edited)

// The client may know the project by a path through a link, which Node has resolved for this script.
const file = (absolute ? [project, process.env.CLAUDE_PROJECT_DIR ?? project] : [])
  .map((root) => path.relative(root, absolute).replaceAll(path.sep, '/'))
  .find((relative) => !relative.startsWith('../') && !path.isAbsolute(relative))

function guard() {
  const commands = event.tool_name === 'Bash' ? commandsOf(input.command ?? '') : []
  const broken = rules.filter((rule) => {
    if (rule.commands) return rule.commands.some((pattern) => commands.some((command) => runs(command, pattern)))
    return rule.path && file && covers(rule.path, file) && (!rule.existingOnly || existsSync(absolute))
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

function format() {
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

if (event.hook_event_name !== 'PostToolUse') guard()
else if (file) format()
