export function fingerprints(markdown: string): string[]
