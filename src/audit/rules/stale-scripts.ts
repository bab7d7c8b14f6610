import {findChangedWording} from '../../logic/decision/render.js'
import {readFileText} from '../../runtimes/settings.js'
import {listPages} from '../../runtimes/skills.js'
import {folderOf, join} from '../../workspace/paths.js'
import {filesBelow} from '../../workspace/snapshot.js'
import {locateText, type Problem} from '../finding.js'
import type {Scope} from '../scope.js'

/** Finds decision scripts whose wording has changed. They have stopped answering. */
export function findStaleScripts({snapshot, skills}: Scope): Problem[] {
  return skills.flatMap(({path}) => {
    const scripts = filesBelow(snapshot, join(folderOf(path), 'scripts')).filter((file) => file.endsWith('.mjs'))
    return scripts.flatMap((file) => {
      const script = readFileText(snapshot, file) ?? ''
      const pages = listPages(snapshot, {path}).map((page) => readFileText(snapshot, page) ?? '')
      const wording = findChangedWording(script, pages)
      if (wording === undefined) return []
      return {
        id: 'stale-script',
        ...locateText(snapshot, file, 'const wording'),
        message: `The text that this script came from has changed in ${path}, so the script declines to answer.`,
        fix: `Make its rules and its test agree with the text, then set \`wording\` to '${wording}'. Or delete it, with the sentence that calls it.`
      }
    })
  })
}
