import {listNamedSkills} from '../audit/rules/listing.js'
import {isSilenced} from '../audit/silence.js'
import {groupBy, unique} from '../collections.js'
import {readConfig} from '../config/config.js'
import {findPrivatePaths} from '../layout/files.js'
import {locateSkill, type Layout} from '../layout/layout.js'
import {followImports} from '../runtimes/imports.js'
import {runtimes} from '../runtimes/runtimes.js'
import {readSkillsBelow, type Skill} from '../runtimes/skills.js'
import {join} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'

export type Unindexed = Skill & {indexPath: string}

/** Finds the skills that a root does not name. A bot is offered only what came from its own prompt. */
export function findUnindexedSkills(snapshot: Snapshot, layout: Layout, root: string): Unindexed[] {
  const {kind, folder, skillsDir, isForApi, secondRoot, companions} = layout
  if (kind === 'skill' || (isForApi && !skillsDir.endsWith('.skills'))) return []
  if (readConfig(snapshot, folder).check?.severities?.['unindexed-skill'] === 'off') return []
  const others = runtimes
    .flatMap(({skillFolders}) => skillFolders)
    .filter((dir) => kind === 'project' && dir.startsWith('.'))
  const found = unique([skillsDir, ...others]).flatMap((dir) =>
    readSkillsBelow(snapshot, join(folder, dir)).map((skill) => ({
      ...skill,
      indexPath: locateSkill({...layout, skillsDir: dir}, skill.name).indexPath
    }))
  )
  // Of two roots, each lists the skills that its own text went to, and both those that neither did.
  const named = listNamedSkills(
    followImports(snapshot, secondRoot ? layout.roots : [root, ...companions]).map(({text}) => text)
  )
  const missing = [...groupBy(found, ({name}) => name).values()]
    .flatMap((copies) => copies.slice(0, 1))
    .filter(
      ({name, listed, path}) =>
        listed && !named.has(name) && !isSilenced(snapshot, {id: 'unindexed-skill', file: path, line: 1})
    )
  const hidden = findPrivatePaths(
    snapshot,
    root,
    missing.map(({path}) => path)
  )
  return missing.filter(({path}) => !hidden.has(path))
}
