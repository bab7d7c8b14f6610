/** White space in the pattern's source is layout; `_` stands for a space. */
export function pattern(source: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  const compact = source.raw.map((text) =>
    text
      .replace(/\s+/g, '')
      .replace(/(?<!\\)_/g, ' ')
      .replaceAll('\\_', '_')
      .replaceAll('\\`', '`')
  )
  return new RegExp(String.raw({raw: compact}, ...parts.map((part) => `(?:${part.source})`)))
}
