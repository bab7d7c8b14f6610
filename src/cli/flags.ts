/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

/** For a flag that may be repeated, or hold several values with commas between them. */
export function collectList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',')]
}
