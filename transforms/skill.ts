import type {Cache} from '../src/cache.js'
import {mayBeCondition} from '../src/document/cues.js'
import {writeFrontMatter} from '../src/document/front-matter.js'
import {phrases} from '../src/document/phrases.js'
import {ancestorsOf, type Section} from '../src/document/sections.js'
import type {ParsedFile} from '../src/layout/sources.js'
import type {Host} from '../src/plan/hosts.js'
import type {Move} from '../src/plan/resolved.js'
import {folderOf, nameOf} from '../src/workspace/paths.js'
import {disarm} from './disarm.js'
import {heading} from './markdown.js'
import {spillAddition, spillOverflow, type Part} from './overflow.js'
import {wholeBlocks, type Page} from './page.js'
import {callScripts} from './scripts.js'
import type {SkillFolder} from './skill-folder.js'
import {slicesOf} from './slices.js'

/** New text goes under a skill's title, unless something there may limit it. */
function depthBelow({file: {document}}: Host): number {
  const [first] = document.passages
  const isLimited =
    document.title &&
    first &&
    !first.section &&
    first.fragments.slice(0, 1).some((one) => one.node.type === 'paragraph' && mayBeCondition(one))
  return isLimited || document.sections.some(({depth}) => depth === 1) ? 1 : 2
}

/** A move's text by section, with the top heading promoted. */
function partsOf({excerpts, sections, scripts, title, host}: Move): Part[] {
  const runs = excerpts.flatMap(slicesOf)
  const own = new Set(sections)
  const headed = new Set(
    runs.flatMap(({block, fragments: [first]}) => (first?.section?.heading === block ? [first.section] : []))
  )
  const top = host
    ? depthBelow(host)
    : title || [...headed].filter((one) => !ancestorsOf(one).some((above) => headed.has(above))).length > 1
      ? 2
      : 1
  // An underlined heading of several lines can be written at no other depth.
  const keepsDepths = [...headed].some(({heading}) => heading.text.split('\n').length > 2)
  const parts: Part[] = []
  for (const run of runs) {
    const from = run.fragments[0]?.section
    // A tag from a section that is not here goes with the text next to it.
    const section = (from && headed.has(from) ? from : (parts.at(-1)?.section ?? [...headed][0])) as Section
    const first = ancestorsOf(section).find((above) => headed.has(above)) ?? section
    const shift = keepsDepths ? 0 : top - first.depth
    const depth = run.block === section.heading ? section.depth + shift : undefined
    const pieces = callScripts(depth ? {...run, depth, isCopy: !own.has(section)} : run, scripts)
    if (parts.at(-1)?.section === section) parts.at(-1)?.pieces.push(...pieces)
    else parts.push({section, pieces})
  }
  return parts
}

/** The files of a skill or a scoped rule. SKILL.md comes last, after all that it points to. */
export function pagesOf(move: Move, cache: Cache): Page[] {
  const {path, name, description, paths, source, sections, host} = move
  const parts = partsOf(move)
  const frontMatter = (data: Parameters<typeof writeFrontMatter>[0]): {text: string} => ({
    text: writeFrontMatter(data).trimEnd()
  })
  const title = move.title ? [{text: heading(1, move.title), heading: move.title}] : []
  if (move.destination === 'rule')
    return [{path, pieces: [frontMatter({paths}), ...title, ...parts.flatMap(({pieces}) => pieces)]}]
  if (move.destination === 'part') return [{path, pieces: [...title, ...parts.flatMap(({pieces}) => pieces)]}]
  const stems = new Set(host?.pages.slice(1).map((page) => nameOf(page.path).slice(0, -3)))
  const opening = host ? {text: host.file.document.text.replace(/\n$/, '')} : frontMatter({name, description})
  const folder: SkillFolder = {path: folderOf(path), phrases: source.phrases, references: [], stems, cache}
  const isManual = sections.some((section) => source.judgement.sections.get(section)?.manual)
  const body = (host ? spillAddition(folder, opening, parts) : spillOverflow(folder, parts, isManual)).flatMap(
    ({section, pieces}) => pieces.map((piece) => disarm(folder, piece, section.title))
  )
  return [...folder.references, {path, pieces: [opening, ...title, ...body]}]
}

/** The files of a skill that has all the text of one file. */
export function wholeSkill(
  file: ParsedFile,
  path: string,
  words: {name: string; description: string},
  cache: Cache
): Page[] {
  const folder: SkillFolder = {path: folderOf(path), phrases: phrases.en, references: [], stems: new Set(), cache}
  const body = wholeBlocks(
    file,
    file.document.blocks.filter(({pin}) => pin !== 'front-matter')
  ).map((piece) => disarm(folder, piece, 'example'))
  return [...folder.references, {path, pieces: [{text: writeFrontMatter(words).trimEnd()}, ...body]}]
}
