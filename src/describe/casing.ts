import {rankWord} from '../tokens/count.js'

/**
 * Whether a capitalised word is a name. The author's prose tells, and otherwise the tokenizer's vocabulary does, which
 * ranks "Python" before "python" and "template" before "Template".
 */
function isName(word: string, prose: string): boolean {
  const lower = word.toLowerCase()
  const count = (pattern: string): number => prose.match(new RegExp(pattern, 'g'))?.length ?? 0
  const asWord = count(`(?<![\\w/.-])${lower}s?(?![\\w/-])`)
  // Beside another capital it may be part of a title.
  const asName = count(` [a-z]+,? ${word}\\b(?! [A-Z][a-z])`)
  if (asName !== asWord) return asName > asWord && (asName > 1 || rankWord(word) <= 2 * rankWord(lower))
  return rankWord(word) < 0.8 * rankWord(lower)
}

/** A heading as it reads in mid-sentence. Only names keep their capitals. */
export function spellInSentence(title: string, prose: string): string {
  return title
    .replace(/ & /g, ' and ')
    .replace(/(?<![\w.+])(?:[A-Z][a-z]+|A(?= ))(?![\w+]|\.\w)/g, (word) =>
      word !== 'A' && isName(word, prose) ? word : word.toLowerCase()
    )
}
