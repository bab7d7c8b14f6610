import {sum} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import type {Package, Source} from '../layout/sources.js'
import {ownSources} from '../plan/judged.js'
import {existingSkills} from '../plan/names.js'
import {hasSections, numberingOf} from '../plan/numbering.js'
import {countTokens} from '../tokens/count.js'
import {questionFor} from './question.js'

/** A brief has at most `share` times its text's tokens, and `more`. */
const allowance = {share: 1.15, more: 900}
/** In tokens: what one request takes of a very large file. */
const largestPiece = 40_000
/** In lines: a fence is shortened from this size on, and keeps its first few. */
const [longFence, fenceStart] = [12, 4]

/** A fragment, by the number that an answer has for it. */
interface Numbered {
  number: number
  fragment: Fragment
  file: string
}

/** What one request asks about. */
export interface Brief {
  text: string
  first: number
  last: number
}

/** A fence may lack its end, or hold a prompt, so only what is plainly code is left out of it. */
function isPlainCode(line: string): boolean {
  const hasProse = /\p{L}{2,}(?:[ ,:]+\p{L}+){3}|[^\0-\u2fff]{4}|^\s*(?:#|\/\/|[-*] |\d+\. |`{3})/u.test(line)
  return !hasProse && /[=;{}()[\]<>│├└]|^\s*["']|^\W*$/.test(line)
}

function shortened(lines: string[]): string[] {
  const marked = lines.map((line, at) => (at > fenceStart && isPlainCode(line) ? '…' : line))
  return marked.filter((line, at) => line !== '…' || marked[at - 1] !== '…')
}

/** Only a numbered line starts in the first column, so the text cannot pass for our own words. */
function linesOf({number, fragment: {node, text, block, section}}: Numbered, hasNumber: boolean): string {
  const all = text.split('\n')
  const isLong = node.type === 'code' && !block.pin && all.length > longFence
  const [first, ...rest] = (isLong ? shortened(all) : all).filter((line) => line.trim())
  const isFixed = block === section?.heading ? section.marker === 'keep' || block.pin : block.pin === 'unclosed'
  const stays = isFixed ? ' [stays]' : ''
  return [`${hasNumber ? number : ''} ${first ?? ''}${stays}`, ...rest.map((line) => ` ${line}`)].join('\n')
}

/** Each heading has its number, and one in `step` of the other fragments. */
function numberedText(all: Numbered[], step: number): string {
  return all
    .map((one, at) => {
      const title = one.file === all[at - 1]?.file ? '' : `\nFile ${JSON.stringify(one.file)}:\n`
      return title + linesOf(one, at % step === 0 || one.fragment.node.type === 'heading')
    })
    .join('\n')
}

function briefFor(read: Package, all: Numbered[], hash: string, part: string): Brief {
  const size = countTokens(all.map(({fragment}) => fragment.text).join('\n'))
  const fits = (text: string): boolean => countTokens(text) <= allowance.share * size + allowance.more
  const skills = existingSkills(read.bridged, read.layout)
  const listings = [
    skills.map(({name, description}) => `\n- ${name}: ${description.replace(/\s+/g, ' ').slice(0, 100)}`).join(''),
    ` ${skills.map(({name}) => name).join(', ')}`,
    ` ${skills
      .map(({name}) => name)
      .slice(0, 20)
      .join(', ')}`
  ].map((listing) =>
    skills.length > 0
      ? `\n\nThese skills exist. Use one of these names only to add text that belongs in that skill:${listing}`
      : ''
  )
  // The fullest form that is within the allowance.
  const forms = [
    ...listings.map((listing) => ({listing, step: 1})),
    ...[2, 4, 16].map((step) => ({listing: listings[2], step}))
  ]
  let text = ''
  forms.some(({listing, step}) => fits((text = `${questionFor(hash)}${listing}${part}\n${numberedText(all, step)}\n`)))
  const {number, fragment} = all.at(-1) as Numbered
  return {text, first: all[0]?.number ?? 1, last: number + fragment.lastLine - fragment.line}
}

/** A piece ends above a top-level heading once it is nearly full, and above anything once it is over. */
function piecesOf(all: Numbered[]): Numbered[][] {
  const sizes = all.map(({fragment}) => countTokens(fragment.text))
  const aim = sum(sizes) / Math.ceil(sum(sizes) / largestPiece)
  const pieces: Numbered[][] = []
  let size = Infinity
  for (const [at, one] of all.entries()) {
    const {block, section} = one.fragment
    const bar = block !== section?.heading ? 1.3 : section.parent ? 1.15 : 1
    if (size >= aim * bar) {
      pieces.push([])
      size = 0
    }
    pieces.at(-1)?.push(one)
    size += sizes[at] as number
  }
  return pieces
}

/** The briefs for a package: one or, with `inPieces`, as many as its size needs. None if it has no sections. */
export function briefsOf(read: Package, inPieces: boolean): Brief[] {
  const {numberOf, hash} = numberingOf(read)
  const numbered = (source: Source): Numbered[] =>
    source.document.fragments.map((fragment) => ({
      number: numberOf(source, fragment.line),
      fragment,
      file: source.name
    }))
  const all = ownSources(read)
    .filter(hasSections)
    .flatMap(numbered)
    .sort((a, b) => a.number - b.number)
  const pieces = inPieces || all.length === 0 ? piecesOf(all) : [all]
  const partOf = (at: number): string =>
    pieces.length > 1 ? `\n\nThis is part ${at + 1} of ${pieces.length}. Answer for its lines alone.` : ''
  return pieces.map((piece, at) => briefFor(read, piece, hash, partOf(at)))
}
