export function toCents(amount: number): string | undefined
