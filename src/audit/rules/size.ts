import {packageOf} from '../../workspace/paths.js'
import type {Item} from '../bill.js'
import type {Problem} from '../finding.js'

/** In tokens: twice what the specification advises for a skill, which is not even always-on. */
const largestRoot = 10_000

/** For a package with no budget. `items` are those of the clients in use. */
export function largeRoots(folder: string, items: Item[], savingIn: (target: string) => number): Problem[] {
  const [largest] = items
    .filter(({path, personal, category}) => !personal && category !== 'hook' && packageOf(path) === folder)
    .sort((a, b) => b.tokens - a.tokens)
  if (!largest || largest.tokens <= largestRoot) return []
  const target = /(?:^|\/)(?:CLAUDE|AGENTS)\.md$/.test(largest.path) || largest.importedBy ? folder : largest.path
  const saving = savingIn(target)
  const [size, saved] = [largest.tokens, saving].map((count) => count.toLocaleString('en-US'))
  const command = `\`skillshift migrate${target && ` ${target}`}\``
  return [
    {
      id: 'large-root',
      file: largest.path,
      line: 1,
      message: `This file puts ${size} tokens in every request.`,
      fix: `${saving > 0 ? `${command} would save ${saved}` : 'Shorten it'}. Or set a budget, which replaces this warning.`
    }
  ]
}
