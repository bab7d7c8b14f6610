// The choice among a folder's instruction files.
import {findPackages} from '../../batch/discover.js'
import {sum} from '../../collections.js'
import {listOtherClientFiles, readEach, type RealFile} from '../../layout/files.js'
import type {Package} from '../../layout/sources.js'
import {nameSome} from '../../note.js'
import {claudeCode} from '../../runtimes/claude.js'
import {countTokens} from '../../tokens/count.js'
import {color, drawBar, figure, pad} from '../terminal.js'
import {drawCell} from './lines.js'
import {choose} from './questions.js'

/** Counts as the migration's totals do, which leave out comments. */
const countCost = (files: RealFile[]): number =>
  sum(files.map(({text}) => countTokens(claudeCode.stripUnsent?.(text) ?? text)))
const hasHeadings = ({text}: RealFile): boolean => /^(?:#{1,6}\s|={3,}\s*$|-{3,}\s*$)/m.test(text)
const isFolder = ({target, layout}: Package): boolean => target === layout.folder

/** Lists first what `migrate` would take. A link to that, or a file with nothing to split at, is no real choice. */
function listCandidates(read: Package): {target: string; files: RealFile[]}[] {
  const {target, inputs, layout, afterUpkeep} = read
  const isOwn = ({path}: RealFile): boolean =>
    inputs.some((input) => input.path === path) && (layout.roots.length === 1 || !layout.roots.includes(path))
  const others = readEach(afterUpkeep, isFolder(read) ? listOtherClientFiles(afterUpkeep, layout.folder) : []).filter(
    (file) => !isOwn(file) && hasHeadings(file)
  )
  return [{target, files: inputs}, ...others.map((file) => ({target: file.path, files: [file]}))]
}

/** Names the files that are being migrated, with their cost. */
export function describeFound(read: Package): string {
  const files = read.inputs.map((file) => `${file.path} (${figure(countCost([file]))})`)
  const below = isFolder(read) ? findPackages(read.afterUpkeep, read.target).filter((path) => path !== read.target) : []
  return nameSome(files, 2) + (below.length > 0 ? ` · ${below.length} more with --recursive` : '')
}

/** Asks only where there is a choice. It gives undefined when the user goes back. */
export async function pickTarget(read: Package): Promise<string | undefined> {
  const candidates = listCandidates(read)
  if (candidates.length === 1) return read.target
  const most = Math.max(1, ...candidates.map(({files}) => countCost(files)))
  const above = [`${color.bold('skillshift')}  These instruction files are sent with every request.`]
  const choices = candidates.map(({target, files}) => {
    const [names, tokens] = [files.map(({path}) => path).join(', '), countCost(files)]
    const name = `${drawCell(names, 40)} ${pad(figure(tokens), 7, 'right')} tokens  ${drawBar(tokens / most, 16)}`
    return {value: target, name, description: files.length > 1 ? `Migrated together: ${names}` : undefined}
  })
  return choose({above, message: 'Which one should be split?'}, choices)
}
