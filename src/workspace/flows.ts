import {unique} from '../collections.js'
import {Refusal} from '../refusal.js'
import {folderOf, nameOf} from './paths.js'
import {onDisk, type Snapshot} from './snapshot.js'
import type {Flow} from './verified.js'

/** The edit that lets git see this path. It must hold for any line that ignores it. */
function describeIgnoreException(snapshot: Snapshot, path: string): string {
  const [store, above, hidden, kind] = /^(.*?)(\.claude|\.agents)\/(skills|rules)\//.exec(path) ?? []
  if (!store) return `In .gitignore, add \`!${nameOf(path)}\`.`
  const depth = above ? '**/' : ''
  const [inStore, besideStore] = [`${store}x/x`, `${above}${hidden}/x`]
  const ignored = snapshot.ignored([inStore, besideStore])
  // Where only a name is ignored, such as `templates` or `*.sh`, the rest of the folder is fine.
  if (!ignored.has(inStore)) return `In .gitignore, add \`!**/${hidden}/${kind}/**\`.`
  const narrower = ` If it is for all of ${hidden}, write \`${depth}${hidden}/*\` in its place and add \`!${depth}${hidden}/${kind}/\`.`
  return `Delete that line or narrow it.${ignored.has(besideStore) ? narrower : ''}`
}

/** Tracked text must not vanish into an ignored path, nor private text appear in a tracked one. */
function refuseIgnoredFlows(snapshot: Snapshot, flows: readonly Flow[]): void {
  const ignored = snapshot.ignored(unique(flows.flatMap(({from, to}) => [from, to])))
  const flow = flows.find(({from, to, isQuote}) => (ignored.has(from) ? !ignored.has(to) : ignored.has(to) && !isQuote))
  if (!flow) return
  const {from, to} = flow
  if (ignored.has(from)) {
    const folder = /^.*?(?:skills|\.claude\/rules)\//.exec(to)
    const fix = `Add \`${folder?.[0] ?? to}\` to .gitignore too, or stop ignoring ${from}.`
    throw new Refusal(to, `git would track it, but its text comes from ${from}, which git ignores`, fix)
  }
  throw new Refusal(
    to,
    `git ignores it, so the text of ${from} would leave the repository`,
    `\`git check-ignore -v ${to}\` shows the line. ${describeIgnoreException(snapshot, to)}`
  )
}

/** Text must not go where a commit would lack it, or where git would store it otherwise than where it was. */
export function refuseLossyFlows(snapshot: Snapshot, flows: readonly Flow[]): void {
  if (flows.length === 0) return
  const storage = onDisk(snapshot).storage?.(unique(flows.flatMap(({from, to}) => [from, to])))
  for (const {from, to, isQuote} of flows) {
    const [was = {}, {submodule, isSparse, isHidden, filter} = {}] = [storage?.get(from), storage?.get(to)]
    if (was.isUnmerged)
      throw new Refusal(from, 'it has a merge conflict', 'Resolve it, `git add` the file, and run the command again.')
    if (was.isHidden || isHidden) {
      const path = was.isHidden ? from : to
      const reason =
        'git is told to overlook changes to it (skip-worktree or assume-unchanged), so it may hold private text, and a commit would lack its part of the change'
      throw new Refusal(
        path,
        reason,
        `Move anything private to CLAUDE.local.md, then run \`git update-index --no-skip-worktree ${path}\` and \`git update-index --no-assume-unchanged ${path}\`.`
      )
    }
    if (isQuote && !was.filter) continue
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
