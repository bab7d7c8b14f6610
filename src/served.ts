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
