import type {Check} from './model.js'
import {fileFormatters, languages, projectFormatter, runner} from './words.js'

const files = String.raw`(?:(?:a|any|each|every|all|the) )?(?:(?<kind>\w+|\x60\*?\.\w+\x60) )??(?:files?|code)`
const afterEdits = String.raw`after (?:(?:every|each|any|all) (?:file |code )?(?:edit|change)s?|(?:making )?(?:any )?(?:code )?(?:edits|changes)|(?:editing|changing|modifying|you (?:edit|change|modify))(?: ${files})?)`
const run = String.raw`(?:always )?(?:run|format(?: (?:it|them|code|files))? with) \x60(?<command>[^\x60]+)\x60`
const wordings = [
  `${run} ${afterEdits}`,
  `${afterEdits}[,:]? ${run}(?: on (?:it|them))?`,
  `${run} on ${files} (?:that )?you (?:edit|change|modify|touch)`,
  `${run} on (?:every|each|all|any) (?:edited|changed|modified) files?`
].map((wording) => new RegExp(`^${wording}[.!]?$`, 'i'))

/** Gives the check for a sentence that asks for a formatter after every edit. */
export function readFormatterRule(sentence: string): Check[] {
  const {command: written, kind} = wordings.map((wording) => wording.exec(sentence)).find(Boolean)?.groups ?? {}
  const command = written?.replace(/ (?:<[\w -]+>|\$\w+)$/, '') ?? ''
  // The hook runs it with no shell, so it must be plain words.
  if (!/^[\w.:/=@-]+(?: [\w.:/=@-]+)*$/.test(command) || /--(?:check|diff)\b/.test(command)) return []
  const only = kind?.startsWith('`') ? kind.replace(/[`*.]/g, '') : languages.get(kind?.toLowerCase() ?? '')
  if (kind && !only && kind !== 'source') return []

  const run = command.split(' ')
  if (projectFormatter.test(command)) return [{action: 'format', run, passFile: false, extensions: only?.split(' ')}]
  const own = command.replace(runner, '')
  const [, readable] = fileFormatters.find(([pattern]) => pattern.exec(own)?.index === 0) ?? []
  if (!readable) return []
  const hasTarget = /\/$|^(?:\.|src|lib|tests?)$/.test(run.at(-1) ?? '')
  return [{action: 'format', run, passFile: !hasTarget, extensions: (only ?? readable).split(' ')}]
}
