import {sum} from '../collections.js'
import {countTokens} from '../tokens/count.js'
import {statementsOf} from '../classify/statements.js'
import {languageOf} from '../describe/language.js'
import {overlaps} from '../describe/lexical.js'
import type {Block} from '../document/blocks.js'
import {fallsBack, hasClaudeFile, hiddenFolders, hiddenNotes} from '../layout/hidden.js'
import type {Source} from '../layout/sources.js'
import type {Note} from '../note.js'
import {existingSkills} from '../plan/names.js'
import {listingBudget} from '../plan/propose.js'
import {logicOf} from '../logic/sections.js'
import {listingEntry} from '../runtimes/skills.js'
import {nameOf} from '../workspace/paths.js'
import {onDisk, withChanges} from '../workspace/snapshot.js'
import type {Draft} from './draft.js'
import {inboundLinks} from './inbound-links.js'
import {brokenReferences} from './references.js'
import type {Site} from './survey.js'

const mostLinesNamed = 8

/** What is wrong with a block, so that the headings in it or below it are not seen. */
function faultOf({node, text, pin}: Block): string | undefined {
  if (pin === 'unclosed') {
    const what = node.type === 'code' ? 'code fence' : 'HTML block'
    return `This ${what} seems to be unclosed, so the headings in it do not count and its section stays. Close it and run again.`
  }
  const hidesHeading = node.type === 'html' && !pin && /^<(?!pre|script|style|textarea)[a-z][^\n]*\n#{1,6} /i.test(text)
  return hidesHeading
    ? 'The heading below this tag is part of an HTML block, so it starts no section. Put a blank line between them.'
    : undefined
}

/** What the user should know of a source, whether or not anything moves. */
function aboutSource({document, name, locate}: Source): Note[] {
  const {blocks, pairs, sections} = document
  const regions = pairs
    .filter(({kind}) => kind === 'region')
    .map(({open, close}) => {
      const tokens = sum(blocks.slice(open, close + 1).map(({text}) => countTokens(text)))
      const message = `Another tool manages the region that starts here, so its ${tokens} tokens stay in this file, for the clients that read it.`
      return {...locate(blocks[open]?.line ?? 1), message}
    })
  const faults = blocks.flatMap((block) => {
    const message = faultOf(block)
    return message ? [{...locate(block.line), message}] : []
  })
  const message =
    'Guardrails cannot be recognised in its language. Read what moves, and mark rules with <!-- skillshift: keep -->.'
  return [...regions, ...faults, ...(sections.length > 0 && !languageOf(document) ? [{file: name, message}] : [])]
}

/** One note for all the lines that call their file CLAUDE.md, and are in another now. */
function selfNames({document, path, locate}: Source): Note[] {
  if (!document.text.includes('CLAUDE.md')) return []
  const [first, ...rest] = [...statementsOf(document).values()]
    .flat()
    .filter(({sentences}) => sentences.some(({text}) => /(?<![\w/~.-])(?:\.\/)?CLAUDE\.md(?!`? files)/.test(text)))
    .map(({line}) => locate(line))
    .filter(({file}) => file !== path && /^claude\.md$/i.test(nameOf(file)))
  if (!first) return []
  const lines =
    rest
      .slice(0, mostLinesNamed)
      .map(({line}) => line)
      .join(', ') + (rest.length > mostLinesNamed ? ' and more' : '')
  const also = rest.length > 0 ? `, and at ${rest.length > 1 ? 'lines' : 'line'} ${lines}` : ''
  const message = `This line names CLAUDE.md, whose text is now in ${path} and the skills. Check that it still holds${rest.length > 0 ? ' here' : ''}${also}.`
  return [{...first, message}]
}

/** What a new CLAUDE.md changes in the files that Claude Code loads. A batch looks after the other packages itself. */
function aboutLoading({snapshot, layout: {bridge, folder}, inBatch}: Site, {changes}: Draft): Note[] {
  if (!bridge?.agents || hasClaudeFile(snapshot, folder)) return []
  if (!fallsBack(onDisk(snapshot), folder)) {
    const message =
      'Claude Code has not been loading this file, and will through the new CLAUDE.md. It counts in both figures.'
    return [{file: bridge.agentsPath, message}]
  }
  return inBatch ? [] : hiddenNotes(hiddenFolders(snapshot, withChanges(snapshot, changes), [folder]))
}

function aboutListing(site: Site, {moves}: Draft): Note[] {
  const made = moves.filter(({destination}) => destination === 'skill')
  if (made.length === 0) return []
  const skills = [...existingSkills(site.snapshot, site.layout), ...made]
  const paths = new Map(made.map(({name, path}) => [name, path]))
  const size = sum(skills.map((skill) => listingEntry(skill).length))
  const twins = overlaps(skills).flatMap(([a, b]) => {
    const file = paths.get(b) ?? paths.get(a)
    const message = `The skills ${a} and ${b} would answer the same requests. Merge them, or sharpen their descriptions.`
    return file ? [{file, message}] : []
  })
  const message = `The skill listing has ${size} characters, over Claude Code's budget of about ${listingBudget}, so some descriptions will be dropped. Remove or merge skills.`
  return size > listingBudget ? [...twins, {file: site.layout.store, message}] : twins
}

export function remarksOn(site: Site, draft: Draft): Note[] {
  const sources = site.sources.filter(({shared}) => !shared)
  const always = [
    ...sources.flatMap(aboutSource),
    ...site.layout.notes.filter(() => draft.changes.length > 0 || !site.layout.bridge)
  ]
  if (draft.changes.length === 0) return always
  const parts = draft.moves.flatMap((move) => move.parts.map((part) => ({...part, move})))
  const moveOf = new Map(parts.map(({section, move}) => [section, move]))
  const unconverted =
    draft.options.scripts === false
      ? []
      : parts.flatMap(({source, section}) =>
          logicOf(section).problems.map(({line, message}) => ({
            ...source.locate(line),
            message: `${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.?$/, '.')}`
          }))
        )
  const prompt = 'The agent that gets this prompt needs a way to read files, or it cannot open the skills.'
  return [
    ...always,
    ...site.bridge.notes,
    ...aboutLoading(site, draft),
    ...(site.layout.isPrompt ? [{file: site.target, message: prompt}] : []),
    ...sources.flatMap((source) =>
      [...selfNames(source), ...brokenReferences(source, moveOf)].sort((a, b) => (a.line ?? 0) - (b.line ?? 0))
    ),
    ...inboundLinks(site, draft.anchors, new Set(draft.changes.map(({path}) => path))),
    ...unconverted,
    ...aboutListing(site, draft)
  ]
}
