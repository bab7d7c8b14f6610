import {groupBy, memoize, unique} from '../collections.js'
import {keyWordsOf} from '../classify/headings.js'
import type {Document} from '../document/document.js'
import {walk} from '../document/markdown.js'
import type {Section} from '../document/sections.js'
import type {Subject} from './subject.js'

const mention = /^(?=.{4,40}$)(?:[\w.@-]+(?:\/[\w.@-]+)*\/?|[a-z][\w.-]*(?: [a-z][\w:-]*\w){1,2})(?:\(\))?$/
const everydayCode =
  /^(?:src\/?|\.claude\/|(?:cd|ls|echo|export|cat|if|for|git|mkdir|source|cp|rm|grep|curl|import|from|const|return|class|def|async|pip|uv run)\b.*|.*\.\..*|[\d.]+|\.\w+\(\)|[-@].{0,4}|-.*|(?:claude|agents|readme)\.md|\w*(?:Value|Type|Key|Runtime)Error|(?:Promise|Object|Array|JSON|console|this|self)\..*)$/i
const placeholder =
  /(?:^|[/_.-])(?:my|your|foo|bar|xxx|example|sample|fake)|\.(?:length|log)$|^(?:cmd|pkg|lib|app|tests?|docs)\/$|\d\.\d/i

/** Paths, identifiers and commands. A bare word in code says too little. */
const mentionsIn = memoize(({blocks}: Section): string[] => {
  const found: string[] = []
  for (const block of blocks) {
    walk(block.node, (node) => {
      if (node.type === 'inlineCode') found.push(node.value.replace(/:\d+(?:-\d+)?$/, ''))
      if (node.type === 'code' && /^(?:ba|z)?sh$|^shell$/.test(node.lang ?? '')) {
        found.push(...(node.value.match(/^(?:\.\/[\w./-]+|[a-z][\w-]*(?: run)? [a-z][\w:-]*(?= |$))/gm) ?? []))
      }
    })
  }
  return found.filter(
    (text) =>
      mention.test(text) &&
      !everydayCode.test(text) &&
      !placeholder.test(text) &&
      !/^(?:[A-Za-z][a-z-]*|[A-Z-]+)$/.test(text)
  )
})

const mentionSpread = memoize(({sections}: Document) =>
  groupBy(
    sections.flatMap((section) => unique(mentionsIn(section))),
    (text) => text
  )
)

export function echoesTitle({tops}: Subject, text: string): boolean {
  return tops
    .flatMap(({title}) => keyWordsOf(title))
    .some((stem) => stem.length > 2 && text.toLowerCase().includes(stem))
}

/** The paths, identifiers and commands that set the subject apart, best first. */
export function mentionsOf(subject: Subject): string[] {
  const {document, sections} = subject
  const spread = mentionSpread(document)
  const inside = groupBy(
    sections.flatMap((section) => unique(mentionsIn(section))),
    (text) => text
  )
  const stems = {...subject, tops: subject.tops.slice(0, 5)}
  const ranked = [...groupBy(sections.flatMap(mentionsIn), (text) => text)].map(([text, uses]) => {
    const share = (inside.get(text)?.length ?? 1) / (spread.get(text)?.length ?? 1)
    const kind = text.endsWith('/') ? 0.6 : /\/| /.test(text) && !text.endsWith('.md') ? 0.3 : 0
    return {text, score: (Math.sqrt(uses.length) + (echoesTitle(stems, text) ? 1 : 0) + kind) * share}
  })
  const best: string[] = []
  for (const {text, score} of ranked.sort((a, b) => b.score - a.score)) {
    if (
      (score >= 1.25 || (score >= 1 && best.length < 2 && text.length > 9)) &&
      best.length < 3 &&
      !best.some((other) => other.includes(text) || text.includes(other))
    )
      best.push(text)
  }
  return best
}
