/** Whether the author gives a word its capital in mid-sentence, or never writes it without. */
function isName(word: string, prose: string): boolean {
  const count = (pattern: string): number => prose.match(new RegExp(pattern, 'g'))?.length ?? 0
  const asWord = count(`(?<![\\w/.-])${word.toLowerCase()}s?(?![\\w/-])`)
  // Beside another capital it may be part of a title.
  const asName = count(`(?: [a-z]+,? |\\()${word}\\b(?! [A-Z][a-z])`)
  return asName > asWord || (asWord === 0 && count(`\\b${word}\\b`) > 3)
}

/** A heading as it reads in mid-sentence. Only names keep their capitals. */
export function spellInSentence(title: string, prose: string): string {
  return title
    .replace(/ & /g, ' and ')
    .replace(/(?<![\w.+])(?:[A-Z][a-z]+|A(?= ))(?![\w+]|\.\w)/g, (word) =>
      word !== 'A' && isName(word, prose) ? word : word.toLowerCase()
    )
}
