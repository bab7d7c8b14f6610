import {combineChanges, deletion, fileChange} from '../../transforms/change.js'
import {mergeFiles} from '../../transforms/merge.js'
import {renderPages} from '../../transforms/render.js'
import {unique} from '../collections.js'
import {normalize} from '../document/endings.js'
import {inOrder, type Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {indexMarker} from '../document/index-lines.js'
import {isPointer} from '../document/phrases.js'
import {proseOf} from '../document/sentences.js'
import {shippedModels} from '../judge/models.js'
import {rateStatements} from '../judge/rules.js'
import type {RealFile} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import {parseFile, type ParsedFile, type Upkeep} from '../layout/sources.js'
import {surroundingsIn, underHeadings} from '../plan/excerpt.js'
import {holdersIn, holds, hostsIn, type Host} from '../plan/hosts.js'
import {textOfPassage} from '../plan/kept.js'
import {obstacleOf} from '../plan/rulings.js'
import {withImports} from '../runtimes/imports.js'
import {verifyRegrouping} from '../verify/regrouping.js'
import {join} from '../workspace/paths.js'
import {fileAt, onDisk, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {carry, type Carried, type Sides} from './carry.js'
import {editChange} from './edits.js'
import {findPast, type Past} from './past.js'

/** Of each section that has moved before, its longest line that its skill has too. */
function movedLines(file: ParsedFile, hosts: Host[]): string[] {
  // Both sides may have changed much of it, and git will tell whether it moved.
  return [...holdersIn(file, hosts, 0.05)]
    .filter(([section]) => section.marker !== 'keep' && !obstacleOf(section))
    .flatMap(([{passages}, host]) => {
      const held = passages.flatMap(({fragments}) => fragments).filter((fragment) => holds(host, file, fragment))
      return held
        .flatMap(({text}) => text.split('\n'))
        .sort((a, b) => b.length - a.length)
        .slice(0, 3)
    })
}

/** Puts what has no place, and each rule that went to a skill, in the root under its headings. */
function keepAlwaysOn(snapshot: Snapshot, {theirs, roots}: Sides, {homeless, onDemand}: Carried): Change[] {
  const {document} = theirs
  const rules = rateStatements(document, shippedModels).filter(
    ({isRule, fragment}) => isRule && onDemand.includes(fragment)
  )
  const wholeOf = (fragment: Fragment): Fragment[] =>
    fragment.node.type === 'heading' ? [] : (document.passagesAt.get(fragment) ?? []).flatMap(textOfPassage)
  const own = inOrder(
    [...homeless, ...rules.map(({fragment}) => fragment)].flatMap((fragment) => [fragment, ...wholeOf(fragment)])
  )
  const root = fileAt(snapshot, (roots.find(({text}) => text.includes(indexMarker)) ?? roots.at(-1))?.path ?? '')
  if (own.length === 0 || !root) return []
  const all = underHeadings(own, unique(own.flatMap(({section}) => section ?? [])), surroundingsIn(document, []))
  const text = all.map((one, at) => (one.block === all[at - 1]?.block ? '\n' : '\n\n') + one.text).join('')
  // Without a title, the first heading would be taken for one.
  const part = parseFile(snapshot, {...theirs, text: `# -${text}\n`})
  const {slices} = mergeFiles(parseFile(snapshot, root), part, (block) => block.index > 0)
  return [
    fileChange(snapshot, root.path, renderPages([{path: root.path, pieces: slices}]).texts.get(root.path) ?? '', root)
  ]
}

function merge(
  snapshot: Snapshot,
  layout: Layout,
  theirs: ParsedFile,
  {ours, base, isWhole}: Past,
  hosts: Host[]
): Upkeep | undefined {
  const {path} = theirs
  const reset = ours.type === 'file' ? fileChange(snapshot, path, normalize(ours.text), theirs) : {path, after: ours}
  const start = withChanges(snapshot, isWhole ? [reset] : [])
  const always = isWhole ? withImports(start, [path, join(layout.folder, 'AGENTS.md')]) : []
  const roots = always
    .filter((file) => !file.importedBy || file.text.includes(indexMarker))
    .map((file) => parseFile(start, file))
  const sides = {
    base: parseFile(snapshot, {...theirs, text: base}),
    theirs,
    roots,
    skills: hosts.flatMap(({pages}) => pages),
    isWhole
  }
  const carried = carry(sides)
  const edited = [...carried.edits]
    .filter(([, edits]) => edits.length > 0)
    .map(([file, edits]) => {
      const change = editChange(start, file, edits)
      const isEmptied =
        change.after?.type === 'file' && !readFrontMatter(change.after.text).body.trim() && sides.skills.includes(file)
      return isEmptied ? deletion(start, file.path) : change
    })
  const kept = isWhole ? keepAlwaysOn(withChanges(start, edited), sides, carried) : []
  const all = [...(isWhole ? [reset] : []), ...edited, ...kept]
  // The branch's file goes last, when its edits are safe elsewhere.
  const changes = combineChanges(snapshot, [...all.filter((change) => change.path !== path), ...all])

  const [basePath, theirPath] = [`${path}~base`, `${path}~theirs`]
  const before = withChanges(start, [
    fileChange(start, basePath, base),
    fileChange(start, theirPath, theirs.document.text)
  ])
  const homes = unique([path, ...[...roots, ...sides.skills].map((file) => file.path)]).map(
    (home) => fileAt(start, home)?.path ?? home
  )
  const faults = verifyRegrouping(before, withChanges(snapshot, changes), {
    from: [...unique(homes), theirPath],
    to: unique(homes),
    mayGo: (leaf, count) =>
      leaf.node.type === 'yaml' ||
      isPointer(proseOf(leaf.node)) ||
      (leaf.path === theirPath ? count(basePath) > 0 : count(basePath) > count(theirPath))
  })
  // Without the merge, the migration keeps both wordings and says so.
  if (faults.length > 0 || changes.length === 0) return undefined
  const targets = changes.filter((change) => change.path !== path).map((change) => change.path)
  const message = `This has text from before a migration. ${targets.length > 0 ? `Its edits are carried to ${targets.join(', ')}, and the` : 'The'} repeats are dropped.`
  return {changes, notes: [{file: path, message}, ...carried.notes], clients: []}
}

/** Where a branch from before a migration has brought its whole file back, takes its edits to where the text now lives. */
export function mergeOldBranch(snapshot: Snapshot, layout: Layout): Upkeep | undefined {
  const {history} = onDisk(snapshot)
  const hosts = history ? hostsIn(snapshot, layout) : []
  if (!history || hosts.length === 0) return undefined
  const paths = unique(
    [...layout.companions.slice(0, 1), ...layout.roots].flatMap((path) => fileAt(snapshot, path)?.path ?? [])
  )
  for (const file of paths.map((path) => parseFile(snapshot, fileAt(snapshot, path) as RealFile))) {
    const moved = movedLines(file, hosts)
    const past = moved.length > 0 && findPast(history, file.path, file.document.text, moved)
    if (past) return merge(snapshot, layout, file, past, hosts)
  }
  return undefined
}
