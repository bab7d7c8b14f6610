import {freeSlug} from '../describe/slug.js'
import {spanOf} from '../document/markdown.js'
import {shortTitle} from '../document/titles.js'
import type {Layout} from '../layout/layout.js'
import {renderDecision} from '../logic/decision/script.js'
import type {Logic} from '../logic/sections.js'
import {folderOf, join, nameOf} from '../workspace/paths.js'
import type {Move, Script} from './resolved.js'

function quoted(path: string): string {
  return /^[\w./@+~][\w./@+-]*$/.test(path)
    ? path
    : `'${path.startsWith('/') ? '' : './'}${path.replaceAll("'", "'\\''")}'`
}

/** Rules are compiled only if the skill has all of their section, since any of it may bear on the answer. */
function logicIn({excerpts, passages}: Move): Logic[] {
  const sent = new Set(passages)
  return excerpts.flatMap(({source, fragments}) => {
    const all = [
      ...new Set(fragments.flatMap(({section}) => (section && source.judgement.sections.get(section)?.logic) ?? []))
    ]
    return all.filter((logic) => {
      const own = logic.section.passages.filter((passage) => sent.has(passage))
      if ('decision' in logic) return own.length === logic.section.passages.length
      const {start} = spanOf(logic.node)
      return own.some((passage) =>
        passage.fragments.some((fragment) => fragment.start <= start && start < fragment.end)
      )
    })
  })
}

/** The programs of one skill. A bot's tool runs only the scripts that decide, so there a program stays text. */
export function scriptsFor(move: Move, {folder, isForApi}: Layout): Script[] {
  const stems = new Set(move.host?.scripts.map(({path}) => nameOf(path).replace(/\..*/, '')))
  const {phrases} = move.source
  const fileAt = (name: string, text: string, mode: number): Script['files'][number] => ({
    path: `${folderOf(move.path)}/scripts/${name}`,
    text,
    mode
  })
  const pathTo = (name: string): string => quoted(`${join(folder, folderOf(move.indexPath))}/scripts/${name}`)
  return logicIn(move)
    .filter((logic) => !isForApi || 'decision' in logic)
    .map((logic) => {
      const stem = freeSlug(
        ('program' in logic && logic.program.name) || shortTitle(logic.section.title),
        'script',
        stems
      )
      if ('decision' in logic) {
        const {script, test, usage} = renderDecision(logic.decision, stem)
        const files = [fileAt(`${stem}.mjs`, script, 0o755), fileAt(`${stem}.test.mjs`, test, 0o644)]
        if (isForApi) return {logic, files, sentence: phrases.callDecision, command: `scripts/${stem}.mjs ${usage}`}
        return {logic, files, sentence: phrases.runDecision, command: `node ${pathTo(`${stem}.mjs`)} ${usage}`}
      }
      const {interpreter, extension, text, usesArguments} = logic.program
      const name = `${stem}.${extension}`
      const command = `${interpreter} ${pathTo(name)}${usesArguments ? ' <arguments>' : ''}`
      return {logic, files: [fileAt(name, text, 0o755)], sentence: phrases.runScript, command}
    })
}
