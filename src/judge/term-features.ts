import {deu, eng, fra, por, rus, spa} from 'stopword'
import {groupBy} from '../collections.js'
import type {Section} from '../document/sections.js'
import {addBag, type Features} from './model.js'
import {movableText} from './section-features.js'
import {stemsOf, stepOf} from './words.js'

/** One use of a word, or of two that stand together, that a request for the section might have too. */
interface Mention {
  text: string
  stems: string
  where: 'bold' | 'first' | 'prose'
  /** The word in front of it, which tells a noun from a verb. */
  after: string
  section: Section
}

export interface TermCandidate {
  /** As the author most often wrote it. */
  text: string
  stems: string[]
  features: Features
}

/** The mentions in each section of a file, and how many sections have each term. */
export interface FileTerms {
  mentions: Map<Section, Mention[]>
  spread: Map<string, number>
}

const stopWords = new Set([eng, deu, fra, por, rus, spa].flat())
const longestText = 6000
const token =
  /[\p{sc=Kana}ー]{3,12}|\p{sc=Han}{2,6}|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Hangul}][\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Hangul}\d'-]*|\*\*|[^\s\p{L}]/gu

function mentionsIn(section: Section): Mention[] {
  const prose = movableText(section)
    .filter(({node}) => node.type !== 'code' && node.type !== 'html')
    .map(({text}) => text)
    .join('\n.\n')
    .slice(0, longestText)
    // A path or a piece of code would make a broad skill look narrow.
    .replace(/```[^]*?```|`[^`\n]*`|\]\([^()\s]*\)|<[^<>]*>|\S*[/_\\=@]\S*|\S*\w\.\w\S*/g, ' . ')
  const words = prose.match(token) ?? []
  const isWord = (word: string | undefined): word is string =>
    word !== undefined && /^\p{L}.*[\p{L}\d]$/u.test(word) && word.length < 25 && !stopWords.has(word.toLowerCase())
  let isBold = false
  return words.flatMap((word, at) => {
    if (word === '**') isBold = !isBold
    if (!isWord(word)) return []
    const where = isBold ? 'bold' : at < 25 ? 'first' : 'prose'
    const next = words[at + 1]
    const texts = isWord(next) && !/[^\0-\u2fff]/.test(word + next) ? [word, `${word} ${next}`] : [word]
    return texts.map((text): Mention => ({
      text,
      stems: stemsOf(text).join(' '),
      where,
      after: words[at - 1]?.toLowerCase() ?? '',
      section
    }))
  })
}

export function termsInFile(sections: Section[]): FileTerms {
  const mentions = new Map(sections.map((section) => [section, mentionsIn(section)]))
  const spread = new Map<string, number>()
  for (const own of mentions.values()) {
    for (const stems of new Set(own.map((mention) => mention.stems))) spread.set(stems, (spread.get(stems) ?? 0) + 1)
  }
  return {mentions, spread}
}

/** The words and pairs of words of one skill's sections, with features for whether each says what it is about. */
export function termCandidates(sections: Section[], {mentions, spread}: FileTerms): TermCandidate[] {
  const all = sections.flatMap((section) => mentions.get(section) ?? [])
  return [...groupBy(all, ({stems}) => stems)].flatMap(([key, uses]) => {
    const stems = key.split(' ')
    const kind = uses[0]?.text.includes(' ') ? 'pair' : 'word'
    if (kind === 'pair' && uses.length < 2 && uses[0]?.where !== 'bold') return []
    const spellings = [...groupBy(uses, ({text}) => text)].sort(
      (a, b) => b[1].length - a[1].length || Number(b[0] > a[0]) - 0.5
    )
    // A capital that the author does not always write only starts a sentence.
    const [text = ''] = spellings.find(([one]) => one === spellings[0]?.[0].toLowerCase()) ?? spellings[0] ?? []
    const own = new Set(uses.map(({section}) => section)).size
    // A word that many other sections have tells nothing about this one.
    if ((spread.get(key) ?? own) - own > Math.max(3, mentions.size / 3)) return []
    const features: Features = new Map([
      [`${kind} uses:${stepOf(uses.length)}`, 0.7],
      [`${kind} elsewhere:${stepOf((spread.get(key) ?? own) - own)}`, 0.7],
      ['own share', own / (spread.get(key) ?? own)],
      ['density', Math.log2(uses.length / all.length) / 4 + 2],
      [
        `shape:${kind} ${text
          .replace(/\p{Lu}+/gu, 'A')
          .replace(/[^A ]+/g, 'a')
          .slice(0, 5)}`,
        0.5
      ],
      [`length:${stepOf(text.length)}`, 0.4],
      [`ending:${text.slice(-2).toLowerCase()}`, 0.4]
    ])
    addBag(
      features,
      `${kind} where`,
      uses.map(({where}) => where),
      0.6
    )
    addBag(
      features,
      'after',
      uses.map(({after}) => after),
      0.5
    )
    addBag(features, 'stem', stems)
    if (kind === 'pair') addBag(features, 'edge', [`^${stems[0]}`, `${stems.at(-1)}$`], 0.7)
    return [{text, stems, features}]
  })
}
