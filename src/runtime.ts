// `skillshift/runtime`: serves a prompt that was migrated with `--for api` to a bot. It imports nothing of the codemod.
import {execFile} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

export interface ToolResult {
  /** For the model, also where `isError` is true. */
  text: string
  isError: boolean
}

export interface Skills {
  /** The prompt, and below it whatever changes between requests, so that the start stays cached. */
  system(...changing: string[]): string
  tool: {name: string; description: string; schema: {type: 'object'; [key: string]: unknown}}
  /** Answers one call, given its input as an object or as JSON. It never rejects. */
  handle(input: unknown): Promise<ToolResult>
}

const scriptSeconds = 10
/** The first comment of a script that applies a skill's rules. No other program is run. */
const decides = /^\/\/ Applies the rules that this skill states\./m

/** Without front matter, our own comments and the escapes that only Claude Code needs. */
function textAt(file: string): string {
  return new TextDecoder()
    .decode(fs.readFileSync(file))
    .replaceAll('\r\n', '\n')
    .replace(/^---\n[\w-]+:[^]*?\n---\n/, '')
    .replace(/^<!-- (?:\/?skillshift:|markdownlint-).*-->\n*/gm, '')
    .replace(/\\(?=\$\d)/g, '')
    .trim()
}

function filesIn(skill: string, folder: string, extension: string): string[] {
  const entries = fs.existsSync(path.join(skill, folder))
    ? fs.readdirSync(path.join(skill, folder), {withFileTypes: true})
    : []
  return entries
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension))
    .map(({name}) => `${folder}/${name}`)
}

type Page = (args: string[]) => ToolResult | Promise<ToolResult>

/** All that the model can ask of one skill. Its words only choose among these, and never become a path. */
function pagesOf(skill: string): Map<string, Page> {
  const reader = (name: string): [string, Page] => {
    const text = textAt(path.join(skill, name))
    return [name, () => ({text, isError: false})]
  }
  const runner = (name: string): [string, Page] => [
    name,
    (args) =>
      new Promise((done) =>
        execFile(
          process.execPath,
          ['--', path.join(skill, name), ...args],
          {timeout: scriptSeconds * 1000, env: {}},
          (error, output, errors) =>
            done(
              error
                ? {text: errors.trim() || 'The script failed.', isError: true}
                : {text: output.trim(), isError: false}
            )
        )
      )
  ]
  const scripts = filesIn(skill, 'scripts', '.mjs').filter((name) => decides.test(textAt(path.join(skill, name))))
  return new Map([...['SKILL.md', ...filesIn(skill, 'references', '.md')].map(reader), ...scripts.map(runner)])
}

/** Reads the prompt at this path and the skills in its index, once. */
export function loadSkills(promptPath: string): Skills {
  const [, index = '', dir] =
    /<!-- skillshift:index -->([^]*?)<!-- skillshift:tool (\S+) -->/.exec(fs.readFileSync(promptPath, 'utf8')) ?? []
  if (!dir)
    throw new Error(
      `${promptPath}: it has no index for a tool. Run \`skillshift migrate ${promptPath} --for api\` first.`
    )
  const store = path.resolve(promptPath, '..', decodeURI(dir))
  const names = fs
    .readdirSync(store)
    .filter((name) => index.includes(`\`${name}\``))
    .sort()
  const skills = new Map(names.map((name) => [name, pagesOf(path.join(store, name))]))
  const prompt = textAt(promptPath)
  const fail = (text: string): ToolResult => ({text, isError: true})
  const answer = (input: unknown): ReturnType<Page> => {
    const {
      name,
      file,
      arguments: args
    } = (typeof input === 'string' ? JSON.parse(input) : input) as Record<string, unknown>
    const pages = skills.get(name as string)
    if (!pages) return fail(`There is no such skill. The skills are: ${names.join(', ')}.`)
    const page = pages.get((file || 'SKILL.md') as string)
    if (!page) return fail(`This skill has no such file. It has: ${[...pages.keys()].join(', ')}.`)
    return page((Array.isArray(args) ? args : []).map(String))
  }
  return {
    system: (...changing) => [prompt, ...changing].join('\n\n'),
    tool: {
      name: 'read_skill',
      description:
        'Gives the instructions of a skill in the index. With `file`, gives a reference that the skill links to, or runs a script that it names.',
      schema: {
        type: 'object',
        properties: {
          name: {type: 'string', enum: names},
          file: {
            type: 'string',
            description: 'As the skill gives it, such as references/fees.md or scripts/refund.mjs'
          },
          arguments: {type: 'array', items: {type: 'string'}, description: 'For a script, such as ["--days", "10"]'}
        },
        required: ['name'],
        additionalProperties: false
      }
    },
    handle: (input) =>
      Promise.resolve(input)
        .then(answer)
        .catch(() => fail('The input must be a JSON object with `name`, and perhaps `file` and `arguments`.'))
  }
}
