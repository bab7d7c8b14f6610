// The word lists of the rules. Each is matched without regard to case.

function makeWordPattern(words: string, flags = 'i'): RegExp {
  return new RegExp(`(?<![\\w-])(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})(?![\\w-])`, flags)
}

/** Copies of a file for different clients differ in these on purpose. */
export const clientNames = makeWordPattern(
  'claude(?:_code|\\.md|\\.ai)? codex agents?(?:\\.md)? gemini(?:\\.md)? copilot cursor ai assistants?',
  'gi'
)

/** Near a name, these say that it need not exist. */
export const notYetOrNoMore = makeWordPattern(
  `e\\.g examples? like such_as not no never don't instead avoid if will would planned future todo removed deleted
  deprecated legacy old was were formerly previously renamed moved replaced optional upstream downstream external`
)

/** Near a path, these imply that it does not exist yet. */
export const toBeMade = makeWordPattern(
  'creates? created creating generate[sd]? add adding new writes? written outputs? saves? saved produces? templates?'
)

export const placeholder =
  /(?:^|[^a-z])(?:foo|bar|baz|my|your|some|example|sample|name|path\/to)(?![a-z])|xx|XX|yyyy|YYYY|nnn|NNN|[A-Z_]{2}_?NAME|Name|\bMy[A-Z]|\.\.|(?:^|[/_-])[A-Z](?:[/._-]|$)/
