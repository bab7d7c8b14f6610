import {findPackageFolder} from '../workspace/paths.js'
import type {Scope} from './scope.js'

/** This is the advice where `migrate` would move nothing. */
export const shortenByHand =
  'Shorten it, or mark what few tasks need with <!-- skillshift: move --> below its heading and then migrate it'

/** Finds the path to give `migrate` for a file. A root and its imports are reached through the root's folder. */
export function findTarget({files}: Scope, path: string): string {
  const {importedBy} = files.find((file) => file.path === path) ?? {}
  return /(?:^|\/)(?:CLAUDE|AGENTS)\.md$/.test(path) || importedBy ? findPackageFolder(importedBy ?? path) : path
}

/** Gives the command that migrates a folder or file and the tokens that it saves, unless a trial saves nothing. */
export function tryMigration(
  scope: Scope,
  target: string,
  budget?: number
): {command: string; saving: string} | undefined {
  const saving = scope.measureSaving(target, budget)
  const words = [/\s/.test(target) ? `"${target}"` : target, budget && `--budget ${budget}`].filter(Boolean)
  const command = `\`${['skillshift migrate', ...words].join(' ')}\``
  return saving > 0 ? {command, saving: saving.toLocaleString('en-US')} : undefined
}
