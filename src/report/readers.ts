import {groupBy, unique} from '../collections.js'
import {plainTitle} from '../document/titles.js'
import {findMentions, type Mention} from '../layout/mentions.js'
import type {Package} from '../layout/sources.js'
import type {Note} from '../note.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import {fileAt, namesIn, onDisk, kindAt, type Change} from '../workspace/snapshot.js'
import {join} from '../workspace/paths.js'

const mostPlaces = 6

/** People read these, and a bare name in them still leads to the index. */
const isProse = (file: string): boolean => /\.(?:mdx?|rst|txt|adoc)$/i.test(file) && !/(?:^|\/)\.\w+\//.test(file)

/** The other files that name an instruction file which has lost text: tests, scripts, workflows, subagents, lint lists. */
export function aboutReaders({afterUpkeep, layout, inputs}: Package, {moves}: ResolvedPlan, changes: Change[]): Note[] {
  const changed = new Set(changes.map(({path}) => path))
  const names = unique([
    ...inputs.map(({path}) => path),
    join(layout.folder, 'CLAUDE.md'),
    join(layout.folder, 'AGENTS.md')
  ])
  const targets = names.filter((path) => changed.has(fileAt(onDisk(afterUpkeep), path)?.path ?? ''))
  const mentions = targets.flatMap((path) => findMentions(afterUpkeep, path)).filter(({file}) => !changed.has(file))
  const titles = moves.flatMap(({sections, indexPath}) =>
    sections.map(({title}) => ({title: plainTitle(title), indexPath}))
  )
  const [cited, named]: [Note[], Note[]] = [[], []]
  for (const [file, own] of groupBy(mentions, (mention) => mention.file)) {
    const lines = fileAt(afterUpkeep, file)?.text.split('\n') ?? []
    const citations = own.flatMap(({line, target}) => {
      // A link with an anchor has a note of its own.
      const near = lines
        .slice(line - 1, line + 1)
        .join(' ')
        .replace(/\[[^[\]]*\]\([^()]*#[^()]*\)/g, '')
      const found = titles.find(({title}) => title.length > 3 && near.includes(title))
      return found
        ? [
            {
              file,
              line,
              message: `It cites "${found.title}" in ${target}, which is now in ${join(layout.folder, found.indexPath)}. Update it.`
            }
          ]
        : []
    })
    const {line, target} = own[0] as Mention
    const homes = unique([
      ...layout.roots.filter((root) => root !== fileAt(afterUpkeep, target)?.path),
      ...(moves.length > 0 ? [`${layout.store}/`] : [])
    ])
    const message = `It names ${target}, text of which is now in ${homes.join(' and ')}. If it is a check or a setting for that file, make it cover those too.`
    cited.push(...citations)
    if (citations.length === 0 && !isProse(file) && homes.length > 0) named.push({file, line, message})
  }
  return [...groupBy([...cited, ...named], ({message}) => message).values()].map(joinNotes)
}

/** One note for all the places of which the same is to be said. */
function joinNotes([first, ...rest]: Note[]): Note {
  const {file, line, message} = first as Note
  const places = unique(rest.map((note) => `${note.file}:${note.line}`)).filter((place) => place !== `${file}:${line}`)
  const more = places.length > mostPlaces ? ` and ${places.length - mostPlaces} more` : ''
  const others = places.length > 0 ? ` The same goes for ${places.slice(0, mostPlaces).join(', ')}${more}.` : ''
  return {file, line, message: message + others}
}

/** CodeRabbit takes CLAUDE.md and AGENTS.md for its guidelines by default, and not the skills. */
export function aboutReviewBot({afterUpkeep, layout}: Package, {moves}: ResolvedPlan): Note[] {
  const config = ['.coderabbit.yaml', '.coderabbit.yml'].flatMap((name) => fileAt(afterUpkeep, name) ?? [])[0]
  if (!config || moves.length === 0 || layout.kind !== 'project' || config.text.includes('skills')) return []
  const message = `CodeRabbit reads the root and not the skills. Add "${layout.store}/**/*.md" to knowledge_base.code_guidelines.filePatterns.`
  return [{file: config.path, message}]
}

export const skippedImport =
  'Started in a subfolder, Claude Code asks before it follows this `@AGENTS.md` import, and `claude -p` skips it ' +
  'until someone has agreed. `--bridge symlink` or `--bridge none` avoids this.'

/** Said of a new import wherever a session could start below it. A batch says it once. */
export function aboutSubfolders({afterUpkeep, layout: {bridge, folder}}: Package): Note[] {
  const isSubfolder = (name: string): boolean =>
    !name.startsWith('.') && kindAt(afterUpkeep, join(folder, name)) === 'folder'
  return bridge?.style === 'import' && namesIn(afterUpkeep, folder).some(isSubfolder)
    ? [{file: bridge.claudePath, message: skippedImport}]
    : []
}
