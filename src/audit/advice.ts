import {packageOf} from '../workspace/paths.js'
import type {Scope} from './scope.js'

/** What is left to do where `migrate` would move nothing. */
export const shortenByHand =
  'Shorten it, or mark what few tasks need with <!-- skillshift: move --> below its heading and then migrate it'

/** What `migrate` takes to reach a file: the folder of a root or of what a root imports, and otherwise the file. */
export function findTarget({sources}: Scope, path: string): string {
  const {importedBy} = sources.find((source) => source.path === path) ?? {}
  return /(?:^|\/)(?:CLAUDE|AGENTS)\.md$/.test(path) || importedBy ? packageOf(importedBy ?? path) : path
}

/** The command that migrates a folder or file, with the tokens that it saves. There is none if a trial saves nothing. */
export function tryMigration(
  scope: Scope,
  target: string,
  budget?: number
): {command: string; saving: string} | undefined {
  const saving = scope.savingIn(target, budget)
  const words = [/\s/.test(target) ? `"${target}"` : target, budget && `--budget ${budget}`].filter(Boolean)
  const command = `\`${['skillshift migrate', ...words].join(' ')}\``
  return saving > 0 ? {command, saving: saving.toLocaleString('en-US')} : undefined
}
