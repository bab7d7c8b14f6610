import {groupBy} from '../src/collections.js'
import {fill} from '../src/describe/phrases.js'
import {shortTitle} from '../src/describe/subject.js'
import type {Logic} from '../src/logic/sections.js'
import {renderDecision} from './decision-script.js'
import {code} from './markdown.js'
import type {Part} from './outline.js'
import {isSlice, type Piece} from './page.js'
import {replaceFence} from './replace-fence.js'
import {freeStem, type SkillFolder} from './skill-folder.js'

function quoted(path: string): string {
  return /^[\w./@+][\w./@+-]*$/.test(path) ? path : `'./${path.replaceAll("'", "'\\''")}'`
}

function extract(folder: SkillFolder, pieces: Piece[], logic: Logic): Piece[] {
  const [first, ...rest] = pieces as [Piece, ...Piece[]]
  const title = ('program' in logic && logic.program.name) || shortTitle(logic.section.title)
  const stem = freeStem(folder, 'scripts', title, 'script')
  const add = (file: string, text: string, mode: number): string => {
    folder.scripts.push({path: `${folder.path}/scripts/${file}`, text, mode})
    return quoted(`${folder.commandPath}/scripts/${file}`)
  }
  if ('decision' in logic) {
    const {script, test, usage} = renderDecision(logic.decision, stem)
    const command = `node ${add(`${stem}.mjs`, script, 0o755)} ${usage}`
    add(`${stem}.test.mjs`, test, 0o644)
    return [...pieces, {text: fill(folder.phrases.runDecision, code(command))}]
  }
  const {interpreter, extension, text, usesArguments} = logic.program
  const command = `${interpreter} ${add(`${stem}.${extension}`, text, 0o755)}${usesArguments ? ' <arguments>' : ''}`
  return [
    isSlice(first) ? replaceFence(first, logic.node, fill(folder.phrases.runScript, code(command))) : first,
    ...rest
  ]
}

/** Puts a command in place of each program, and one below each set of decision rules. */
export function extractScripts(folder: SkillFolder, {section, pieces}: Part, logic: Logic[]): Part {
  const byBlock = groupBy(logic, ({block}) => block)
  return {
    section,
    pieces: pieces.flatMap((piece) =>
      ((isSlice(piece) && byBlock.get(piece.block)) || []).reduce((made, one) => extract(folder, made, one), [piece])
    )
  }
}
