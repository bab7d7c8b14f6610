/** Something that the user should know about a migration. */
export interface Note {
  file: string
  line?: number
  message: string
}

export function formatPlace({file, line}: Pick<Note, 'file' | 'line'>): string {
  return line ? `${file}:${line}` : file
}

/** Names the first few items, and counts the rest: "a, b and 3 more". */
export function nameSome(items: (string | number)[], most: number): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '')
}
