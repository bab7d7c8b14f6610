import {cursor} from '../../runtimes/cursor.js'
import {readRuleFiles} from '../../runtimes/files.js'
import {join} from '../../workspace/paths.js'
import {listFolder} from '../../workspace/snapshot.js'
import type {Problem} from '../finding.js'
import type {Scope} from '../scope.js'

/** Finds files that are meant for a client, and that it passes over. */
export function findPassedOverFiles({snapshot, folder, clients}: Scope): Problem[] {
  const report = (file: string, message: string, fix: string): Problem => ({
    id: 'unloaded-file',
    file,
    line: 1,
    message,
    fix
  })
  const names = listFolder(snapshot, folder)
  const misnamed = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].flatMap((right) =>
    names
      .filter((name) => name.toLowerCase() === right.toLowerCase() && !names.includes(right))
      .map((name) => report(join(folder, name), `On Linux no client finds ${name}.`, `Rename it to ${right}.`))
  )
  const rules = clients.includes(cursor) ? readRuleFiles(snapshot, join(folder, '.cursor/rules'), () => true) : []
  const ignored = rules.flatMap(({path, text}) => {
    if (!path.includes('.cursor/rules/') || /\/(?:readme|rule)\.md$/i.test(path)) return []
    if (path.endsWith('.md'))
      return report(path, 'Cursor ignores a rule that ends in .md.', 'Rename it to end in .mdc.')
    if (!path.endsWith('.mdc') || /^\s*---/.test(text)) return []
    const fix = 'Add front matter with `alwaysApply`, `globs` or a `description`.'
    return report(path, 'This rule has no front matter, so Cursor never applies it by itself.', fix)
  })
  return [...misnamed, ...ignored]
}
