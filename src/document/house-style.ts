// What skillshift adds to a file should pass that file's formatter.
import {groupBy} from '../collections.js'
import type {Block} from './blocks.js'
import type {Document} from './document.js'

export interface HouseStyle {
  /** What starts an item of a list, with its spaces. */
  bullet: string
  /** The width at which prose is wrapped, if it is. */
  width?: number
  /** The depths at which headings are underlined. */
  underlined: number[]
  /** The depths at which they have two blank lines above. */
  spaced: number[]
}

export const plainStyle: HouseStyle = {bullet: '- ', underlined: [], spaced: []}
const usualWidths = [80, 100, 120]

export function findHouseStyle({fragments, sections, text: all}: Document): HouseStyle {
  const own = fragments.filter(({block}) => !block.pin)
  const bullets = own.flatMap(
    ({node, text}) => (node.type === 'listItem' && /^ ?[-*+] {1,3}(?=\S)/.exec(text)?.[0]) || []
  )
  const [bullet = '- '] = [...groupBy(bullets, (one) => one).values()].sort((a, b) => b.length - a.length)[0] ?? []
  const prose = own.filter(({node, text}) => /^(?:paragraph|listItem)$/.test(node.type) && !text.includes('```'))
  const lengths = prose.flatMap(({text}) => text.split('\n').map((line) => line.length))
  const share = (least: number, most: number): number =>
    lengths.filter((one) => least < one && one <= most).length / lengths.length
  const width = usualWidths.find((most) => share(most, Infinity) < 0.03 && share(most - 10, most) > 0.12)
  const findDepths = (test: (heading: Block) => boolean): number[] =>
    [...groupBy(sections, ({depth}) => depth)].flatMap(([depth, peers]) =>
      peers.every(({heading}) => test(heading)) ? [depth] : []
    )
  const underlined = findDepths((heading) => heading.node.type === 'heading' && heading.text.includes('\n'))
  return {bullet, width, underlined, spaced: findDepths(({start}) => all.endsWith('\n\n\n', start))}
}

/** Breaks a line only before a word or a piece of code, so that no new line starts a block. */
export function wrapLine(line: string, {width = Infinity}: HouseStyle, first: string = ''): string {
  const lines: string[] = []
  for (const word of line.match(/(?:`[^`]*`|[^ ])+/g) ?? []) {
    const last = lines.at(-1)
    const fits = last !== undefined && (last.length + word.length < width || !/^[\p{L}(]|^`[^`]/u.test(word))
    if (fits) lines[lines.length - 1] = `${last} ${word}`
    else lines.push((last === undefined ? first : ' '.repeat(first.length)) + word)
  }
  return lines.join('\n')
}
