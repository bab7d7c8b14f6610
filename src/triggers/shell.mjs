const wrappers =
  /^(?:sudo|env|command|exec|time|nohup|nice|xargs|timeout|npx|bunx|if|then|else|elif|while|until|do|!|\{)$/
const valueOptions = /^(?:-C|--(?:git-dir|work-tree|filter|prefix|cwd|dir|workspace|message|file|grep|title|body))$/
const showsFiles = /^(?:cat|sed|head|tail|nl|less|bat|grep|rg|Get-Content)$/
const shellToken =
  /[ \t]+|\\\n|#.*|<<-?[ \t]*(?:'(\w+)'|"(\w+)"|\\?(\w+))|\d*(?:&?>>?&?|<<<|<)|[\n;&|()`]|(?:\\[^\n]|'[^']*'|"(?:\\[^]|\$\(cat <<-? ?'?(\w+)'?\n[^]*?\n\s*\4\s*\)|[^"\\])*"|[^\s;&|()`<>'"\\])+|[^]/g

/** Splits a line into its simple commands, as unquoted words. Comments and here-documents are only text. */
export function splitCommands(line) {
  const commands = [[]]
  const inner = []
  const token = new RegExp(shellToken)
  let endTags = []
  let isRedirected = false
  for (let match; (match = token.exec(line));) {
    const [text] = match
    if (/^<<(?!<)/.test(text)) endTags.push(match[1] ?? match[2] ?? match[3])
    else if (/^\d*&?[<>]/.test(text)) isRedirected = true
    else if (/^[\n;&|()`]$/.test(text)) commands.push([])
    else if (!/^(?:\s|\\\n|#)/.test(text)) {
      if (!isRedirected) commands.at(-1).push(unquote(text))
      isRedirected = false
      const expanded = text.includes('<<')
        ? ''
        : text.replace(/\\.|("(?:\\.|[^"\\])*")|'[^']*'/g, '$1').replace(/\\./g, '')
      for (const [, parenthesised, ticked] of expanded.matchAll(/\$\(([^()]*)\)|`([^`]*)`/g)) {
        inner.push(...splitCommands(parenthesised ?? ticked))
      }
    }
    if (text !== '\n') continue
    for (const tag of endTags) {
      const end = new RegExp(`^\\t*${tag}$`, 'gm')
      end.lastIndex = token.lastIndex
      token.lastIndex = end.test(line) ? end.lastIndex : line.length
    }
    endTags = []
  }
  return [...commands.flatMap(unwrap), ...inner]
}

/** Lists the arguments of each command in a line that shows files, such as `cat`. */
export function listShownFiles(line) {
  return splitCommands(line).flatMap(([program, ...args]) => (showsFiles.test(program) ? args : []))
}

function unquote(word) {
  return word.replace(/\\(.)|'([^']*)'|"((?:\\[^]|[^"\\])*)"/g, (_, escaped, single, double) => {
    return escaped ?? single ?? double.replace(/\\(["\\$`])/g, '$1')
  })
}

/** Gives a command, and whatever it is asked to run: `CI=1 sudo npm test` is both sudo and npm. */
function unwrap(words) {
  const start = words.findIndex((word) => !/^\w+=/.test(word))
  if (start < 0) return []
  const [program, ...args] = [words[start].split('/').at(-1), ...words.slice(start + 1)]
  const script = /^(?:ba|z|da)?sh$/.test(program)
    ? args[args.findIndex((arg) => /^-\w*c$/.test(arg)) + 1 || -1]
    : undefined
  const isWrapper = wrappers.test(program) && !(program === 'command' && /^-v$/i.test(args[0]))
  const next = isWrapper ? args.findIndex((arg, at) => !/^[-\d]/.test(arg) && args[at - 1] !== '-u') : -1
  return [[program, ...args], ...(script ? splitCommands(script) : []), ...(next < 0 ? [] : unwrap(args.slice(next)))]
}

function parseCommand([program, ...args]) {
  const options = []
  const operands = []
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]
    if (!arg.startsWith('-') || options.includes('--')) operands.push(arg)
    else options.push(...(/^-[a-z]{2,3}$/i.test(arg) ? [...arg.slice(1)].map((letter) => `-${letter}`) : [arg]))
    const isGitValue = program === 'git' && (operands.length === 0 ? arg === '-c' : /^-[a-z]*m$/.test(arg))
    if (isGitValue || valueOptions.test(arg)) at++
  }
  if (/^(?:npm|pnpm|yarn|bun)$/.test(program) && operands[0] === 'run' && operands[1]) operands.shift()
  return {program, options, operands}
}

/** `HEAD:main` and `+main` push to main; only the second is what `+main` asks about. */
function pushesTo(refspec, want) {
  const branch = refspec
    .replace(/^\+|^[^:]*:/, '')
    .replace(/^[^:]*:/, '')
    .replace(/^refs\/heads\//, '')
  return want === branch || (refspec.startsWith('+') && want === `+${branch}`)
}

/** Whether a command has a pattern's program and subcommand, and its other words anywhere. */
export function runs(command, pattern) {
  const [given, wanted] = [parseCommand(command), parseCommand(pattern.split(' '))]
  const fits = (word, want) =>
    word === want || (want === '+*' && word.startsWith('+')) || (given.operands[0] === 'push' && pushesTo(word, want))
  const next = given.operands[wanted.operands.length] ?? ''
  const onlyReads =
    given.options.some((word) => /^--(?:help|version|dry-run|list)$/.test(word)) ||
    (wanted.operands.length > 0 && wanted.options.length === 0 && /^(?:list|ls|show|status|help)$/.test(next))
  return (
    !onlyReads &&
    given.program === wanted.program &&
    (wanted.operands.length === 0 || given.operands[0] === wanted.operands[0]) &&
    wanted.operands.every((want) => given.operands.some((word) => fits(word, want))) &&
    wanted.options.every((want) => given.options.some((word) => word === want || word.startsWith(`${want}=`)))
  )
}
