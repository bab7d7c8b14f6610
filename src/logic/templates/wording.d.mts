export function listFingerprints(markdown: string): string[]
