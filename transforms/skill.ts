import type {Cache} from '../src/cache.js'
import {writeFrontMatter} from '../src/document/front-matter.js'
import {ancestorsOf, type Section} from '../src/document/sections.js'
import type {Move} from '../src/plan/resolved.js'
import {folderOf} from '../src/workspace/paths.js'
import {disarm} from './disarm.js'
import {heading} from './markdown.js'
import {spillOverflow, type Part} from './overflow.js'
import type {Page} from './page.js'
import {callScripts} from './scripts.js'
import type {SkillFolder} from './skill-folder.js'
import {slicesOf} from './slices.js'

/** A move's text by section, with the top heading promoted. */
function partsOf({excerpts, sections, scripts, title}: Move): Part[] {
  const runs = excerpts.flatMap(slicesOf)
  const own = new Set(sections)
  const headed = new Set(
    runs.flatMap(({block, fragments: [first]}) => (first?.section?.heading === block ? [first.section] : []))
  )
  const top = title || [...headed].filter(({parent}) => !parent).length > 1 ? 2 : 1
  // An underlined heading of several lines can be written at no other depth.
  const keepsDepths = [...headed].some(({heading}) => heading.text.split('\n').length > 2)
  const parts: Part[] = []
  for (const run of runs) {
    const from = run.fragments[0]?.section
    // A tag from a section that is not here goes with the text next to it.
    const section = (from && headed.has(from) ? from : (parts.at(-1)?.section ?? [...headed][0])) as Section
    const shift = keepsDepths ? 0 : top - (ancestorsOf(section)[0] ?? section).depth
    const depth = run.block === section.heading ? section.depth + shift : undefined
    const pieces = callScripts(depth ? {...run, depth, isCopy: !own.has(section)} : run, scripts)
    if (parts.at(-1)?.section === section) parts.at(-1)?.pieces.push(...pieces)
    else parts.push({section, pieces})
  }
  return parts
}

/** The files of a skill or a scoped rule. SKILL.md comes last, after all that it points to. */
export function pagesOf(move: Move, cache: Cache): Page[] {
  const {path, name, description, paths, source, sections} = move
  const parts = partsOf(move)
  const frontMatter = (data: Parameters<typeof writeFrontMatter>[0]): {text: string} => ({
    text: writeFrontMatter(data).trimEnd()
  })
  const title = move.title ? [{text: heading(1, move.title), heading: move.title}] : []
  if (move.destination === 'rule')
    return [{path, pieces: [frontMatter({paths}), ...title, ...parts.flatMap(({pieces}) => pieces)]}]
  const folder: SkillFolder = {path: folderOf(path), phrases: source.phrases, references: [], stems: new Set(), cache}
  const isManual = sections.some((section) => source.judgement.sections.get(section)?.manual)
  const body = spillOverflow(folder, parts, isManual).flatMap(({section, pieces}) =>
    pieces.map((piece) => disarm(folder, piece, section.title))
  )
  return [...folder.references, {path, pieces: [frontMatter({name, description}), ...title, ...body]}]
}
