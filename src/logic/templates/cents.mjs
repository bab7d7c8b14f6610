/** Rounds once, half up, to the cent. The rules do not say what a result below zero means, so it gives nothing. */
export function toCents(amount) {
  const cents = Math.round(Number((amount * 100).toFixed(5)))
  return cents >= 0 && Number.isSafeInteger(cents) ? (cents / 100).toFixed(2) : undefined
}
