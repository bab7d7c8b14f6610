import {readFilling, phrases} from './phrases.js'

/** Marks where text has left a section that reads as a whole without it, so that `restore` can put it back there. */
export const gapMarker = '<!-- skillshift:moved % -->'
/** The words of our pointers, from the end of the occasion on. */
const endings = [gapMarker, ...Object.values(phrases).map(({pointer}) => pointer.slice(1))].map(
  (form) => form.split('%') as [string, string]
)
const olderForms = Object.values(phrases).flatMap(({more}) => more)

/** An author may write "More in `docs/setup.md`." too. */
const isOurs = (name: string): boolean => /^[a-z\d-]+$|\/SKILL\.md$|(?:^|\/)(?:rules|references)\//.test(name)

/** The skills or files that a paragraph leads to, if it is a pointer that a migration left. */
export function readPointer(text: string): string[] {
  const end = text.lastIndexOf('`')
  const target = text.slice(text.lastIndexOf('`', end - 1) + 1, end)
  if (end < 0 || text.length > 1000 || !isOurs(target)) return []
  const line = text.trim().replace(/\s+/g, ' ')
  const isCurrent = endings.some(([before, after]) => line.endsWith(`${before}\`${target}\`${after}`))
  const filling = olderForms
    .map((form) => readFilling(form, line))
    .find((one) => /^`[^`\s]+`(?:[^`]{1,6}`[^`\s]+`)*$/.test(one ?? ''))
  const targets = isCurrent ? [target] : (filling?.split('`').filter((_, at) => at % 2 === 1) ?? [])
  return targets.every(isOurs) ? targets : []
}

export function isPointer(text: string): boolean {
  return readPointer(text).length > 0
}
