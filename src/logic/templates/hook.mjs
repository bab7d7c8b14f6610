/* global covers, fires, fs, listShownFiles, os, path, readSkillWhen, rules, runs, skillsDir, splitCommands, url */
const project = url.fileURLToPath(new URL('../..', import.meta.url))

/** Reads what a client says is happening, in one form whichever client it is. */
function readEvent() {
  // Some clients send a BOM, which `trim` removes.
  const sent = JSON.parse(fs.readFileSync(0, 'utf8').trim())
  const [tool, input] = [sent.tool_name ?? '', sent.tool_input ?? {}]
  const isShell = /^(?:Bash|PowerShell|Shell|run_in_terminal|run_shell_command)$/i.test(tool)
  const isEdit =
    /^(?:(?:Multi|Notebook)?Edit|Write|apply_patch|(?:write|create)_file|replace(?:_string_in_file)?)$/.test(tool)
  const isRead = /^(?:Read|read_file)$/.test(tool)
  const command = isShell ? String(input.command ?? '') : ''
  const named = [input.file_path ?? input.notebook_path ?? input.path ?? input.filePath ?? []].flat()
  const patch = String(input.command ?? input.input ?? input)
  const patched = [...patch.matchAll(/^\*\*\* (?:\w+ File|Move to): (.+)/gm)].map(([, name]) => name)
  const cwd = sent.cwd || project
  const locate = (names) => names.flatMap((name) => locateInProject(path.resolve(cwd, input.dir_path ?? '', name)))
  return {
    name: sent.hook_event_name,
    client: identifyClient(sent),
    sent,
    tool,
    command,
    folder: locate(['.'])[0] ?? '',
    edited: locate(isEdit ? [...named, ...patched] : []),
    read: locate(isRead ? named : listShownFiles(command)).filter(
      (file) => isRead || fs.existsSync(path.join(project, file))
    )
  }
}

function identifyClient(sent) {
  if (/^(?:Before|After|PreCompress)/.test(sent.hook_event_name)) return 'gemini'
  if (sent.turn_id) return 'codex'
  if (sent.cursor_version) return 'cursor'
  return process.env.COPILOT_CLI ? 'copilot' : 'claude'
}

/** The client may know the project by a path through a link, which Node has resolved for this script. */
function locateInProject(absolute) {
  return [project, process.env.CLAUDE_PROJECT_DIR ?? project]
    .map((root) => path.relative(root, absolute).replaceAll(path.sep, '/'))
    .filter((relative) => !/^\.\.(?:\/|$)/.test(relative) && !path.isAbsolute(relative))
    .slice(0, 1)
}

/** The hook remembers each session or subagent in small files in the temporary folder. */
function openMemory({sent, client}) {
  const toName = (text) => text.replace(/[^\w.-]/g, (mark) => `+${mark.charCodeAt(0).toString(36)}`).slice(-200)
  // Gemini CLI tells no hook when it has compacted by itself, but its transcript gains a summary.
  const transcript = client === 'gemini' && fs.existsSync(sent.transcript_path ?? '') && sent.transcript_path
  const summaries = transcript ? fs.readFileSync(transcript, 'utf8').split('<state_snapshot>').length : 0
  const session = toName(`${sent.session_id ?? sent.conversation_id}-${sent.agent_id ?? 'main'}-${summaries}`)
  const folder = path.join(os.tmpdir(), `skillshift-hook-${session}`)
  const at = (key) => path.join(folder, toName(key))
  const write = (key, text, flag) => {
    fs.mkdirSync(folder, {recursive: true, mode: 0o700})
    fs.writeFileSync(at(key), text, {flag})
  }
  return {
    has: (key) => fs.existsSync(at(key)),
    secondsSince: (key) => (Date.now() - fs.statSync(at(key)).mtimeMs) / 1000,
    add: (key, line = '') => write(key, `${JSON.stringify(line)}\n`, 'a'),
    holds: (key, line) => fs.existsSync(at(key)) && fs.readFileSync(at(key), 'utf8').includes(JSON.stringify(line)),
    forget: (key) => fs.rmSync(key ? at(key) : folder, {recursive: true, force: true}),
    /** It returns true for only one of several hooks that run at once. */
    claim(key) {
      try {
        write(key, '', 'wx')
        return true
      } catch (error) {
        if (error.code === 'EEXIST') return false
        throw error
      }
    }
  }
}

/** Two calls with the same description count as a repeat. */
function describeCall({command, edited, read, tool}) {
  return command || [...edited, ...read].join(' ') || tool
}

// Delivery: a skill's text goes to the model when one of its triggers fires.

/** Clients cut added context at 10,000 characters. A denial's reason may be longer. */
const [longestContext, longestReason] = [9000, 38_000]
/** For this long after a denial, another call may be from the same reply, and made without the text. */
const replySeconds = 60

/** Finds the project's skills, and those of the packages that the call is in. */
function findSkills({folder, edited, read}) {
  const listParents = (file) => file.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'))
  return [...new Set([`${folder}/`, ...edited, ...read].flatMap(listParents))].flatMap((base) => {
    const store = path.posix.join(base, skillsDir)
    if (!fs.existsSync(path.join(project, store))) return []
    return fs.readdirSync(path.join(project, store)).flatMap((name) => {
      const [file, key] = [`${store}/${name}/SKILL.md`, path.join(project, store, name)]
      const text = attempt(() => fs.readFileSync(path.join(project, file), 'utf8'))
      return text ? {name, base, file, key, text, when: readSkillWhen(text)} : []
    })
  })
}

/** Whether the model or the user is opening the skill in the usual way. */
function isBeingOpened({name}, {sent, tool, read}) {
  const called = /^(?:activate_)?skill$/i.test(tool) && (sent.tool_input.skill ?? sent.tool_input.name)
  const typed = (sent.prompt ?? '').match(/^\/[\w-]+|(?<!\S)\$[\w-]+/g) ?? []
  return (
    called === name ||
    typed.some((word) => word.slice(1) === name) ||
    read.some((file) => file.endsWith(`/${name}/SKILL.md`))
  )
}

function isCalledFor({base, when}, {sent, command, edited, read}) {
  const files = [...edited, ...read].map((file) => path.posix.relative(base || '.', file))
  return fires(when, {request: sent.prompt, command, files: files.filter((file) => !file.startsWith('../'))})
}

function quoteSkill({file, text}) {
  // Only Claude Code's own loading needs the backslash in `\$5`.
  const body = text.replace(/^\uFEFF?---[^]*?\n---.*\s*/, '').replace(/\\(?=\$\d)/g, '')
  // A passage that Claude Code would alter, such as code with `$1`, stands in a page of its own, and is part of the text.
  const whole = body.replace(/^.*\[(references\/[\w-]+\.md)\]\(\1\).*$/gm, (line, page) => {
    const text = attempt(() => fs.readFileSync(path.join(project, file, '..', page), 'utf8'))
    return text?.length < longestContext ? `${line}\n\n${text.trim()}` : line
  })
  return `This project's instructions in ${file} apply here. You need not open that file.\n\n${whole.trim()}`
}

/** Takes as many of the skills as fit into one message. */
function takeFitting(skills, room) {
  return skills.filter((skill) => {
    const {length} = quoteSkill(skill)
    if (length > room) return false
    room -= length
    return true
  })
}

/** Answers the client, and returns true, if the event calls for a skill that the model lacks. */
function deliver(event, isGuarded) {
  const skills = findSkills(event)
  const opened = skills.filter((skill) => isBeingOpened(skill, event))
  const fired = skills.filter((skill) => !opened.includes(skill) && isCalledFor(skill, event))
  const isBeforeCall = /PreToolUse|BeforeTool/.test(event.name)
  const memory = openMemory(event)
  for (const {key} of opened) memory.claim(key)
  const due = isBeforeCall ? skills.filter(({key}) => memory.has(`${key}.due`) && !memory.has(key)) : []
  const lacking = [...new Set([...fired, ...due])].filter(({key}) => !memory.has(key))
  const fitting = takeFitting(lacking, longestContext)
  const acts = event.edited.length > 0 || fired.some(({when}) => fires(when, {command: event.command}))
  if (isBeforeCall && (acts || isGuarded || due.length > 0 || fitting.length < lacking.length))
    return holdCall(event, memory, lacking, fired)
  // Gemini CLI takes context only after a call.
  if (event.name === 'BeforeTool' || lacking.length === 0) return false

  // What does not fit comes with the next call, unless the model opens it first.
  const left = lacking.filter((skill) => !fitting.includes(skill))
  for (const {key} of left) memory.add(`${key}.due`)
  const texts = [...fitting.filter(({key}) => memory.claim(key)).map(quoteSkill), ...left.map(pointToSkill)]
  if (texts.length > 0) addContext(event, texts.join('\n\n'))
  return true
}

function pointToSkill({file}) {
  return `Read ${file} before you go on.`
}

/** Denies a call once, with the skills' text as the reason. */
function holdCall(event, memory, lacking, fired) {
  const call = describeCall(event)
  const isUnread = ({key}) => {
    if (!memory.has(`${key}.held`)) return false
    const isRead = memory.holds(`${key}.held`, call) || memory.secondsSince(key) > replySeconds
    if (isRead) memory.forget(`${key}.held`)
    return !isRead
  }
  const held = [...lacking, ...fired.filter((skill) => !lacking.includes(skill) && isUnread(skill))]
  if (held.length === 0) return false
  for (const {key} of held) memory.add(`${key}.held`, call)
  const claimed = lacking.filter(({key}) => memory.claim(key))
  const fitting = takeFitting(claimed, longestReason)
  const texts = claimed.map((skill) => (fitting.includes(skill) ? quoteSkill(skill) : pointToSkill(skill)))
  const names = held.map(({name}) => name).join(', ')
  const reason = [
    `Not run yet. Check this call against the instructions on ${names}, then repeat it; it will pass.`,
    ...texts
  ]
  if (event.client === 'gemini') answer({decision: 'deny', reason: reason.join('\n\n')})
  else decide('deny', reason.join('\n\n'))
  return true
}

function addContext({name, client}, additionalContext) {
  // Codex drops an answer that has a key too many, and except before a call Copilot CLI reads only the plain one.
  if (client === 'copilot' && name !== 'PreToolUse') answer({additionalContext})
  else answer({hookSpecificOutput: {hookEventName: name, additionalContext}})
}

function decide(permissionDecision, permissionDecisionReason) {
  answer({hookSpecificOutput: {hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason}})
}

function answer(value) {
  fs.writeFileSync(1, `${JSON.stringify(value)}\n`)
}

// Guards: the rules at the top are enforced.

function findBrokenRules({command, edited}) {
  const commands = splitCommands(command)
  return rules.filter((rule) => {
    if (rule.commands) return rule.commands.some((pattern) => commands.some((given) => runs(given, pattern)))
    const isCovered = (file) =>
      covers(rule.path, file) && (!rule.existingOnly || fs.existsSync(path.join(project, file)))
    return rule.path && edited.some(isCovered)
  })
}

function block({client}, reason) {
  console.error(reason)
  // Copilot CLI does not show the model stderr.
  if (client === 'copilot') answer({permissionDecision: 'deny', permissionDecisionReason: reason})
  process.exitCode = 2
}

/** Where the client cannot be relied on to ask the user, the model is stopped once and told to. */
function ask(event, {rule}) {
  if (event.client === 'claude' || event.client === 'copilot') return decide('ask', rule)
  const [memory, call] = [openMemory(event), describeCall(event)]
  if (memory.holds('asked', call)) return memory.forget('asked')
  memory.add('asked', call)
  block(
    event,
    `Stopped by a rule of this project: ${rule}\nIf the user has agreed, repeat the call. If not, ask first.`
  )
}

async function format(event) {
  const {spawnSync} = await import('node:child_process')
  const PATH = [path.join(project, 'node_modules', '.bin'), process.env.PATH].join(path.delimiter)
  const formatters = rules.filter(({action}) => action === 'format')
  const failures = event.edited.flatMap((file) =>
    formatters.flatMap(({run, passFile, extensions}) => {
      if (extensions && !extensions.includes(path.extname(file).slice(1))) return []
      const args = [...run.slice(1), ...(passFile ? [path.join(project, file)] : [])]
      const result = spawnSync(run[0], args, {cwd: project, env: {...process.env, PATH}, encoding: 'utf8'})
      const cause = result.error?.message ?? (result.stderr || result.stdout)
      return result.status === 0 ? [] : {hasRun: !result.error, text: `${run.join(' ')} failed: ${cause}`}
    })
  )
  if (failures.length === 0) return
  // Gemini CLI and Codex show this in place of the edit's own result.
  const message = `The edit was saved, but ${failures.map(({text}) => text).join('\n')}`
  if (event.client === 'copilot') return addContext(event, message)
  console.error(message)
  // Status 2 tells the model, which can mend its edit. A formatter that is not installed is for the user to see.
  process.exitCode = failures.some(({hasRun}) => hasRun) ? 2 : 1
}

/** Runs a step whose failure must not keep the others from running. */
function attempt(step) {
  try {
    return step()
  } catch {
    return undefined
  }
}

async function handle(event) {
  const delivers = skillsDir !== null && event.sent.session_id && event.client !== 'cursor'
  // Gemini CLI does not say which calls are a subagent's, so all is forgotten when one starts and when it ends.
  if (event.name === 'PreCompact' || event.tool === 'invoke_agent') return openMemory(event).forget()
  const isAfterCall = /^(?:PostToolUse|AfterTool)$/i.test(event.name)
  if (isAfterCall && event.edited.length > 0) return format(event)
  const broken = isAfterCall ? [] : findBrokenRules(event)
  const blocking = broken.find(({action}) => action === 'block')
  if (blocking) return block(event, `Blocked by a rule of this project: ${blocking.rule}`)
  const isAnswered = delivers && attempt(() => deliver(event, broken.length > 0))
  if (!isAnswered && broken.length > 0) ask(event, broken[0])
}

try {
  await handle(readEvent())
} catch {
  // A fault in the hook must not stop the agent's work.
}
