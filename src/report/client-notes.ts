// Notes on what the clients will load, list and run after a migration.
import {configName, readConfig} from '../config/config.js'
import {findOverlaps} from '../judge/lexical.js'
import {describeHiddenFolders, fallsBack, findHiddenFolders, hasClaudeFile} from '../layout/hidden.js'
import type {Package} from '../layout/sources.js'
import {hookSettings} from '../logic/hook/settings.js'
import type {Note} from '../note.js'
import type {JudgedPackage} from '../plan/judged.js'
import {hasSkillWithTriggers, listExistingSkills} from '../plan/names.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import {describeListingShortage} from '../runtimes/claude-listing.js'
import {folderOf, join} from '../workspace/paths.js'
import {kindAt, listFolder, onDisk} from '../workspace/snapshot.js'
import type {Outcome} from './notes.js'

export const skippedImport =
  'Started in a subfolder, Claude Code asks before it follows this `@AGENTS.md` import, and `claude -p` skips it ' +
  'until someone has agreed. `--bridge symlink` or `--bridge none` avoids this.'

/** Warns of a new import wherever a session could start below it. A batch does that once for all its packages. */
export function describeSkippedImport({afterUpkeep, layout: {bridge, folder}}: Package): Note[] {
  const isSubfolder = (name: string): boolean =>
    !name.startsWith('.') && kindAt(afterUpkeep, join(folder, name)) === 'folder'
  return bridge?.style === 'import' && listFolder(afterUpkeep, folder).some(isSubfolder)
    ? [{file: bridge.claudePath, message: skippedImport}]
    : []
}

/** Says what a new CLAUDE.md changes in the files that Claude Code loads. A batch looks after the other packages itself. */
export function describeLoading(
  {afterUpkeep, layout: {bridge, folder}}: JudgedPackage,
  {after, inBatch}: Outcome
): Note[] {
  if (!bridge?.agents || hasClaudeFile(afterUpkeep, folder)) return []
  if (!fallsBack(onDisk(afterUpkeep), folder)) {
    const message =
      'Claude Code has not been loading this file, and will through the new CLAUDE.md. So the figures are those of Codex.'
    return [{file: bridge.agentsPath, message}]
  }
  return inBatch ? [] : describeHiddenFolders(findHiddenFolders(afterUpkeep, after, [folder]))
}

export function describeListing(
  {afterUpkeep, layout}: JudgedPackage,
  {moves}: ResolvedPlan,
  {after, inBatch}: Outcome
): Note[] {
  const made = moves.filter(({destination, host}) => destination === 'skill' && !host)
  if (made.length === 0 || layout.isForApi) return []
  const skills = [...listExistingSkills(afterUpkeep, layout), ...made]
  const paths = new Map(made.map(({name, path}) => [name, path]))
  const twins = findOverlaps(skills).flatMap(([a, b]) => {
    const file = paths.get(b) ?? paths.get(a)
    const message = `The skills ${a} and ${b} would answer the same requests. Merge them, or sharpen their descriptions.`
    return file ? [{file, message}] : []
  })
  const shortage = describeListingShortage({snapshot: after, folder: layout.folder})
  const above =
    inBatch && layout.folder ? describeListingShortage({snapshot: after, folder: folderOf(layout.folder)}) : undefined
  // A batch has given the same advice for the package above.
  return shortage && shortage.fix !== above?.fix
    ? [...twins, {file: layout.store, message: `${shortage.message} ${shortage.fix}`}]
    : twins
}

/** Says where an option does less than the user may believe. */
export function describeOptions(
  {afterUpkeep, layout}: JudgedPackage,
  {plan: {options}}: ResolvedPlan,
  {changes, hooks, after}: Outcome
): Note[] {
  const notes: Note[] = []
  const add = (file: string, message: string): number => notes.push({file, message})
  if (options.hooks && hooks.length === 0)
    add(
      layout.roots[0] ?? layout.folder,
      'No rule here names a command or a path in a way that a hook can enforce, so none is installed.'
    )
  if (options.deliver && changes.length > 0 && !hasSkillWithTriggers(after, layout))
    add(
      layout.store,
      'No skill here has `when-paths`, `when-commands` or `when-words`, so no hook is set to deliver them.'
    )
  for (const {path} of changes) {
    if (path.endsWith(hookSettings.claude.path))
      add(path, 'Claude Code uses these hooks only when it is started in this folder, not in one below.')
    if (path.endsWith(hookSettings.codex.path))
      add(path, 'Codex skips this hook without saying so, until you have reviewed and trusted it in Codex.')
  }
  const others = options.agents?.filter((id) => id !== 'claude' && id !== 'codex').join(', ')
  if (others && changes.length > 0 && layout.folder === '' && !readConfig(afterUpkeep, '').agents)
    add(configName, `To have \`check\` and later runs cover ${others} too, list the clients under "agents" here.`)
  return notes
}
