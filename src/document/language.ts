import type {Document} from './document.js'

export type Language = 'en' | 'es' | 'pt' | 'fr' | 'de' | 'ru' | 'ja' | 'zh' | 'ko'

const commonWords: [Language | undefined, RegExp][] = [
  ['en', /\b(?:the|and|with|for|is|are|to|of|when|use|you|this)\b/g],
  ['es', /\b(?:el|los|las|del|una|con|cuando|debe|y|usar|siempre)\b/g],
  ['pt', /\b(?:não|uma|com|dos|das|quando|deve|em|ao|os|são)\b/g],
  ['fr', /\b(?:les|des|une|dans|pour|est|avec|et|du|sur|pas)\b/g],
  ['de', /\b(?:der|die|und|nicht|mit|für|ist|wird|ein|eine|den|werden)\b/g],
  // Italian, Dutch, Polish, Turkish, Indonesian, Vietnamese, Swedish and Czech, so that they are not taken for another.
  [
    undefined,
    /\b(?:il|di|che|della|gli|sono|het|een|van|niet|voor|się|jest|oraz|dla|bir|için|ve|ile|yang|dan|untuk|không|các|och|att|inte|pro|nebo)\b/g
  ]
]

/** The language of most of a document's prose; undefined if skillshift has no words for it. */
export function detectLanguage({fragments}: Document): Language | undefined {
  const prose = fragments
    .filter(({node, block}) => node.type !== 'code' && !block.pin)
    .slice(0, 400)
    .map(({text}) => text.slice(0, 400))
    .join(' ')
    .replace(/`[^`]*`|\S*\/\S*/g, '')
    .toLowerCase()
  const count = (pattern: RegExp): number => prose.match(pattern)?.length ?? 0
  const latin = count(/[a-z]+/g)
  const [kana, han, hangul] = [count(/[\u3040-\u30ff]/g), count(/[\u4e00-\u9fff]/g), count(/[\uac00-\ud7af]/g)]
  if (kana + han + hangul > latin) return hangul > kana + han ? 'ko' : kana > han / 10 ? 'ja' : 'zh'
  if (count(/[а-яё]+/g) > latin / 2) return count(/[іїєґђћџ]/g) > count(/[ыэ]/g) ? undefined : 'ru'
  if (count(/[\u0370-\u03ff\u0530-\u1dff]+/g) > latin / 2) return undefined
  const [language, hits] = commonWords
    .map(([name, pattern]) => [name, count(pattern)] as const)
    .reduce((a, b) => (b[1] > a[1] ? b : a))
  return latin > 300 && hits < latin / 100 ? undefined : language
}
