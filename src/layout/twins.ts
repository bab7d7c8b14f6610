// Tells where two files say the same thing. A twin is a section's counterpart in the other file.
import {groupBy} from '../collections.js'
import {mayBeCondition} from '../document/cues.js'
import type {Document} from '../document/document.js'
import {listOwnText, makeSectionKey, makeTextKey} from '../document/gist.js'
import {findConditions} from '../document/passages.js'
import {readTitle, type Section} from '../document/sections.js'
import {listWords} from '../document/titles.js'
import {haveLabelClash} from '../edits/definitions.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import {findClaudeOnlyBlocks} from './claude-only.js'

/** The words of a title that only says what kind of file this is. */
const fileWords = listWords(
  `github copilot cursor gemini claude codex windsurf cline code cli ai agent agents assistant md cursorrules project
  repository custom rules instructions guidelines guide context development for the`
)

/** Whether a file's title names a subject that the other's does not, as "Staging" does beside "Production". */
export function hasOwnSubject({title}: Document, other: Document): boolean {
  const idle = new Set([...fileWords, ...listWords(other.title ? readTitle(other.title) : '')])
  return title !== undefined && !listWords(readTitle(title)).every((word) => idle.has(word))
}

function haveRivalTitles(one: Document, other: Document): boolean {
  return hasOwnSubject(one, other) && hasOwnSubject(other, one)
}

/** Whether a file has an opening that may limit all its text, and that the other lacks. */
function hasOwnScope(file: ParsedFile, other: ParsedFile): boolean {
  const said = new Set(listOwnText(other.document, undefined).map((fragment) => makeTextKey(fragment, other.path)))
  const addressed = findClaudeOnlyBlocks(file.document)
  const own = listOwnText(file.document, undefined).filter(
    (one) => !said.has(makeTextKey(one, file.path)) && !addressed.has(one.block)
  )
  return own.some(mayBeCondition)
}

/** For each section of a file, finds the one in `base` that has the same words in the same order, under the same headings. */
export function findTwins(file: ParsedFile, base: ParsedFile): Map<Section, Section> {
  const twins = new Map<Section, Section>()
  if (haveRivalTitles(file.document, base.document)) return twins
  if (hasOwnScope(file, base) || hasOwnScope(base, file) || haveLabelClash(file, base)) return twins
  const makeKey = (from: ParsedFile, section: Section): string => {
    const managed = section.blocks.filter(({pin}) => pin === 'region' || pin === 'template').map(({text}) => text)
    const heading = makeTextKey(section.heading, from.path)
    return [heading, ...section.path, makeSectionKey(from, section), ...managed].join('\n')
  }
  const waiting = groupBy(base.document.sections, (section) => makeKey(base, section))
  const isUnlimited = (section: Section | undefined): boolean =>
    !section || (findConditions(section, false).length === 0 && isUnlimited(section.parent))
  for (const section of file.document.sections) {
    const twin = waiting.get(makeKey(file, section))?.shift()
    const areParentsAlike = section.parent && twins.get(section.parent) === twin?.parent
    if (twin && (areParentsAlike || (isUnlimited(section.parent) && isUnlimited(twin.parent)))) twins.set(section, twin)
  }
  return twins
}

/** Whether two files differ in no more than their titles and what only Claude Code reads. */
export function areAlike(claude: ParsedFile, agents: ParsedFile): boolean {
  const readShared = ({document, path}: ParsedFile, other: ParsedFile): string => {
    const own = findClaudeOnlyBlocks(document)
    const title = haveRivalTitles(document, other.document) ? undefined : document.title
    return document.fragments
      .flatMap((one) => (own.has(one.block) || one.block === title ? [] : makeTextKey(one, path)))
      .join('\n\n')
  }
  const shared = readShared(claude, agents)
  return shared === '' || shared === readShared(agents, claude)
}
