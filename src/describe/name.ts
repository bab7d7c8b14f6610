import {builtInCommands, reservedWord} from '../runtimes/skill-spec.js'
import {makeSlug} from './slug.js'
import {isVague, type Subject} from './subject.js'
import {findUsualSubject} from './usual.js'

/** A heading of more words than this is a sentence, and its first few would be no name. */
const longestHeading = 6

function makeTitleSlug(title: string): string {
  const clauses = title
    .replace(/^how (?:to|do i) |^when |^new: /i, '')
    .split(/\s+[-–—]+\s+|\s*[:：—]\s*|[,;] (?=not|never|but)/)
  const isName = (clause: string): boolean => makeSlug(clause) !== '' && !isVague(clause) && !/^\S+ \d+$/.test(clause)
  const clause = clauses.find(isName) ?? title
  const bare = clause
    .replace(/\b(?:an?|the) new /i, '')
    .replace(/^(?:key|important|mandatory|critical|current|advanced) | (?:overview|documentation|details|notes)$/gi, '')
  const [start = ''] = bare.split(/ (?:for|in|with|from|via|when|before|after|that|is|are|must|should) /i)
  if (bare.split(' ').length <= longestHeading)
    return makeSlug(isVague(bare) || /^\S+(?:al|ed)$/.test(bare) ? clause : bare)
  const isPhrase = start.split(' ').length <= longestHeading - 2 && start.includes(' ')
  return makeSlug(isPhrase ? start : bare)
}

function* proposeNames(subject: Subject, place: string): Generator<string> {
  const {titles, parent = '', topics, files} = subject
  const shared = titles.length > 1 && !parent && findUsualSubject(subject)
  if (shared) yield shared.name
  const slugs = titles.map(makeTitleSlug).filter(Boolean)
  const isPair = slugs.length === 2 && slugs.join('-').split('-').length <= 4 && slugs.join().length < 40
  const base =
    (slugs.length > 1 ? (isPair && !parent ? slugs.join('-and-') : makeTitleSlug(parent)) : '') || (slugs[0] ?? '')
  if (slugs.length === 1 && parent && isVague(base)) yield makeTitleSlug(parent)
  if (slugs.length === 1 && parent && base.split('-').length < 3) yield makeSlug(`${makeTitleSlug(parent)} ${base}`)
  if (isVague(base) && topics.length === 1) yield makeTitleSlug(topics[0] as string)
  yield base
  if (base && place) yield makeSlug(`${place} ${base}`)
  if (base && isVague(base)) yield `project-${base}`
  if (base) yield `${base}-guide`
  const fileNames = files.map((path) => /([^/.]+)[^/]*\/?$/.exec(path)?.[1] ?? '')
  for (const word of [...slugs.slice(0, 1), ...topics, ...fileNames].filter((other) => makeSlug(other) !== base))
    yield makeSlug(`${word} ${base}`)
  // A heading in a script that has no Latin spelling leaves only the names in its text.
  if (!base) yield* subject.readContents().entries.slice(0, 1).map(makeSlug)
  yield `project-${base || 'notes'}`
  for (let number = 2; ; number++) yield `${base || 'topic'}-${isVague(base) ? 'page-' : ''}${number}`
}

/** A valid name that says the subject and is not taken. `place` is the package's name, which resolves a clash. */
export function chooseName(subject: Subject, taken: ReadonlySet<string>, place: string): string {
  const candidates = proposeNames(subject, place)
  for (;;) {
    const words = (candidates.next().value as string).split('-')
    const name = words.filter((word) => !reservedWord.test(word)).join('-')
    if (name.length > 1 && !isVague(name) && !taken.has(name) && !builtInCommands.has(name)) return name
  }
}
