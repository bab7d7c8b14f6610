// The signs by which one piece of text leans on another. Where they are silent, passages.ts goes by structure.
import type {Nodes} from 'mdast'

/** A block or a fragment. */
interface Text {
  node: Nodes
  text: string
}

const longestLabel = 80

// These read lower case, since a pattern that ignores case in all scripts is slow.
const exception =
  /^\W*(?:however|but|though|although|otherwise|instead|that said|still|even so|only (?:if|when)|override|sin embargo|pero|salvo|porém|mas|cependant|mais|sauf|jedoch|aber|außer)\b|^\P{L}*(?:однако|но |кроме|ただし|但|しかし|不过|除非|단,|다만|하지만)|(?:^.{0,30}|\b(?:the|an|one|only) )\bexceptions?|\b(?:exempt|excep[cç]|ausnahme)|\b(?:not|n't|no longer) appl(?:y|ies)\b|^\W*(?:except|unless)\b|исключени|例外|예외/u
const backReference =
  /^\W*(?:this(?! (?:document|file|guide|project|repo))|that|these|those|it|they|such|both|doing so|then|if so|in that case|the same|the above|why|reason|rationale|because|esto|isso|cela|dies)\b|^\P{L}*(?:это|これ|それ|この|その|这|否则|이는|이것)/u
const condition =
  /\b(?:only|solely|appl(?:y|ies|icable)|legacy|deprecated|obsolete|outdated|superseded|no longer|skip this|ignore this|solo|sólo|apenas|somente|uniquement|seulement|nur)\b|^\W*(?:if|when|unless|for|on|in)\b|только|のみ|場合|限り|仅|只|适用|경우|에만|전용/u

/** "Run this:" and "**Never:**" say nothing without what follows. */
export function isLeadIn({node, text}: Text): boolean {
  return /^(?:paragraph|listItem|blockquote)$/.test(node.type) && /[:：][*_\s]*$/.test(text.slice(-20))
}

/** A short line in bold or in capitals, which authors use as a heading. */
export function isLabel({node, text}: Text): boolean {
  const isBold = /^[^\p{L}\p{N}*]*\*\*[^*\n]+\*\*[^\p{L}\p{N}]*$/u.test(text.slice(0, longestLabel))
  if (node.type === 'paragraph' && /^\*\*(?:[^*\n]|\*(?!\*)){1,600}:\*\*\s*$/.test(text)) return true
  const isCapitals =
    /^[A-Z]{2}[A-Z\d &/-]+(?:\([^()\n]*\))?$/.test(text) && !/\b(?:NEVER|NOT?|ALWAYS|MUST)\b/.test(text)
  return (
    node.type === 'paragraph' && text.length < longestLabel && (isBold || isCapitals) && !/[.!。！]\**\s*$/.test(text)
  )
}

/** Whether it limits the text above it, as "However, …" and "Exception:" do. */
export function isException({text}: Text): boolean {
  return exception.test(
    text
      .slice(0, 160)
      .toLowerCase()
      .replace(/^\s*\d+[.)]/, '')
  )
}

export function refersBack({text}: Text): boolean {
  return backReference.test(text.slice(0, 40).toLowerCase())
}

/** Whether it may say when the text below it holds. */
export function mayBeCondition({text}: Pick<Text, 'text'>): boolean {
  return condition.test(text.toLowerCase())
}
