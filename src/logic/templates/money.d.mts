export function money(
  formula: Partial<Record<'fixed' | 'percent' | 'rate' | 'of' | 'above' | 'atLeast' | 'atMost', number>>
): string
