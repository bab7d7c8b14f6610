import type {Problem} from '../finding.js'
import {quote, remarksIn, type Remark} from '../remarks.js'
import type {Scope} from '../scope.js'
import * as words from './words.js'

/** The cache is lost from the first changed byte on, so a change matters less the later it comes. */
const earlyLines = 30

/** The sentence next to a rule, or a list below it, may give the measure. */
function isVague({type, text, line, isElaborated}: Remark, at: number, all: Remark[]): boolean {
  if (type !== 'prose' || isElaborated || /\d/.test(text)) return false
  const [previous, next] = [all[at - 1], all[at + 1]]
  const standsAlone = previous?.line !== line && next?.line !== line && !next?.lead.endsWith(text)
  return standsAlone && words.vagueRules.some((rule) => rule.test(text))
}

export function vagueRules({pages}: Scope): Problem[] {
  return pages
    .flatMap((page) => remarksIn(page).filter(isVague))
    .map((remark) => ({
      id: 'vague-rule',
      file: remark.file,
      line: remark.line,
      message: `${quote(remark)} gives nothing to check.`,
      fix: 'Give a number, a command or an example, or delete it.'
    }))
}

function isVolatile(line: string): boolean {
  const plain = line.slice(0, 300).replace(/[*_`]/g, '')
  const at = plain.search(words.date)
  return at < 0 ? words.movingStatus.test(plain) : words.movingDate.test(plain.slice(0, at))
}

export function volatileText({pages}: Scope): Problem[] {
  return pages.flatMap(({path, document}) => {
    const sent = document.blocks.filter(
      ({node, line}) => line <= earlyLines && !['code', 'yaml', 'html'].includes(node.type)
    )
    const lines = sent.flatMap((block) => block.text.split('\n').map((text, at) => ({text, line: block.line + at})))
    const found = lines.find(({text, line}) => line <= earlyLines && isVolatile(text))
    if (!found || (found === lines.at(-1) && sent.at(-1) === document.blocks.at(-1))) return []
    return {
      id: 'volatile-text',
      file: path,
      line: found.line,
      message: `${quote(found)} changes often, and each change breaks the prompt cache for all the text below it.`,
      fix: 'Delete it, or move it to the end of the file.'
    }
  })
}
