import type {RootContent} from 'mdast'
import {unique} from '../collections.js'
import {walk} from '../document/markdown.js'
import {stemWords} from './fires.mjs'
import {splitCommands} from './shell.mjs'
import type {Tree} from './tree.js'

/** Programs whose next word says what is done. Outside a shell's fence, only these start a command. */
const taskRunner =
  /^(?:npm|pnpm|yarn|bun|deno|make|just|task|cargo|go|git|gh|docker|docker-compose|kubectl|helm|terraform|dotnet|mvnw?|gradlew?|rake|rails|mix|composer|uv|poetry|pip)$/
/** Programs that only start another. */
const launcher = /^(?:npx|bunx|uvx|sudo|env|time|node|tsx|python3?|bash|sh|ruby|php)$/
const shellBasics =
  /^(?:cd|ls|cat|echo|export|source|cp|mv|rm|mkdir|touch|chmod|grep|rg|find|sed|awk|head|tail|curl|wget|jq|open|sleep|sort|wc|xargs|tee|set|if|then|else|fi|for|do|done|while|test|which|ps|kill|diff|pwd|ss|lsof|ping)$/
/** Any task may run these, so a text that names one in passing is not about it. */
const everyday =
  /^git |\b(?:install|i|ci|add|sync|run|exec|test|pytest|vitest|jest|lint|eslint|ruff|format|fmt|prettier|check|typecheck|tsc|build|dev|start|commit)\b/

/** Finds the commands that a text gives, each as its program and subcommand. `topic` has the stems of its title. */
export function findNamedCommands(children: RootContent[], topic: readonly string[], tree: Tree): string[] {
  const commands: string[][] = []
  walk({type: 'root', children}, (node) => {
    if (node.type !== 'code' && node.type !== 'inlineCode') return
    const isShell = node.type === 'code' && /^(?:(?:ba|z)?sh|shell)$/i.test(node.lang ?? '')
    if (node.type === 'code' && node.lang && !isShell && node.lang !== 'console') return
    const given = splitCommands(node.value.replace(/^\s*\$ /gm, ''))
    commands.push(...given.filter(([program = '']) => isShell || taskRunner.test(program)))
  })
  return unique(commands.flatMap((command) => shortenCommand(command, tree))).filter(
    (command) => !everyday.test(command) || stemWords(command).some((word) => topic.includes(word))
  )
}

function shortenCommand([program = '', ...args]: string[], tree: Tree): string[] {
  if (!/^[a-z][\w.-]+$/.test(program) || shellBasics.test(program)) return []
  const end = args.findIndex((arg) => !/^[a-z][\w:./-]*$/.test(arg))
  const operands = args.slice(0, end < 0 ? undefined : end)
  const [first = '', second] = operands
  if (launcher.test(program)) return tree.paths.has(first) ? [[program, first].join(' ')] : []
  // These hand over to a script or a group of commands, which the next word names.
  const isGroup = /^(?:run|exec|compose)$/.test(first) || program === 'gh'
  if (isGroup) return second ? [[program, first, second].join(' ')] : []
  if (taskRunner.test(program)) return first ? [[program, first].join(' ')] : []
  return [/^[a-z-]+$/.test(first) ? [program, first].join(' ') : program]
}
