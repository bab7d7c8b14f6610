import {forEachChild, parse, type SyntaxNode} from 'unbash'
import {idleCommands, sessionCommands, shellVariables} from './words.js'

/** A shebang vouches for intent, so it excuses a program from having control flow and from setting its variables. */
export function isCompleteShell(source: string, hasShebang: boolean): boolean {
  const {isSound, commands, hasControlFlow} = outlineOf(source)
  if (!isSound || commands.length === 0) return false
  if (hasShebang) return true
  return (
    hasControlFlow &&
    (source.match(/^[ \t]*[^\s#].*(?<!\\)$/gm) ?? []).length >= 3 &&
    commands.some((command) => !idleCommands.has(command) && !sessionCommands.has(command)) &&
    !sessionCommands.has(commands.findLast((command) => !idleCommands.has(command)) ?? '') &&
    setsItsVariables(source) &&
    readsItsVariables(source) &&
    !isMenu(source)
  )
}

/** What a script does outside its functions. */
function outlineOf(source: string): {isSound: boolean; commands: string[]; hasControlFlow: boolean} {
  const script = parse(source)
  const outline = {isSound: !script.errors?.length, commands: [] as string[], hasControlFlow: false}
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Function') return
    if (node.type === 'Command' && node.name) return void outline.commands.push(node.name.value)
    outline.hasControlFlow ||= ['If', 'For', 'ArithmeticFor', 'While', 'Case'].includes(node.type)
    forEachChild(node, visit)
  }
  visit(script)
  return outline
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
