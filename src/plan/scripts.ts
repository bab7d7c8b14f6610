import {freeSlug} from '../describe/slug.js'
import {spanOf} from '../document/markdown.js'
import {shortTitle} from '../document/titles.js'
import type {Layout} from '../layout/layout.js'
import type {Logic} from '../logic/sections.js'
import {folderOf, join, nameOf} from '../workspace/paths.js'
import type {Move, Script} from './resolved.js'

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
  return logicIn(move)
    .filter((logic) => !isForApi || 'decision' in logic)
    .map((logic) => {
      const stem = freeSlug(
        ('program' in logic && logic.program.name) || shortTitle(logic.section.title),
        'script',
        stems
      )
      const {files, sentence} = logic.render({stem, folder: join(folder, folderOf(move.indexPath)), isForApi, phrases})
      return {logic, sentence, files: files.map((file) => ({...file, path: join(folderOf(move.path), file.path)}))}
    })
}
