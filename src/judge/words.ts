const unspaced = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hangul}ー]/u
const word =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hangul}ー]+|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hangul}])[\p{L}\p{M}])+(?:'t)?|--[a-z]+|[❌🚫⛔✅⚠]/gu
const plainWord = /[a-z]+(?:'t)?|--[a-z]+/g

/** Cutting a word short makes its forms one, in any language. */
const stemLength = 6

/** A text as the models read it: the starts of its words, and pairs of characters where a script has few spaces. */
export function listStems(text: string): string[] {
  const lower = text.toLowerCase().replaceAll('’', "'")
  if (/^[\0-\x7f]*$/.test(lower)) return (lower.match(plainWord) ?? []).map(cutToStem)
  return (lower.match(word) ?? []).flatMap((run) =>
    unspaced.test(run) && run.length > 2
      ? Array.from({length: run.length - 1}, (_, at) => run.slice(at, at + 2))
      : cutToStem(run)
  )
}

function cutToStem(run: string): string {
  return (run.length > 3 && run.endsWith('s') && !run.endsWith('ss') ? run.slice(0, -1) : run).slice(0, stemLength)
}

export function listPairs(stems: string[]): string[] {
  return stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`)
}

/** A size as one of a few steps, each about half again as large as the last. */
export function roundSize(size: number): number {
  return Math.round(Math.log2(size + 1) * 1.5)
}
