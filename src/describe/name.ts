import {createHash} from 'node:crypto'
import {genericWords} from '../classify/heading-words.js'
import {isGeneric, keyWordsOf, plainTitle, taskOf} from '../classify/headings.js'
import {builtInCommands} from '../runtimes/skill-spec.js'
import {mentionsOf} from './mentions.js'
import {fullTitle, shortTitle, topicsOf, type Subject} from './subject.js'
import {cyrillic, glossary} from './words.js'

const mostWords = 5
const longestSlug = 48
const fillers = new Set(
  'a an the your our this how when is are do does el la los las un una uma le les une l d der die das ein eine einen'.split(
    ' '
  )
)
const joiners = new Set(
  'and or for to of in on with from into at by vs via de del da do du des en y e et und i s v dlya na po'.split(' ')
)
/** Alone, these say nothing of the subject. */
const vague =
  /^(?:(?:overview|notes?|misc(?:ellaneous)?|details|examples?|usage|references?|summary|general|other|tips|introduction|background|appendix|guide|guidelines|important|additional|key|core|common|quick|steps?|rules|concepts?|process|workflows?|patterns|tasks|information|context|section|part|\d+)(?:-|$))+$/
const glossaryPattern = new RegExp(
  glossary
    .map(([form]) => form)
    .sort((a, b) => b.length - a.length)
    .join('|'),
  'g'
)
const english = new Map(glossary)

/** Lower-case ASCII words with hyphens between them; empty if the text has none to give. */
export function slugOf(text: string): string {
  const latin = text
    .slice(0, 200)
    .toLowerCase()
    .replace(glossaryPattern, (form) => ` ${english.get(form)} `)
    .replace(/[а-яёіїєґ]/g, (letter) => cyrillic[letter] ?? '')
    .replace(/[ßæøłđı]/g, (letter) => ({ß: 'ss', æ: 'ae', ø: 'o', ł: 'l', đ: 'd', ı: 'i'})[letter] ?? '')
    .replace(/\bc\+\+/g, 'cpp')
    .replace(/\bc#/g, 'csharp')
    .replace(/\bi\/o\b/g, 'io')
    .replace(/['’](?=[st]\b)/g, '')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
  const all = (latin.match(/[a-z\d]+/g) ?? []).filter((word, at, found) => !fillers.has(word) && word !== found[at - 1])
  const words = (all.length > mostWords ? all.filter((word) => !joiners.has(word)) : all).slice(0, mostWords)
  while (words.length > 1 && words.join('-').length > longestSlug) words.pop()
  while (joiners.has(words.at(-1) ?? '')) words.pop()
  while (joiners.has(words[0] ?? '') || /^\d+$/.test(words[0] ?? '')) words.shift()
  return words.join('-').slice(0, longestSlug)
}

function slugOfTitle(title: string): string {
  const task = taskOf(title)
  const bare = title.replace(/^(?:key|common|important|mandatory|critical|using) | overview$/gi, '')
  if (/^common (?:issues|problems|errors)$/i.test(title)) return 'troubleshooting'
  if (!task && bare !== title && (!isGeneric(bare) || bare.includes(' '))) return slugOf(bare)
  return slugOf(task ? `${task.verb} ${task.object.replace(/^(?:an? )?new /i, '')}` : title)
}

function* candidatesFor(subject: Subject, place: string): Generator<string> {
  const {head, tops, manual} = subject
  const key = (title: string): string =>
    slugOf(taskOf(title)?.object.replace(/^(?:an? )?new /i, '') || title)
      .split('-')
      .filter((word) => !genericWords.has(word))
      .slice(0, 2)
      .join('-') || slugOf(title)
  const [shared, more] = keyWordsOf(tops[0]?.title ?? '')
  const isOneSubject = shared && !more && tops.every(({title}) => title.toLowerCase().includes(shared.slice(0, 6)))
  const ofTops = isOneSubject
    ? slugOfTitle(shortTitle(tops[0]?.title ?? ''))
    : slugOf(
        tops
          .slice(0, 2)
          .map((top) => key(shortTitle(top.title)))
          .join(' and ')
      )
  const base = head ? slugOfTitle(fullTitle(head)) || slugOf(plainTitle(head.title)) : ofTops
  if (manual) yield slugOf(`${manual.name ?? manual.site?.replace(/^(?:docs|www)\.|\.\w+$/g, '') ?? base} docs`)
  // What is left of "Common tasks" is better named by what it holds.
  if (head && (tops.length === 2 || (tops.length > 2 && isOneSubject)) && isGeneric(head.title)) yield ofTops
  yield base
  if (head && base) yield slugOfTitle(plainTitle(head.title))
  const parent = head?.parent ? key(shortTitle(head.parent.title)) : ''
  const mentions = mentionsOf(subject).map((text) =>
    text
      .replace(/\.\w+$|\/$/, '')
      .replace(/.*\//, '')
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
  )
  const ownWord = builtInCommands.has(base) ? [`${base}-guide`] : []
  if (place && base) yield slugOf(`${place} ${base}`)
  yield* ownWord
  for (const word of [parent, ...topicsOf(subject).slice(0, 2).map(key), ...mentions])
    if (slugOf(word)) yield slugOf(`${word} ${base}`)
  if (base) yield* [`${base}-guide`, `project-${base}`]
  const hash = createHash('sha256')
    .update(tops.map(({blocks}) => blocks.map(({text}) => text).join()).join())
    .digest('hex')
    // Digits alone would be a vague suffix, however many follow.
    .replace(/^\d+/, '')
  for (let at = 0; ; at++) yield `${base || 'topic'}-${hash.slice(0, 4)}${at || ''}`
}

/** A valid name that says the subject and is not taken. `place` is the package's name, which settles a clash. */
export function nameFor(subject: Subject, taken: ReadonlySet<string>, place: string): string {
  const candidates = candidatesFor(subject, place)
  for (;;) {
    const name = candidates.next().value as string
    if (name.length > 1 && !vague.test(name) && !taken.has(name) && !builtInCommands.has(name)) return name
  }
}
