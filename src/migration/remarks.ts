import {sum} from '../collections.js'
import {tokensOf} from '../classify/measure.js'
import {statementsOf} from '../classify/statements.js'
import {languageOf} from '../describe/language.js'
import {overlaps} from '../describe/lexical.js'
import type {Source} from '../layout/sources.js'
import type {Note} from '../note.js'
import {existingSkills} from '../plan/names.js'
import {listingBudget} from '../plan/propose.js'
import {logicOf} from '../logic/sections.js'
import {listingEntry} from '../runtimes/skills.js'
import {nameOf} from '../workspace/paths.js'
import type {Draft} from './draft.js'
import {brokenReferences, inboundLinks} from './references.js'
import type {Site} from './survey.js'

/** What the user should know of a source, whether or not anything moves. */
function aboutSource(source: Source): Note[] {
  const {blocks, pairs, sections} = source.document
  const at = (line: number, message: string): Note => ({...source.locate(line), message})
  const regions = pairs
    .filter(({kind}) => kind === 'region')
    .map(({open, close}) => {
      const tokens = sum(blocks.slice(open, close + 1).map(({text}) => tokensOf(text)))
      return at(
        blocks[open]?.line ?? 1,
        `Another tool manages the region that starts here, so its ${tokens} tokens stay in this file.`
      )
    })
  const hidden = blocks.filter(
    ({node, text, pin}) =>
      node.type === 'html' &&
      !pin &&
      /^<[a-z][^\n]*\n#{1,6} /i.test(text) &&
      !/^<(?:pre|script|style|textarea)/i.test(text)
  )
  return [
    ...regions,
    ...blocks
      .filter(({pin}) => pin === 'unclosed')
      .map(({line, node}) =>
        at(
          line,
          `This ${node.type === 'code' ? 'code fence' : 'HTML block'} seems to be unclosed, so the headings in it do not count and its section stays. Close it and run again.`
        )
      ),
    ...hidden.map(({line}) =>
      at(
        line,
        'The heading below this tag is part of an HTML block, so it starts no section. Put a blank line between them.'
      )
    ),
    ...(sections.length > 0 && !languageOf(source.document)
      ? [
          {
            file: source.name,
            message:
              'Guardrails cannot be recognised in its language. Read what moves, and mark rules with <!-- skillshift: keep -->.'
          }
        ]
      : [])
  ]
}

/** Text that calls its file CLAUDE.md, and is in another now. */
function selfNames(source: Source): Note[] {
  const name = nameOf(source.name)
  if (source.name === source.path && !source.document.text.includes('CLAUDE.md')) return []
  return [...statementsOf(source.document).values()].flat().flatMap(({line, sentences}) => {
    const place = source.locate(line)
    const namesItself =
      sentences.some(({text}) => /(?<![\w/~.-])(?:\.\/)?CLAUDE\.md/.test(text)) &&
      /^claude\.md$/i.test(nameOf(place.file))
    return namesItself && place.file !== source.path
      ? [
          {
            ...place,
            message: `This line names ${name === 'AGENTS.md' ? 'CLAUDE.md' : name}, whose text is now in ${source.path} and the skills. Check that it still holds.`
          }
        ]
      : []
  })
}

function aboutListing(site: Site, {moves}: Draft): Note[] {
  const made = moves.filter(({destination}) => destination === 'skill')
  if (made.length === 0) return []
  const skills = [...existingSkills(site.snapshot, site.layout), ...made]
  const paths = new Map(made.map(({name, path}) => [name, path]))
  const size = sum(skills.map((skill) => listingEntry(skill).length))
  const twins = overlaps(skills).flatMap(([a, b]) => {
    const file = paths.get(b) ?? paths.get(a)
    return file
      ? [
          {
            file,
            message: `The skills ${a} and ${b} would answer the same requests. Merge them, or sharpen their descriptions.`
          }
        ]
      : []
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
    ...(site.layout.isPrompt ? [{file: site.target, message: prompt}] : []),
    ...sources.flatMap((source) =>
      [...selfNames(source), ...brokenReferences(source, moveOf)].sort((a, b) => (a.line ?? 0) - (b.line ?? 0))
    ),
    ...inboundLinks(site, draft.anchors, new Set(draft.changes.map(({path}) => path))),
    ...unconverted,
    ...aboutListing(site, draft)
  ]
}
