import {unique} from '../src/collections.js'
import {mayBeCondition} from '../src/document/cues.js'
import {writeFrontMatter} from '../src/document/front-matter.js'
import {phrases} from '../src/document/phrases.js'
import {listAncestors} from '../src/document/sections.js'
import {listWords, plainTitle} from '../src/document/titles.js'
import {insert, move as moveAll, type Page, type Piece, type Slice} from '../src/edits/edits.js'
import {writeHeading} from '../src/edits/markdown.js'
import type {Package} from '../src/layout/sources.js'
import type {HostSkill} from '../src/plan/hosts.js'
import {listHeadedSections} from '../src/plan/links.js'
import type {Excerpt, Move} from '../src/plan/resolved.js'
import {readSkillsBelow} from '../src/runtimes/skills.js'
import {writeWhen} from '../src/triggers/when.js'
import {join, nameOf, relative} from '../src/workspace/paths.js'
import {fileAt, kindOf} from '../src/workspace/snapshot.js'
import {hashIndexEntry, writeIndexEntry} from './index-block.js'
import {layOutSkill} from './references.js'

/** In a skill's `metadata`: the file that its text came from, and the hash of its entry in the index. */
export const originPattern = /^ +skillshift: ["']?(?:moved )?from (.+), index (?:line checksum )?(\w{6})/m

export const hasMadeTitle = ({text}: {text: string}): boolean => /^ +skillshift: .*, title added/m.test(text)

/** An excerpt's text, with its top headings at this depth. Without one they keep theirs. */
export function sliceExcerpt({source, fragments, copies, links}: Excerpt, top?: number): Slice[] {
  const headed = listHeadedSections(fragments)
  // A tag has no depth to shift, and an underlined heading of several lines can be written at no other.
  const keepsDepths =
    !top || [...headed].some(({heading, closingTag}) => closingTag ?? heading.text.split('\n').length > 2)
  return fragments.map((fragment) => {
    const {section, block} = fragment
    const first = section && (listAncestors(section)[0] ?? section)
    const depth = !keepsDepths && first && block === section.heading ? section.depth + top - first.depth : undefined
    return {
      kind: copies.has(fragment) ? 'copy' : 'move',
      file: source,
      fragment,
      depth,
      links: links.filter((link) => link.fragment === fragment)
    }
  })
}

/** New text goes under a skill's title, unless that is a heading from the root, or something there may limit the text. */
function chooseDepthInHost({file: {document}}: HostSkill): number {
  const [title, ...others] = document.sections.filter(({depth}) => depth === 1)
  const opening = title?.passages[0]?.blocks[0]
  const isFromRoot = title !== undefined && originPattern.test(document.text) && !hasMadeTitle(document)
  return isFromRoot || others.length > 0 || (opening?.node.type === 'paragraph' && mayBeCondition(opening)) ? 1 : 2
}

/** A heading is the skill's title only if the skill has all that was below it, and nothing else. */
function chooseDepth({host, excerpts}: Move): number {
  if (host) return chooseDepthInHost(host)
  const tops = excerpts.flatMap(({fragments, copies}) =>
    fragments
      .filter(({block, section}) => block === section?.heading && !section.parent)
      .map((heading) => !copies.has(heading))
  )
  return tops.length === 1 && tops[0] ? 1 : 2
}

/**
 * Several sections with no heading in common get the skill's name as their title, spelled as their text does. A single
 * section needs none, since its heading would only repeat that.
 */
function makeTitle({name, description, source, host}: Move, slices: Slice[]): string | undefined {
  const sections = unique(slices.map(({fragment}) => fragment.section))
  const isHeaded = slices.some(({depth}) => depth === 2) && !slices.some(({depth}) => depth === 1)
  const isChain = sections.every((section, at) => at === 0 || section?.parent === sections[at - 1])
  const repeatsHeading = sections.some((section) => !section || listWords(plainTitle(section.title)).join('-') === name)
  if (host || !isHeaded || isChain || repeatsHeading || source.phrases !== phrases.en) return undefined
  const prose = new Set(slices.flatMap(({fragment}) => fragment.text.match(/(?<= )\w+(?=[ ,])/g) ?? []))
  const acronyms = [...prose].filter((word) => word === word.toUpperCase() && !prose.has(word.toLowerCase()))
  const said = [...(description.match(/(?<=[^.] )\w+/g) ?? []), ...acronyms]
  const words = name.split('-').map((word) => said.find((one) => one.toLowerCase() === word) ?? word)
  return words.join(' ').replace(/^[a-z](?![A-Z])/, (first) => first.toUpperCase())
}

/** `npx skills add` offers a repository's users every skill in it that is not marked as internal. */
function publishesSkills({beforeRun, layout}: Package): boolean {
  const hasInternal = readSkillsBelow(beforeRun, layout.store).some(({path}) =>
    /^ +internal: true\b/m.test(fileAt(beforeRun, path)?.text ?? '')
  )
  const published = join(layout.folder, 'skills')
  return (
    layout.kind === 'project' &&
    (hasInternal ||
      (published !== layout.store &&
        kindOf(beforeRun, published) === 'folder' &&
        readSkillsBelow(beforeRun, published).length > 0))
  )
}

function writeSkillHead(read: Package, move: Move, title: string | undefined): Piece[] {
  const {name, description, when, source} = move
  const origin = relative(read.layout.folder, source.path)
  const skillshift = `moved from ${origin}, index line checksum ${hashIndexEntry(writeIndexEntry(move), move.indexPath)}${title ? ', title added' : ''}`
  const metadata = {...writeWhen(when), ...(publishesSkills(read) && {internal: true}), skillshift}
  return [
    insert('front-matter', writeFrontMatter({name, description, metadata}).trimEnd()),
    ...(title ? [insert('title', writeHeading(1, title), {heading: title})] : [])
  ]
}

/** The files of a skill or of a scoped rule. `tidy` gives what is written for a slice. */
export function makeSkillPages(read: Package, move: Move, tidy: (slice: Slice) => Slice[]): Page[] {
  const {path, host, excerpts, scripts, source} = move
  // Text that has no heading in its own file must not come to stand under one of another file.
  const isHeaded = ({fragment}: Slice): number => Number(fragment.section !== undefined)
  const slices = excerpts
    .flatMap((excerpt) => sliceExcerpt(excerpt, chooseDepth(move)))
    .flatMap(tidy)
    .sort((a, b) => isHeaded(a) - isHeaded(b))
  if (move.destination === 'part') return [{path, pieces: slices}]
  if (move.destination === 'rule')
    return move.ruleFiles.map((file, at) => ({
      path: file.path,
      pieces: [
        insert('front-matter', file.frontMatter.trimEnd()),
        ...slices.map((slice): Slice => (at > 0 ? {...slice, kind: 'copy'} : slice))
      ]
    }))
  const expand = (slice: Slice): Piece[] => {
    const own = scripts.filter(({fragment}) => fragment === slice.fragment)
    return [
      ...(own.some(({replacesFragment}) => replacesFragment) ? [] : [slice]),
      ...own.map(({sentence}) => insert('script', sentence))
    ]
  }
  const head = host ? moveAll(host.file) : writeSkillHead(read, move, makeTitle(move, slices))
  const references = host?.pages.slice(1) ?? []
  const stems = new Set(references.map((page) => nameOf(page.path).slice(0, -3)))
  // The verifier must see the references of a skill that exists, since the twins of repeats may be there.
  const untouched = references.map((page) => ({path: page.path, pieces: moveAll(page)}))
  return [
    ...untouched,
    ...(slices.length > 0
      ? layOutSkill({path, head, slices, expand, stems, phrases: source.phrases})
      : [{path, pieces: head}])
  ]
}
