import {stripVTControlCharacters} from 'node:util'

const emphasis =
  /\s*[([（](?:[^()[\]（）]*\b(?:mandatory|critical|important|required|recommended|optional|must|new|v?\d[\d.]*|#\d+)\b[^()[\]（）]*|必須|重要)[)\]）]/gi
const numbering =
  /^(?:(?:section|chapter|part|§)\s*)?(?:\d+(?:\.\d+)*[a-z]?[.):、](?!\d)\s*|\d{1,2}(?:\.\d+)*\s+|[IVX]+\.\s+|[A-Z][.)]\s+|[一二三四五六七八九十]+、)(?:[-–—]\s+)?/i
const shouting =
  /^(?:critical|important|mandatory|warning|note|optional|required)\s*[:!—–-]\s*|\s*[-—–:]\s*(?:critical|important|mandatory|required)!*$/i

/** A heading without its numbering, emoji and shouting. */
export function plainTitle(title: string): string {
  return stripVTControlCharacters(title.slice(0, 300))
    .replace(/[\p{Extended_Pictographic}\p{Cc}]|\u200d|\u20e3|\ufe0f|\{#[^}]*\}/gu, '')
    .replace(emphasis, '')
    .trim()
    .replace(numbering, '')
    .replace(shouting, '')
    .replace(/(?<=[a-z]\S*) +NEW\W*$/, '')
    .replace(/[\s:：!?.]+$/, '')
    .trim()
}

/** A plain title without what stands in brackets, which is mostly a path or a remark. */
export function shortTitle(title: string): string {
  const plain = plainTitle(title)
  return plain.replace(/\s*[(（][^)）]*[)）]/g, '').trim() || plain
}

export function listWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
}

/** The number that starts a heading such as "6. Commit" or "Step 6". */
export function readNumber(title: string): number | undefined {
  const [, digits] = /^\W*(?:\w+ )?(\d+)/.exec(title) ?? []
  return digits === undefined ? undefined : Number(digits)
}
