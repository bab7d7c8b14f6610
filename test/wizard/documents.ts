// Markers decide these sections, or their size does, so that no test hangs on a close call of the judge.

export const opening =
  '# Orchard\n\nA service that tracks harvests.\n\n## Commands\n\n- `make test` runs the tests.\n\n'

export function steps(topic, count = 7) {
  const step = (at) =>
    `${at + 1}. Open the ${topic} sheet number ${at + 1}, compare its totals with the ledger of the day, and note the difference in the log.`
  return `${Array.from({length: count}, (_, at) => step(at)).join('\n')}\n\n`
}

export const moved = (title, topic = title.toLowerCase()) =>
  `## ${title}\n\n<!-- skillshift: move -->\n\n${steps(topic)}`

/** Its rows: Commands, Pruning, Grafting, Picking, Weather. */
export const orchard =
  opening +
  ['Pruning', 'Grafting', 'Picking'].map((title) => moved(title)).join('') +
  `## Weather\n\n<!-- skillshift: keep -->\n\n${steps('weather')}`
