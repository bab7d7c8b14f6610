/** Gives a template's code, without what only the linter and the type checker need. */
export function stripTemplate(template: string): string {
  return template
    .replaceAll('\r\n', '\n')
    .replace(/^\/\* global .*\n/, '')
    .replace(/^import .* from '\.\/.*\n+/gm, '')
    .replace(/^export /gm, '')
}
