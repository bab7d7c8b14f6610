import {unique} from '../../collections.js'
import type {Remark} from '../remarks.js'
import * as words from './words.js'

/** What a remark says on a matter that has one right answer. */
export interface Stance {
  topic: string
  value: string
  /** A command only shows a choice; a minimum allows later versions. */
  force: 'chooses' | 'forbids' | 'shows' | 'minimum'
  /** What a tool is named for, if not for everything. */
  job?: 'install' | 'other'
  /** The languages or parts of the project that it is limited to. */
  limits: string
  remark: Remark
}

type StanceClaim = Pick<Stance, 'topic' | 'value' | 'force' | 'job'>

const toolNames = words.rivalTools.flat().join('|')
// Code that goes on after the name is a command, not the tool.
const tool = `(?!\`\\w+ )\`?(${toolNames})\`?(?![\\w/-]|\\.\\w| (?:install|run|test|add|ci|publish|link|pack|audit|build|pip|sync)\\b)`
const mentionsTool = new RegExp(`\\b(?:${toolNames})\\b`, 'i')
const choosesTool = new RegExp(
  `(?:(?<!(?:not|never|n't) )\\buses? (?:only )?|package manager(?::| is) |^\\W*(?:always )?(?:install|add|manage) (?:\\w+ ){0,2}(?:with|using|via) )${tool}`,
  'gi'
)
const forbidsTool = new RegExp(`(?:\\b(?:not|never|don't)(?: use)?|instead of|rather than) ${tool}`, 'gi')
const runsTool = new RegExp(`(?:^\\s*(?:\\$ )?|\`|&& )(${toolNames})(?= )`, 'g')
const version = new RegExp(
  `(?<![\\w-])(${words.versionedTools})(?::| version:?)? ?(>=? ?|≥ ?)?v?(\\d{1,2}(?:\\.\\d+){0,2})(?:\\.x)?(\\+| or (?:later|newer|higher|above))?(?![\\w-]|\\.\\d|[,/] ?\\d| (?:and|to) \\d)`,
  'gi'
)

/** "Use yarn for publishing" divides the work between two tools; "for everything" does not. */
function jobIn(text: string): Stance['job'] {
  const [, purpose] = /^`? (?:only )?(?:for|to) (?!all\b|every|(?:package|dependency) manage)(.*)/i.exec(text) ?? []
  return purpose === undefined
    ? undefined
    : /^(?:install|add|manag|dependenc|packages)/i.test(purpose)
      ? 'install'
      : 'other'
}

function toolClaim(name: string, force: Stance['force'], job?: Stance['job']): StanceClaim {
  const value = name.toLowerCase()
  return {topic: words.rivalTools.find((rivals) => rivals.includes(value))?.join() ?? '', value, force, job}
}

function toolClaims({text, type, lead}: Remark): StanceClaim[] {
  if (!mentionsTool.test(text)) return []
  const named = (pattern: RegExp, force: Stance['force']): StanceClaim[] =>
    type === 'code'
      ? []
      : [...text.matchAll(pattern)].map(({0: words, 1: name = '', index}) =>
          toolClaim(
            name,
            force,
            /^\W*(?:always )?(?:install|add)/i.test(words) ? 'install' : jobIn(text.slice(index + words.length))
          )
        )
  const isAdvised = !words.negation.test(text) && !words.badExample.test(`${text} ${lead}`) && !words.hedge.test(lead)
  const commands = [...text.matchAll(runsTool)].filter(
    (match) => isAdvised && words.projectCommand.test(text.slice(match.index + match[0].length))
  )
  return [
    ...named(choosesTool, 'chooses').filter(({job}) => job !== 'other'),
    ...named(forbidsTool, 'forbids').filter(({job}) => job !== 'other'),
    ...commands.map(({0: start, 1: name = '', index}) =>
      toolClaim(name, 'shows', /^ (?:install|i|ci|add)\b/.test(text.slice(index + start.length)) ? 'install' : 'other')
    )
  ]
}

function styleClaims({text}: Remark): StanceClaim[] {
  const advice = text.replace(/\b(?:not|never|no|don't|avoid|instead of|rather than|over)\b[^,;.]*/gi, '')
  const claims: StanceClaim[] = []
  const claim = (topic: string, values: (string | undefined)[]): void => {
    const [value, other] = unique(values.filter((one) => one !== undefined))
    if (value && !other) claims.push({topic, value: value.toLowerCase(), force: 'chooses'})
  }
  if (/indent|^\W*(?:always )?(?:use|prefer) (?:tabs|(?:\d )?spaces)\W*$/i.test(advice)) {
    claim('indentation', [
      /\btabs?\b(?! ?(?:width|size))/i.exec(advice)?.[0].slice(0, 3),
      /\bspaces?\b/i.exec(advice)?.[0].slice(0, 5)
    ])
    claim('indent width', advice.match(/\b\d(?=[ -]spaces?\b)/gi) ?? [])
  }
  if (/^\W*(?:always )?(?:use|prefer) \w+ quotes(?: for strings)?\W*$/i.test(advice))
    claim('quotes', advice.match(/single|double/gi) ?? [])
  return claims
}

function versionClaims({text}: Remark): StanceClaim[] {
  if (words.negation.test(text) || !words.declaration.test(text)) return []
  const claims = [...text.matchAll(version)].map(([, name = '', from, value = '', plus]): StanceClaim => {
    const topic = `${name.toLowerCase().replace(/^node.*/, 'node')} version`
    return {topic, value, force: from || plus || /\b(?:minimum|at least)\b/i.test(text) ? 'minimum' : 'chooses'}
  })
  // A sentence with two versions of one tool compares them.
  return claims.filter((claim) => claims.every((other) => other === claim || other.topic !== claim.topic))
}

export function stancesOf(remark: Remark): Stance[] {
  const claims = [
    ...toolClaims(remark),
    ...(remark.type === 'prose' ? [...styleClaims(remark), ...versionClaims(remark)] : [])
  ]
  if (
    claims.length === 0 ||
    words.hedge.test(remark.text.replace(/ or (?:later|newer|higher|above|`?(?:npm|yarn|pnpm|bun|pip)\b)/gi, ''))
  )
    return []
  const context = [...remark.headings, remark.lead, remark.text].join('\n').toLowerCase()
  const limits = unique([
    ...(context.match(words.qualifier) ?? []),
    ...(context.match(/(?<=\bcd |\b(?:in|under|inside) `)[\w./-]+|(?<=`)[\w.-]+(?:\/[\w-]*)+(?=`)/g) ?? [])
  ])
  return claims.map((claim) => {
    // "Python 3.12" is not limited to Python by naming it.
    const own = limits.filter((limit) => claim.topic !== `${limit} version`)
    return {...claim, limits: own.sort().join(), remark}
  })
}
