import {findPackageFolder} from '../workspace/paths.js'
import type {Scope} from './scope.js'

/** Says how to make a file smaller. It names `migrate` only where a trial of that saves something. */
export function adviseShrinking({files, measureSaving}: Scope, path: string, budget?: number): string {
  // A root and its imports are reached through the root's folder.
  const {importedBy} = files.find((file) => file.path === path) ?? {}
  const target =
    /(?:^|\/)(?:CLAUDE|AGENTS)\.md$/.test(path) || importedBy ? findPackageFolder(importedBy ?? path) : path
  const saving = measureSaving(target, budget)
  const words = ['skillshift migrate', /\s/.test(target) ? `"${target}"` : target, budget && `--budget ${budget}`]
  return saving > 0
    ? `\`${words.filter(Boolean).join(' ')}\` would save ${saving.toLocaleString('en-US')} tokens.`
    : 'Shorten it, or put <!-- skillshift: move --> below each heading that few tasks need, and then migrate it.'
}
