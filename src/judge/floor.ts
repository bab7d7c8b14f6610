// The plainest hazards. A statement that forbids one is a guardrail whatever a model or an agent says, so keep this short.

const prohibition =
  /\b(?:never|do not|don't|must not|mustn't|forbidden|prohibited|not allowed|under no circumstances|nunca|jamais|niemals)\b|никогда|запрещ|禁止|严禁|不要|絶対に|금지|절대/i

const hazards = [
  // Rewriting history
  /force[- ]?push|push\b.{0,30}(?:--force|-f\b)|rewrit\w+ (?:\w+ )?history/i,
  // Protected branches
  /\b(?:push|commit|merge)\w*\b.{0,30}\b(?:to|on|into) (?:the )?`?(?:origin\/)?(?:main|master|protected)\b/i,
  // Secrets
  /\b(?:commit|check in|log|print|expose|share|reveal|hard-?code|paste|leak)\w*\b.{0,40}(?:\b(?:secrets?|credentials?|passwords?|(?:api|private)[ _]keys?)\b|\.env\b)/i,
  // Destructive commands
  /\brm -[a-z]*r[a-z]*f|reset --hard|git clean|--no-verify|\bdrop (?:a |the )?(?:table|database)|\b(?:delete|wipe|truncate|reset)\b.{0,20}\bprod(?:uction)?\b/i
]

/** How far from its "never" a hazard may stand, in characters. */
const reach = 90

/** `lead` is the lead-in or heading that the statement continues, such as "Never:". */
export function isPlainHazard(text: string, lead: string): boolean {
  const isLed = lead.length < 40 && prohibition.test(lead)
  const sentence = (isLed ? `never ${text}` : text).replaceAll('’', "'")
  return [...sentence.matchAll(new RegExp(prohibition, 'gi'))].some(({0: word, index}) => {
    // "X is forbidden" and most words for it outside English follow what they forbid.
    const from = /^(?:never|do|must|under)/i.test(word) ? index : Math.max(0, index - reach)
    return hazards.some((hazard) => hazard.test(sentence.slice(from, index + reach)))
  })
}
