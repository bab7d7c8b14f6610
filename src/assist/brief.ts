import {sum} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import {listFamily} from '../document/sections.js'
import {isHandbook} from '../judge/handbook.js'
import {listStatements} from '../judge/rule-features.js'
import {isBelowFloor} from '../judge/rules.js'
import type {Package, Source} from '../layout/sources.js'
import {findCitations} from '../plan/citations.js'
import {findHostSkills} from '../plan/hosts.js'
import {findTwinSections, listOwnSources} from '../plan/judged.js'
import {listExistingSkills} from '../plan/names.js'
import {hasSections, numberLines} from '../plan/numbering.js'
import {countTokens} from '../tokens/count.js'
import {summarizeRepository} from '../triggers/repository.js'
import {askQuestion, type TextKind} from './question.js'

/** A brief names no more skills with their descriptions than this. */
const mostDescribed = 12
/** One request takes about so many tokens of a very large file. */
const largestPiece = 40_000
/** A fence of more than so many lines is shortened, and keeps its first few. */
const [longFence, fenceStart] = [12, 4]

/** A fragment, by the number that an answer has for it. */
interface Numbered {
  number: number
  fragment: Fragment
  file: string
  /** It holds a rule of the floor. */
  isHazard: boolean
  /** It is a heading that another file cites. */
  isCited: boolean
}

/** What one request asks about. */
export interface Brief {
  text: string
  /** This is the text without the question, which several packages can share. */
  body: string
  hash: string
  kind: TextKind
  first: number
  last: number
}

/** A fence may lack its end, or hold a prompt, so only what is plainly code is left out of it. */
function isPlainCode(line: string): boolean {
  const hasProse = /\p{L}{2,}(?:[ ,:]+\p{L}+){3}|[^\0-\u2fff]{4}|^\s*(?:#|\/\/|[-*] |\d+\. |`{3})/u.test(line)
  return !hasProse && /[=;{}()[\]<>│├└]|^\s*["']|^\W*$/.test(line)
}

function elideCode(lines: string[]): string[] {
  const marked = lines.map((line, at) => (at > fenceStart && isPlainCode(line) ? '…' : line))
  return marked.filter((line, at) => line !== '…' || marked[at - 1] !== '…')
}

/** Only a numbered line starts in the first column, so the text cannot pass for our own words. */
function writeFragment({number, isHazard, isCited, fragment: {node, text, block, section}}: Numbered): string {
  const all = text.split('\n')
  const isLong = node.type === 'code' && !block.pin && all.length > longFence
  const [first, ...rest] = (isLong ? elideCode(all) : all).filter((line) => line.trim())
  const isFixed = block === section?.heading ? section.marker === 'keep' || block.pin : block.pin === 'unclosed'
  const stays = isFixed || block.pin === 'comment' || block.pin === 'import' ? ' [stays]' : isHazard ? ' [rule]' : ''
  return [`${number} ${first ?? ''}${stays || (isCited ? ' [cited]' : '')}`, ...rest.map((line) => ` ${line}`)].join(
    '\n'
  )
}

function writeNumbered(all: Numbered[]): string {
  return all
    .map(
      (one, at) => (one.file === all[at - 1]?.file ? '' : `\nFile ${JSON.stringify(one.file)}:\n`) + writeFragment(one)
    )
    .join('\n')
}

/** Describes what the agent must know of a package besides its text. */
function describePackage(read: Package): string {
  const skills = listExistingSkills(read.afterBridge, read.layout)
  const hosts = new Set(findHostSkills(read.afterBridge, read.layout).map(({name}) => name))
  const listed = skills.map(({name, description}, at) => {
    const words = at < mostDescribed ? `: ${description.replace(/\s+/g, ' ').slice(0, 160)}` : ''
    return `- ${name}${hosts.has(name) ? '' : ' (takes no text)'}${words}`
  })
  const repository = read.layout.kind === 'project' ? read.viewRepository() : undefined
  return [
    ...(skills.length > 0
      ? [
          `These skills exist. You cannot see their text, so add to one, by using its name, only what it plainly lacks; it keeps its own words and triggers. Give any other skill a name that is clearly different:\n${listed.join('\n')}`
        ]
      : []),
    ...(repository?.files.length ? [summarizeRepository(repository)] : [])
  ]
    .map((part) => `\n\n${part}`)
    .join('')
}

function makeBrief(read: Package, all: Numbered[], part: string): Brief {
  const {number, fragment} = all.at(-1) as Numbered
  const numbered = writeNumbered(all)
  const body = `${describePackage(read)}${part}\n${numbered}\n`
  const kind = {
    isBot: read.layout.isForApi || read.sources.slice(0, 1).some(({document}) => isHandbook(document)),
    hasAmounts:
      (numbered.match(/[$€£¥] ?\d[\d.,]|\d ?€/g)?.length ?? 0) >= 3 || (read.layout.isForApi && /\d ?%/.test(numbered))
  }
  const {hash} = numberLines(read)
  return {
    text: askQuestion(kind, hash) + body,
    body,
    hash,
    kind,
    first: all[0]?.number ?? 1,
    last: number + fragment.lastLine - fragment.line
  }
}

/** A piece ends above a top-level heading once it is nearly full, and above anything once it is over. */
function splitIntoPieces(all: Numbered[]): Numbered[][] {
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

/** Makes one brief or, with `inPieces`, as many as the package's size needs. Without sections there is none. */
export function makeBriefs(read: Package, inPieces: boolean): Brief[] {
  const {numberOf} = numberLines(read)
  const numberFragments = (source: Source): Numbered[] => {
    const statements = listStatements(source.document).filter(isBelowFloor)
    const [hazards, twins] = [new Set(statements.map(({fragment}) => fragment)), findTwinSections(read, source)]
    const cited = new Set([...findCitations(read, source).keys()].map(({heading}) => heading))
    // What a second root shares with the first goes wherever that goes, and needs no judging.
    const isOwn = ({section}: Fragment): boolean => !section || listFamily(section).some((member) => !twins.has(member))
    const own = source.document.fragments.filter(isOwn)
    return own.some(({section}) => section ?? twins.size === 0)
      ? own.map((fragment) => ({
          number: numberOf(source, fragment.line),
          fragment,
          file: source.name,
          isHazard: hazards.has(fragment),
          isCited: cited.has(fragment.block)
        }))
      : []
  }
  const all = listOwnSources(read)
    .filter(hasSections)
    .flatMap(numberFragments)
    .sort((a, b) => a.number - b.number)
  const pieces = inPieces || all.length === 0 ? splitIntoPieces(all) : [all]
  const describePart = (at: number): string =>
    pieces.length > 1 ? `\n\nThis is part ${at + 1} of ${pieces.length}. Answer for its lines alone.` : ''
  return pieces.map((piece, at) => makeBrief(read, piece, describePart(at)))
}
