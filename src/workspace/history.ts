import {git} from './git.js'
import type {History} from './snapshot.js'

/** How far back a file's versions and the merges are read. */
const [mostCommits, mostMerges] = [50, 5]

export function openHistory(root: string): History {
  const linesOf = (...args: string[]): string[] =>
    git(root, ['--literal-pathspecs', ...args])
      ?.toString()
      .split('\n')
      .filter(Boolean) ?? []
  const findCommit = (name: string): string[] => linesOf('rev-parse', '--quiet', '--verify', name)
  const merging = (): string[] => findCommit('MERGE_HEAD')
  return {
    commitsOf: (path) =>
      linesOf('rev-list', '--full-history', '--date-order', `-n${mostCommits}`, 'HEAD', ...merging(), '--', path),
    entryAt(commit, path) {
      const [, mode, id = ''] = /^(\d+) blob (\w+)/.exec(linesOf('ls-tree', commit, '--', path)[0] ?? '') ?? []
      const text = mode && git(root, ['cat-file', 'blob', id])?.toString()
      if (text === undefined) return undefined
      return mode === '120000' ? {type: 'link', target: text} : {type: 'file', text, mode: 0o644}
    },
    mergesOf(path) {
      const made = linesOf('rev-list', '--merges', '--full-history', `-n${mostMerges}`, 'HEAD', '--', path).map(
        (commit) => ({commit, parents: linesOf('rev-parse', `${commit}^@`)})
      )
      const merges = [...merging().map((other) => ({parents: ['HEAD', other]})), ...made].flatMap((merge) =>
        linesOf('merge-base', ...merge.parents).map((base) => ({...merge, base}))
      )
      // A rebase or a cherry-pick that has stopped at a conflict is a merge of one commit.
      const picked = ['REBASE_HEAD', 'CHERRY_PICK_HEAD'].flatMap(findCommit)
      return [...picked.map((commit) => ({parents: ['HEAD', commit], base: `${commit}^`})), ...merges]
    }
  }
}
