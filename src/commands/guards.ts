import {groupBy, unique} from '../collections.js'
import type {Package} from '../layout/sources.js'
import type {Move} from '../plan/resolved.js'
import {Refusal} from '../refusal.js'
import {chainOf, folderOf, nameOf} from '../workspace/paths.js'
import {kindOf, onDisk, type Change, type Snapshot} from '../workspace/snapshot.js'

/** Text that goes from one file to another. */
export interface Flow {
  from: string
  to: string
}

/** `changes` are those of the moves, whose references and scripts get text too. */
export function flowsOf({layout, inputs, upkeep}: Package, moves: Move[], changes: Change[]): Flow[] {
  const {claude, agents} = layout.bridge ?? {}
  const bridged = claude && !claude.stays ? [{from: claude.path, to: agents?.path ?? layout.roots[0] ?? ''}] : []
  const extras = groupBy(
    changes.map(({path}) => path),
    (path) => path.replace(/\/(?:references|scripts)\/[^/]+$/, '/SKILL.md')
  )
  const moved = moves.flatMap(({excerpts, repeats, path}) =>
    [...excerpts, ...repeats].flatMap(({source}) => {
      const from = inputs.some((input) => input.path === source.path) ? source.path : source.name
      return unique([path, ...(extras.get(path) ?? [])]).map((to) => ({from, to}))
    })
  )
  const receiving = upkeep.changes.filter(({after}) => after?.type === 'file').map(({path}) => path)
  const unified = upkeep.changes.flatMap(({path, before, after}) =>
    after || before?.type !== 'file' ? [] : receiving.map((to) => ({from: path, to}))
  )
  return [...bridged, ...moved, ...unified]
}

/** The edit of .gitignore that lets git see this path. */
function exceptionFor(snapshot: Snapshot, path: string): string {
  const [store, above, hidden, kind] = /^(.*?)(\.claude|\.agents)\/(skills|rules)\//.exec(path) ?? []
  if (!store) return `add \`!${nameOf(path)}\``
  const depth = above ? '**/' : ''
  // Where only a name is ignored, such as `templates` or `*.sh`, the rest of the folder is fine.
  return snapshot.ignored([`${store}x/x.md`]).size === 0
    ? `add \`!**/${hidden}/${kind}/**\``
    : `write \`${depth}${hidden}/*\` in place of \`${hidden}/\` and add \`!${depth}${hidden}/${kind}/\``
}

/** Tracked text must not vanish into an ignored path, nor private text appear in a tracked one. */
function refuseIgnoredFlows(snapshot: Snapshot, flows: readonly Flow[]): void {
  const ignored = snapshot.ignored(unique(flows.flatMap(({from, to}) => [from, to])))
  const flow = flows.find(({from, to}) => ignored.has(from) !== ignored.has(to))
  if (!flow) return
  const {from, to} = flow
  if (ignored.has(from)) {
    const folder = /^.*?\.(?:claude|agents)\/(?:skills|rules)\//.exec(to)
    const fix = `Add \`${folder?.[0] ?? to}\` to .gitignore too, or stop ignoring ${from}.`
    throw new Refusal(to, `git would track it, but its text comes from ${from}, which git ignores`, fix)
  }
  throw new Refusal(
    to,
    `git ignores it, so the text of ${from} would leave the repository`,
    `In .gitignore, ${exceptionFor(snapshot, to)}; \`git check-ignore -v ${to}\` shows the line.`
  )
}

/** Text must not go where a commit would lack it, or where git would store it otherwise than where it was. */
export function refuseLossyFlows(snapshot: Snapshot, flows: readonly Flow[]): void {
  const storage = onDisk(snapshot).storage?.(unique(flows.flatMap(({from, to}) => [from, to])))
  for (const {from, to} of flows) {
    const [was = {}, {submodule, isSparse, filter} = {}] = [storage?.get(from), storage?.get(to)]
    if (was.isUnmerged)
      throw new Refusal(from, 'it has a merge conflict', 'Resolve it, `git add` the file, and run the command again.')
    if (submodule && submodule !== was.submodule)
      throw new Refusal(
        submodule,
        `it is a submodule or a repository of its own, so a commit here would lack the text of ${from}`,
        'Make it a plain folder, or move it away.'
      )
    if (isSparse && !was.isSparse)
      throw new Refusal(
        to,
        'it is outside the sparse checkout, where git hides what is there and adds nothing',
        `Run \`git sparse-checkout add ${folderOf(folderOf(to)) || to}\` first.`
      )
    if (filter !== was.filter)
      throw new Refusal(
        to,
        `git stores it ${filter ? 'through' : 'without'} the filter "${filter ?? was.filter}", unlike ${from}`,
        'Give both the same filter in .gitattributes.'
      )
  }
  refuseIgnoredFlows(snapshot, flows)
}

/** A path cannot be made where a file is in the way, or where a case-insensitive disk would take it for another. */
export function refuseBlockedPaths(snapshot: Snapshot, changes: readonly Change[]): void {
  const written = new Set(changes.map(({path}) => path))
  const spellings = new Map<string, Map<string, string>>()
  for (const path of unique(changes.flatMap((change) => chainOf(change.path).slice(1)))) {
    const [kind, folder] = [kindOf(snapshot, path), folderOf(path)]
    if (kind && (kind === 'folder') === written.has(path)) {
      throw new Refusal(
        path,
        `it is a ${kind}, where a ${kind === 'folder' ? 'file' : 'folder'} is needed`,
        'Move it away, and run the command again.'
      )
    }
    if (kind) continue
    if (!spellings.has(folder))
      spellings.set(folder, new Map([...snapshot.list(folder).keys()].map((name) => [name.toLowerCase(), name])))
    const twin = spellings.get(folder)?.get(nameOf(path).toLowerCase())
    if (twin)
      throw new Refusal(
        path,
        `it differs only in case from ${twin}, and some disks take the two for one`,
        `Rename ${twin}, and run the command again.`
      )
  }
}
