/** Works in whole millionths, so that nothing is rounded until the end: to the cent, half up. */
export function money({fixed = 0, percent, rate = 0, of = 0, above = 0, atLeast, atMost}) {
  const exact = (number) => BigInt(Math.round(number * 1e6))
  const scale = 10n ** 8n
  const units = above > 0 && of < above ? 0n : exact(of) - exact(above)
  let total = exact(fixed) * scale + units * (percent === undefined ? exact(rate) * 100n : exact(percent))
  if (atLeast !== undefined && total < exact(atLeast) * scale) total = exact(atLeast) * scale
  if (atMost !== undefined && total > exact(atMost) * scale) total = exact(atMost) * scale
  const cents = ((total < 0n ? -total : total) + 5n * 10n ** 11n) / 10n ** 12n
  return `${total < 0n && cents > 0n ? '-' : ''}${cents / 100n}.${String(cents % 100n).padStart(2, '0')}`
}
