import {idleCommands, sessionCommands, shellVariables} from './words.js'

const closers = new Map(Object.entries({if: 'fi', for: 'done', while: 'done', until: 'done', case: 'esac', '{': '}'}))
const connectives = new Set(['then', 'do', 'else', 'elif', '!'])
const quoted =
  /\\[^]|(?<=^|[\s;])#.*|<<-? *(['"]?)(\w+)\1(.*)\n(?:[^]*?\n)??\t*\2$|'[^']*'|"(?:\\[^]|\$\((?:[^()]|\([^()]*\))*\)|\$(?!\()|[^"\\$])*"|`[^`]*`/gm

/** A shebang vouches for intent, so it excuses a program from having control flow and from setting its variables. */
export function isCompleteShell(source: string, hasShebang: boolean): boolean {
  const bare = source.replace(quoted, (text, _quote, _tag, rest: string | undefined) =>
    text.startsWith('#') ? '' : text === '\\\n' ? ' ' : `_${rest?.replace(quoted, '_') ?? ''}`
  )
  const outline = /['"`]|(?<!<)<<(?!<)|(?:\||&&)\s*$/.test(bare) ? undefined : outlineOf(bare)
  if (!outline || outline.commands.length === 0) return false
  if (hasShebang) return true
  return (
    outline.hasControlFlow &&
    bare.split('\n').filter((line) => line.trim()).length >= 3 &&
    outline.commands.some((command) => !idleCommands.has(command) && !sessionCommands.has(command)) &&
    !sessionCommands.has(outline.commands.findLast((command) => !idleCommands.has(command)) ?? '') &&
    setsItsVariables(source) &&
    readsItsVariables(source) &&
    !isMenu(source)
  )
}

/** The commands outside functions; nothing if the blocks do not nest or one is empty. */
function outlineOf(bare: string): {commands: string[]; hasControlFlow: boolean} | undefined {
  const open: string[] = []
  const commands: string[] = []
  let hasControlFlow = false
  let previous = ''
  const statements = bare
    .replace(/\$\{[^{}]*\}|\d?>&[\d-]|&>/g, '_')
    .replace(/^[ \t]*(?:function +[\w-]+(?: *\(\))?|[\w-]+ *\(\))/gm, '')
  if (statements.split('(').length > statements.split(')').length) return undefined
  if (!/\bcase\b/.test(statements) && statements.split('(').length !== statements.split(')').length) return undefined
  for (const statement of statements.split(/[\n;&|()]/)) {
    for (const word of statement.split(/\s+/).filter(Boolean)) {
      const closer = closers.get(word)
      const ends = ['fi', 'done', 'esac', '}'].includes(word)
      if ((ends || word === 'else') && ['then', 'do', 'else', '{'].includes(previous)) return undefined
      previous = word
      if (closer) {
        hasControlFlow ||= word !== '{' && !open.includes('}')
        open.push(closer)
        if (closer === 'fi' || closer === 'done') open.push(closer === 'fi' ? 'then' : 'do')
        if (word === 'for' || word === 'case') break
      } else if (ends || word === 'then' || word === 'do') {
        if (open.pop() !== word) return undefined
        if (ends) break
      } else if (word === 'elif') open.push('then')
      else if (!connectives.has(word) && !/^\w+\+?=/.test(word)) {
        if (!open.includes('}')) commands.push(word)
        break
      }
    }
  }
  return open.length === 0 ? {commands, hasControlFlow} : undefined
}

/** A variable that is read and never set is a placeholder, or comes from an earlier fence. */
function setsItsVariables(source: string): boolean {
  const code = source.replace(/^[ \t]*#.*/gm, '')
  const set = new Set(
    [...code.matchAll(/\b(\w+)\+?=|\bfor +(\w+)|\b(?:read|local|getopts) ([^;<\n]*)|\$\{(\w+):?[-=?]/g)].flatMap(
      (match) => match.slice(1).join(' ').split(/\s+/)
    )
  )
  return [...code.matchAll(/\$\{?([A-Za-z_]\w*)/g)].every(([, name = '']) => set.has(name) || shellVariables.has(name))
}

/** A variable that is set and never read is for the script that the fence is to be copied into. */
function readsItsVariables(source: string): boolean {
  const set = [...source.matchAll(/(?:^|[;)]|\b(?:then|else|do) )\s*(\w+)=(?:"[^"]*"|\S*?)\s*(?:;|$)/gm)]
  return set.every(
    ([, name = '']) => shellVariables.has(name) || source.split(new RegExp(`\\b${name}\\b(?!=)`)).length > 1
  )
}

/** A menu has captioned entries that share nothing with the rest: one loop among them does not make it a program. */
function isMenu(source: string): boolean {
  const entries = source.split(/\n\s*\n|\n(?=#)/).filter((entry) => /^[^#\s]/m.test(entry))
  const alone = entries.filter((entry) => {
    if (!/(?:^|\s)# /.test(entry) || /\bexit\b|^set -/m.test(entry)) return false
    const others = entries.filter((other) => other !== entry).join('\n')
    const shared = entry.match(/(?<=\$\{?)\w+|\b\w+(?==)|\/[\w./-]{4,}/g) ?? []
    return !shared.some((name) => others.includes(name.startsWith('/') ? name : `${name}=`) || reads(others, name))
  })
  return entries.length > 1 && alone.length > 1
}

function reads(source: string, name: string): boolean {
  return source.includes(`$${name}`) || source.includes(`\${${name}`)
}
