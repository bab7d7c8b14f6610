import {languageOf} from '../src/describe/language.js'
import {phrases} from '../src/describe/phrases.js'
import {writeFrontMatter} from '../src/document/front-matter.js'
import type {Move} from '../src/plan/moves.js'
import {logicOf} from '../src/logic/sections.js'
import {folderOf, join} from '../src/workspace/paths.js'
import {disarm} from './disarm.js'
import type {Part} from './outline.js'
import {spillOverflow} from './overflow.js'
import {extractScripts} from './scripts.js'
import type {SkillFolder} from './skill-folder.js'
import type {Page} from './page.js'

export interface Emitted {
  /** SKILL.md or the rule file comes last, after all that it points to. */
  pages: Page[]
  scripts: SkillFolder['scripts']
}

export function emitRule({path, paths}: Move, outline: Part[]): Emitted {
  return {
    scripts: [],
    pages: [{path, pieces: [{text: writeFrontMatter({paths}).trimEnd()}, ...outline.flatMap(({pieces}) => pieces)]}]
  }
}

/** `room` is the share of a SKILL.md's limits that its text may take. */
export function emitSkill(
  move: Move,
  outline: Part[],
  packageFolder: string,
  withScripts: boolean,
  room: number
): Emitted {
  const folder: SkillFolder = {
    path: folderOf(move.path),
    commandPath: join(packageFolder, folderOf(move.indexPath)),
    phrases: phrases[languageOf(move.source.document) ?? 'en'],
    references: [],
    scripts: [],
    stems: new Map()
  }
  const scripted = withScripts
    ? outline.map((part) => extractScripts(folder, part, logicOf(part.section).logic))
    : outline
  const fitting = spillOverflow(folder, scripted, room, move.isManual)
  const body = fitting.flatMap(({section, pieces}) => pieces.map((piece) => disarm(folder, piece, section.title)))
  const frontMatter = {text: writeFrontMatter({name: move.name, description: move.description}).trimEnd()}
  return {scripts: folder.scripts, pages: [...folder.references, {path: move.path, pieces: [frontMatter, ...body]}]}
}
