import {cyrillic, glossary} from './latin.js'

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
const glossaryPattern = new RegExp(
  glossary
    .map(([form]) => form)
    .sort((a, b) => b.length - a.length)
    .join('|'),
  'g'
)
const english = new Map(glossary)

function transliterate(text: string): string {
  return text
    .replace(glossaryPattern, (form) => ` ${english.get(form)} `)
    .replace(/[а-яёіїєґ]/g, (letter) => cyrillic[letter] ?? '')
    .replace(/[ßæøłđı]/g, (letter) => ({ß: 'ss', æ: 'ae', ø: 'o', ł: 'l', đ: 'd', ı: 'i'})[letter] ?? '')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
}

/** Lower-case ASCII words with hyphens between them; empty if the text has none to give. */
export function makeSlug(text: string): string {
  const lower = text.slice(0, 200).toLowerCase()
  const latin = (/^[ -~]*$/.test(lower) ? lower : transliterate(lower))
    .replace(/\bc\+\+/g, 'cpp')
    .replace(/\bc#/g, 'csharp')
    .replace(/\bi\/o\b/g, 'io')
    .replace(/['’](?=(?:[std]|ve|re|ll)\b)/g, '')
  const all = (latin.match(/[a-z\d]+/g) ?? []).filter((word, at, found) => !fillers.has(word) && word !== found[at - 1])
  const words = (all.length > mostWords ? all.filter((word) => !joiners.has(word)) : all).slice(0, mostWords)
  while (words.length > 1 && words.join('-').length > longestSlug) words.pop()
  while (joiners.has(words.at(-1) ?? '')) words.pop()
  while (joiners.has(words[0] ?? '') || /^\d+$/.test(words[0] ?? '')) words.shift()
  return words.join('-').slice(0, longestSlug)
}

/** A slug that is not among those taken, to which it is added. */
export function takeFreeSlug(title: string, fallback: string, taken: Set<string>): string {
  const wanted = makeSlug(title) || fallback
  let slug = wanted
  for (let count = 2; taken.has(slug); count++) slug = `${wanted}-${count}`
  taken.add(slug)
  return slug
}
