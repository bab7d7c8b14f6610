// What a bot's runtime makes of its files. The audit reads them in the same way, so this file imports nothing.

export interface ToolIndex {
  /** The skills folder, from the prompt's own. */
  folder: string
  /** Each piece of code in the index. The skills are among them. */
  names: string[]
  /** The skills hold template variables. */
  hasTemplates: boolean
  /** The skills are in a folder that Claude Code may read too, for which `$5` is written `\$5`. */
  hasEscapes: boolean
}

export function readToolIndex(prompt: string): ToolIndex | undefined {
  const [, lines = '', folder, templates] =
    /<!-- skillshift:index -->([^]*?)<!-- skillshift:tool (\S+)( templates)? -->/.exec(prompt) ?? []
  if (!folder) return undefined
  return {
    folder: decodeURI(folder),
    names: lines.match(/(?<=`)[^`\s]+(?=`)/g) ?? [],
    hasTemplates: templates !== undefined,
    hasEscapes: !folder.endsWith('.skills')
  }
}

/** A file without its front matter and our own comments. Code is served as it is written. */
export function readServedText(saved: string, hasEscapes = false): string {
  const code = /(^[ \t>]*(`{3,}|~{3,})[^]*?^[ \t>]*\2|(`+)[^\n]+?\3)/.source
  const ours = /^<!-- (?:\/?skillshift:|markdownlint-).*-->\n*/.source + (hasEscapes ? /|\\(?=\$\d)/.source : '')
  return saved
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .replace(/^---\n[\w-]+:[^]*?\n---\n/, '')
    .replace(new RegExp(`${code}|${ours}`, 'gm'), '$1')
    .trim()
}

/** Every key is required and no other is allowed, as OpenAI's strict mode demands. */
export interface ToolSchema {
  type: 'object'
  properties: Record<string, Record<string, unknown>>
  required: string[]
  additionalProperties: false
  [key: string]: unknown
}

export function describeTool(names: string[]): {name: string; description: string; schema: ToolSchema} {
  const properties = {
    name: {type: 'string', enum: names},
    file: {type: 'string', description: 'Empty, or as the skill gives it, such as scripts/refund.mjs'},
    arguments: {type: 'array', items: {type: 'string'}, description: 'Empty, or for a script, such as ["--days", "10"]'}
  }
  return {
    name: 'read_skill',
    description:
      'Gives the instructions of a skill in the index. With `file`, gives a reference that the skill links to, or runs a script that it names.',
    schema: {type: 'object', properties, required: Object.keys(properties), additionalProperties: false}
  }
}
