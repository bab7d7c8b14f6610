// Notes on the text of the files that are migrated.
import {sum} from '../collections.js'
import type {Block} from '../document/blocks.js'
import {conflictName} from '../document/pairs.js'
import {listLinesNaming} from '../layout/signs.js'
import {type Note} from '../note.js'
import type {JudgedSource} from '../plan/judged.js'
import {explainWhyFixed} from '../plan/rulings.js'
import {countTokens} from '../tokens/count.js'
import {nameOf} from '../workspace/paths.js'

/** In blocks. A shorter region that another tool manages is not worth a word. */
const shortRegion = 3

/** Names what hides a file's headings or holds its text in place. It is said whether or not anything moves. */
export function describeObstacles({
  document: {blocks, pairs, sections},
  name,
  locate,
  judgement
}: JudgedSource): Note[] {
  const notes: Note[] = []
  const add = (block: Block | undefined, message: string): number => notes.push({...locate(block?.line ?? 1), message})
  for (const {name: region, open, close} of pairs.filter(({kind}) => kind === 'region')) {
    const tokens = sum(blocks.slice(open, close + 1).map(({text}) => countTokens(text)))
    if (region === conflictName)
      add(blocks[open], 'A merge conflict starts here, and stays whole. Resolve it, and run the command again.')
    else if (close - open > shortRegion)
      add(blocks[open], `Another tool manages the region that starts here, so its ${tokens} tokens stay in this file.`)
  }
  for (const block of blocks.filter(({pin}) => pin === 'unclosed')) {
    const what = block.node.type === 'code' ? 'code fence' : 'HTML block'
    add(
      block,
      `This ${what} seems to be unclosed, so the headings in it do not count and its section stays. Close it and run again.`
    )
  }
  const hiding = pairs.find(
    ({kind, name: tag, open, close}) =>
      kind === 'example' &&
      (tag.toLowerCase() === '<details>' || sections.length === 0) &&
      blocks.slice(open, close).some(({node}) => node.type === 'heading')
  )
  if (hiding)
    add(
      blocks[hiding.open],
      `Headings inside ${hiding.name} start no section. To split at them, put each above its tag.`
    )
  const message =
    'Guardrails cannot be recognised in its language. Read what moves, and mark rules with <!-- skillshift: keep -->.'
  return sections.length > 0 && !judgement.language ? [...notes, {file: name, message}] : notes
}

/** Names the lines that call their file CLAUDE.md, and are in another now. */
export function describeSelfNames({document, path, locate}: JudgedSource): Note[] {
  const message = `This line names CLAUDE.md, whose text is now in ${path} and the skills. Check that it still holds.`
  const places = listLinesNaming(document, 'CLAUDE.md').map(locate)
  return places.filter(({file}) => file !== path && /^claude\.md$/i.test(nameOf(file))).map((it) => ({...it, message}))
}

/** Names each section that a skill has in other words. */
export function describeRivals(source: JudgedSource): Note[] {
  return [...source.holders].flatMap(([section, {isSame}]) => {
    const obstacle = isSame || section.marker ? undefined : explainWhyFixed(source, section)
    return obstacle?.startsWith('is in the skill')
      ? [{...source.locate(section.heading.line), message: `"${section.title}" stays, since it ${obstacle}.`}]
      : []
  })
}

const namesItself = /\b(?:this (?:file|document)|here|(?:CLAUDE|AGENTS)\.md)\b/i
const placesDetails =
  /\b(?:details?|deep[- ]dives?|long[- ]form|detailed \w+)\b.{0,60}\b(?:belongs?|go(?:es)?|lives?) (?:in|under|to)\b|\b(?:put|move|keep) (?:\w+ )?(?:details?|detailed \w+) (?:in|under|to)\b/i

/** A file may say where its details belong, and that may be another place than skills. */
export function describeOwnPlace({judgement, locate}: JudgedSource): Note[] {
  const found = judgement.statements.find(
    ({text, previous}) => placesDetails.test(text) && namesItself.test(`${previous} ${text}`) && !/skill/i.test(text)
  )
  if (!found) return []
  const message = `It says where details belong: "${found.text.slice(0, 160)}" See that skills agree with that.`
  return [{...locate(found.line), message}]
}
