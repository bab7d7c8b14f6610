// `skillshift/runtime`: serves a prompt that was migrated with `--for api` to a bot. It imports nothing of the codemod.
import {execFile} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {describeTool, readServedText, readToolIndex, type ToolSchema} from './served.js'
import {mentions, readSkillWhen} from './triggers/fires.mjs'

export type {ToolSchema}

export interface ToolResult {
  /** For the model, also where `isError` is true. */
  text: string
  isError: boolean
}

/** A part of the `system` of Anthropic's API. */
export interface SystemBlock {
  type: 'text'
  text: string
  cache_control?: {type: 'ephemeral'}
}

export interface Skills {
  /** The prompt, and below it whatever changes between requests, so that the start stays cached. */
  system(...changing: string[]): string
  /** The same for Anthropic, which caches only up to a block that is marked. */
  systemBlocks(...changing: string[]): SystemBlock[]
  /** The text of the skills whose `when-words` are in any of the user's messages, to pass as a changing part. */
  matching(...messages: string[]): string
  tool: {name: string; description: string; schema: ToolSchema}
  /** Answers one call, given its input as an object or as JSON. It never rejects. */
  handle(input: unknown): Promise<ToolResult>
}

export interface LoadOptions {
  /** Fills in a template. It gets the prompt and each skill's page whenever they are served, and no other text. */
  render?: (template: string) => string
}

type Page = (args: string[]) => ToolResult | Promise<ToolResult>

const scriptSeconds = 10
/** The first comment of a script that applies a skill's rules. No other program is run. */
const decides = /^\/\/ Applies the rules that this skill states\./m

const fail = (text: string): ToolResult => ({text, isError: true})

function listFiles(skill: string, folder: string, extension: string): string[] {
  const entries = fs.existsSync(path.join(skill, folder))
    ? fs.readdirSync(path.join(skill, folder), {withFileTypes: true})
    : []
  return entries
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension))
    .map(({name}) => `${folder}/${name}`)
}

function runScript(file: string, args: string[]): Promise<ToolResult> {
  return new Promise((done) =>
    execFile(
      process.execPath,
      ['--', file, ...args],
      {timeout: scriptSeconds * 1000, env: {}},
      (error, output, errors) =>
        done(error ? fail(errors.trim() || 'The script failed.') : {text: output.trim(), isError: false})
    )
  )
}

/** The words that call for a skill, and all that the model can ask of it. Its words never become a path. */
function readSkill(
  folder: string,
  serve: (saved: string) => string
): {words: string[]; text(): string; pages: Map<string, Page>} {
  const read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8')
  const pages = new Map<string, Page>()
  for (const name of ['SKILL.md', ...listFiles(folder, 'references', '.md')]) {
    const saved = read(name)
    pages.set(name, () => ({text: serve(saved), isError: false}))
  }
  for (const name of listFiles(folder, 'scripts', '.mjs').filter((script) => decides.test(read(script))))
    pages.set(name, (args) => runScript(path.join(folder, name), args))
  const saved = read('SKILL.md')
  return {words: readSkillWhen(saved).words, text: () => serve(saved), pages}
}

function parseCall(input: unknown): Record<string, unknown> | undefined {
  try {
    return {...(typeof input === 'string' ? JSON.parse(input) : input)}
  } catch {
    return undefined
  }
}

/** Reads the prompt at this path and the skills in its index, once. */
export function loadSkills(promptPath: string, {render}: LoadOptions = {}): Skills {
  const saved = fs.readFileSync(promptPath, 'utf8')
  const index = readToolIndex(saved)
  if (!index)
    throw new Error(
      `${promptPath}: it has no index for a tool. Run \`skillshift migrate ${promptPath} --for api\` first.`
    )
  if (index.hasTemplates && !render)
    throw new Error(
      `${promptPath}: its skills hold template variables, which nothing would fill in. Pass your application's render function: loadSkills(path, {render}).`
    )
  const store = path.resolve(promptPath, '..', index.folder)
  if (!fs.existsSync(store))
    throw new Error(`${promptPath}: its skills folder, ${store}, is missing. Deploy that folder with the prompt.`)

  const fill = (text: string): string => {
    const filled: unknown = render ? render(text) : text
    if (typeof filled !== 'string') throw new Error('`render` must return a string, and cannot be asynchronous.')
    return filled
  }
  const serve = (page: string): string => fill(readServedText(page, index.hasEscapes))
  const names = fs
    .readdirSync(store)
    .filter((name) => index.names.includes(name))
    .sort()
  const skills = new Map(names.map((name) => [name, readSkill(path.join(store, name), serve)]))
  const prompt = readServedText(saved)
  const join = (parts: string[]): string => parts.filter((part) => part?.trim() !== '').join('\n\n')
  return {
    system: (...changing) => join([fill(prompt), ...changing]),
    systemBlocks: (...changing) => [
      {type: 'text', text: fill(prompt), cache_control: {type: 'ephemeral'}},
      // The API refuses an empty block.
      ...(join(changing) ? [{type: 'text' as const, text: join(changing)}] : [])
    ],
    matching: (...messages) =>
      join(
        [...skills]
          .filter(([, {words}]) => words.some((phrase) => messages.some((message) => mentions(message, phrase))))
          .map(([name, {text}]) => `<skill name="${name}" read="already">\n${text()}\n</skill>`)
      ),
    tool: describeTool(names),
    async handle(input) {
      const call = parseCall(input)
      if (!call) return fail('The input must be a JSON object with `name`, `file` and `arguments`.')
      const {pages} = skills.get(call.name as string) ?? {}
      if (!pages) return fail(`There is no such skill. The skills are: ${names.join(', ')}.`)
      const page = pages.get((call.file || 'SKILL.md') as string)
      if (!page) return fail(`This skill has no such file. It has: ${[...pages.keys()].join(', ')}.`)
      try {
        return await page((Array.isArray(call.arguments) ? call.arguments : []).map(String))
      } catch (error) {
        return fail(`That file could not be served: ${error instanceof Error ? error.message : String(error)}`)
      }
    }
  }
}
