import {findPackageFolder} from '../../workspace/paths.js'
import {findTarget, shortenByHand, tryMigration} from '../advice.js'
import type {Item} from '../bill.js'
import type {Problem} from '../finding.js'
import type {Scope} from '../scope.js'

/** This is twice the tokens that the specification advises for a skill, which is not even always-on. */
const largestRoot = 10_000

/** It is run for a package with no budget. `items` are those of the clients in use. */
export function findLargeRoot(scope: Scope, items: Item[]): Problem[] {
  const [largest] = items
    .filter(
      ({path, personal, category}) => !personal && category !== 'hook' && findPackageFolder(path) === scope.folder
    )
    .sort((a, b) => b.tokens - a.tokens)
  if (!largest || largest.tokens <= largestRoot) return []
  const trial = tryMigration(scope, findTarget(scope, largest.path))
  return [
    {
      id: 'large-root',
      file: largest.path,
      line: 1,
      message: `This file puts ${largest.tokens.toLocaleString('en-US')} tokens in every request.`,
      fix: `${trial ? `${trial.command} would save ${trial.saving}` : shortenByHand}. Or set a budget, which replaces this warning.`
    }
  ]
}
