// Notes on the other files that name an instruction file which has lost text: links, tests, scripts and settings.
import {groupBy, unique} from '../collections.js'
import {plainTitle} from '../document/titles.js'
import type {AnchorMap} from '../edits/relink.js'
import {findMentions, findReaders, readMentionText, type Mention} from '../layout/mentions.js'
import type {Package} from '../layout/sources.js'
import {type Note} from '../note.js'
import type {Move, ResolvedPlan} from '../plan/resolved.js'
import {folderOf, join, nameOf, relative} from '../workspace/paths.js'
import {fileAt, onDisk} from '../workspace/snapshot.js'
import type {Outcome} from './notes.js'

/** People read these, and a bare name in them still leads to the index. */
const isProse = (file: string): boolean => /\.(?:mdx?|rst|txt|adoc)$/i.test(file) && !/(?:^|\/)\.\w+\//.test(file)

function describeLink({layout}: Package, {file, target, anchor = ''}: Mention, anchors: AnchorMap): string | undefined {
  const place = [target, layout.roots[0]].map((path) => anchors.get(`${path}#${anchor.toLowerCase()}`)).find(Boolean)
  const now = place && `${relative(folderOf(file), place.path)}#${place.anchor}`
  return now && `It links to ${target}#${anchor}, which is now ${now}. Update the link.`
}

function describeCitation(
  {afterUpkeep, layout}: Package,
  {file, line, target}: Mention,
  moves: Move[]
): string | undefined {
  const near = readMentionText(afterUpkeep, {file, line})
  for (const {sections, indexPath} of moves) {
    const title = sections
      .map((section) => plainTitle(section.title))
      .find((one) => one.length > 3 && near.includes(one))
    if (title) return `It cites "${title}" in ${target}, which is now in ${join(layout.folder, indexPath)}. Update it.`
  }
  return undefined
}

function describeReader({afterUpkeep, layout}: Package, {file, target}: Mention, moves: Move[]): string | undefined {
  const roots = layout.roots.filter((root) => root !== fileAt(afterUpkeep, target)?.path)
  const homes = [...roots, ...(moves.length > 0 ? [`${layout.store}/`] : [])].join(' and ')
  if (!homes || isProse(file)) return undefined
  if (!layout.isForApi)
    return `It names ${target}, but some of that text moves to ${homes}. If it reads or checks the file, point it there too.`
  const shipsSkills = fileAt(afterUpkeep, file)?.text.includes(nameOf(layout.store))
  return shipsSkills
    ? undefined
    : `It names ${target}. Wherever that prompt is shipped, ${homes} must go too, or the bot will lack its skills.`
}

export function describeReaders(read: Package, {moves}: ResolvedPlan, {changes, anchors}: Outcome): Note[] {
  const {afterUpkeep, layout, inputs} = read
  const changed = new Set(changes.map(({path}) => path))
  const findRealPath = (path: string): string => fileAt(onDisk(afterUpkeep), path)?.path ?? ''
  const names = [...inputs.map(({path}) => path), join(layout.folder, 'CLAUDE.md'), join(layout.folder, 'AGENTS.md')]
  const targets = unique(names).filter((path) => changed.has(findRealPath(path)))
  const listMentions = (find: typeof findMentions): Mention[] =>
    targets.flatMap((path) => find(afterUpkeep, path)).filter(({file}) => !changed.has(file))
  const makeNote = ({file, line}: Mention, message: string | undefined): Note[] =>
    message ? [{file, line, message}] : []
  const hasMoved = ({target, anchor}: Mention): boolean =>
    anchor !== undefined &&
    anchors.get(`${findRealPath(target)}#${anchor.toLowerCase()}`)?.path !== findRealPath(target)
  const links = listMentions(findMentions)
    .filter(hasMoved)
    .flatMap((one) => makeNote(one, describeLink(read, one, anchors)))
  const readers = listMentions(findReaders).filter(({anchor}) => anchor === undefined)
  const others = [...groupBy(readers, ({file}) => file).values()].flatMap((own) => {
    const [first, citations] = [
      own[0] as Mention,
      own.flatMap((one) => makeNote(one, describeCitation(read, one, moves)))
    ]
    return citations.length > 0 ? citations : makeNote(first, describeReader(read, first, moves))
  })
  return [...links, ...others]
}

/** CodeRabbit takes CLAUDE.md and AGENTS.md for its guidelines by default, and not the skills. */
export function describeReviewBot({afterUpkeep, layout}: Package, {moves}: ResolvedPlan): Note[] {
  const config = ['.coderabbit.yaml', '.coderabbit.yml'].flatMap((name) => fileAt(afterUpkeep, name) ?? [])[0]
  if (!config || moves.length === 0 || layout.kind !== 'project' || config.text.includes('skills')) return []
  const message = `CodeRabbit reads the root and not the skills. Add "${layout.store}/**/*.md" to knowledge_base.code_guidelines.filePatterns.`
  return [{file: config.path, message}]
}
