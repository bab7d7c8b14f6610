// A hook blocks only what the text plainly forbids. Whatever around a rule might narrow it makes the hook ask instead.
import {makeWordSet} from '../text.js'
import type {Check} from './model.js'
import type {HookParagraph} from './sentences.js'
import {exception} from './words.js'

/** A heading made of these, and of the rule's own words, limits nothing. */
const general =
  makeWordSet(`rules rule guardrails guidelines guideline conventions constraints restrictions boundaries instructions principles policy
  policies standards practices best requirements notes reminders gotchas safety security general global core key hard golden ground critical
  important mandatory forbidden prohibited banned never do dos don t ts not and or the of for to always must strict non negotiable things
  what avoid project repository repo agent agents claude ai md coding code style development dev workflow commands actions operations tooling tools
  git version control commits commit branches package packages manager management dependencies generated files formatting`)

/** A sentence with one of these allows something, or makes it depend on something. */
const leeway =
  /\b(?:can|may|could|allow\w*|permit\w*|ok|okay|fine|safe|acceptable|go ahead|feel free|welcome|(?:if|when\w*) (?:\w+ ){0,3}(?:user|asked|told|you|need\w*|necessary|required|approv\w+)|unless|except\w*|exempt|only|but|however|otherwise|until|sometimes|usually|normally|generally|default|appl(?:y|ies)|overrid\w+|relax\w*)\b/i
/** With one of these, a rule may mean only one form of the command. */
const partOnly = /\b(?:whole|full|entire|bare|alone|single|specific|arguments?|flags?|options?|pass|without)\b/i
const example =
  /\b(?:bad|good|wrong|examples?|sample|e\.g|before|old|outdated|template|prompt|say|write|reply|quote)\b/i

const listDoubtWords = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? []

export function isExample({isQuoted, above, leads}: HookParagraph): boolean {
  return (
    (above.length < 80 && (isQuoted || above.endsWith(':')) && example.test(above)) ||
    leads.some((lead) => /\b(?:examples?|bad|anti-?patterns?)\b/i.test(lead))
  )
}

/** `sentence` is the rule, and is one of the paragraph's. */
export function isInDoubt(
  {sentences, headings, leads, below, introductions}: HookParagraph,
  sentence: string,
  check: Check
): boolean {
  const maskCode = (text: string): string => text.replace(/`[^`]*`/g, '_')
  const context = [...sentences, ...below, ...leads.slice(headings.length)].map(maskCode)
  if (context.some((text) => leeway.test(text))) return true
  if (introductions.some((text) => exception.test(text) || /\b(?:only|appl(?:y|ies))\b/i.test(text))) return true
  const isGitHazard = 'commands' in check && /^git (?:push .|\w+ --no-verify)/.test(check.commands[0] ?? '')
  if ('commands' in check && !isGitHazard && context.some((text) => partOnly.test(text))) return true
  const own = new Set(listDoubtWords(sentence))
  const isScoped = [...headings.slice(1), ...leads.slice(headings.length).filter((lead) => lead.length < 40)].some(
    (title) => listDoubtWords(title).some((word) => !general.has(word) && !own.has(word) && word !== 'you')
  )
  // These few do harm under any topic, though not for any reader.
  return isGitHazard ? leads.some((lead) => /\b(?:sub-?agents?|mode|role|only)\b/i.test(lead)) : isScoped
}
