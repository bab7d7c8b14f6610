import {findPackages} from '../../batch/discover.js'
import {countTokens} from '../../tokens/count.js'
import {sum} from '../../collections.js'
import {listOtherClientFiles, type RealFile} from '../../layout/files.js'
import type {Package} from '../../layout/sources.js'
import {claudeCode} from '../../runtimes/runtimes.js'
import {fileAt} from '../../workspace/snapshot.js'
import {drawBar, color, counted, figure, pad} from '../terminal.js'
import {cell} from './lines.js'
import {choose} from './questions.js'

/** What one run can migrate: a path to give to `migrate`, and the files that it stands for. */
export interface Candidate {
  target: string
  files: RealFile[]
}

/** Counted as the migration's totals are, which leave out comments. */
const costOf = (files: RealFile[]): number => sum(files.map(({text}) => countTokens(claudeCode.sends?.(text) ?? text)))
const hasHeadings = ({text}: RealFile): boolean => /^(?:#{1,6}\s|={3,}\s*$|-{3,}\s*$)/m.test(text)
const isFolder = ({target, layout}: Package): boolean => target === layout.folder

function otherFiles({afterUpkeep, layout}: Package): RealFile[] {
  const files = listOtherClientFiles(afterUpkeep, layout.folder).flatMap((path) => fileAt(afterUpkeep, path) ?? [])
  return [...new Map(files.map((file) => [file.path, file])).values()]
}

/** What `migrate` would take comes first. A link to that, or a file with nothing to split at, is no real choice. */
export function candidatesOf(read: Package): Candidate[] {
  const {target, inputs, layout} = read
  const isOwn = ({path}: RealFile): boolean =>
    inputs.some((input) => input.path === path) && (layout.roots.length === 1 || !layout.roots.includes(path))
  const others = isFolder(read) ? otherFiles(read).filter((file) => !isOwn(file) && hasHeadings(file)) : []
  return [{target, files: inputs}, ...others.map((file) => ({target: file.path, files: [file]}))]
}

function countSubfolders(read: Package): number {
  return isFolder(read) ? findPackages(read.afterUpkeep, read.target).filter((path) => path !== read.target).length : 0
}

/** The files being migrated with their cost, and what else there is. */
export function foundLine(read: Package): string {
  const costed = (file: RealFile): string => `${file.path} (${figure(costOf([file]))})`
  const brief = (files: RealFile[]): string =>
    files.slice(0, 2).map(costed).join(', ') + (files.length > 2 ? ` and ${files.length - 2} more` : '')
  const left = otherFiles(read).filter(({path}) => !read.inputs.some((input) => input.path === path))
  const below = countSubfolders(read)
  return [
    brief(read.inputs),
    below > 0 && `${below} more with --recursive`,
    left.length > 0 && `also here: ${brief(left)}`
  ]
    .filter(Boolean)
    .join(' · ')
}

export function pickTarget(read: Package, candidates: Candidate[], notice?: string): Promise<string | undefined> {
  const most = Math.max(1, ...candidates.map(({files}) => costOf(files)))
  const below = countSubfolders(read)
  const above = [
    `${color.bold('skillshift')}  These instruction files are sent with every request.`,
    ...(below > 0
      ? [color.dim(`There are more in ${counted(below, 'subfolder')}; \`skillshift --recursive\` takes them too.`)]
      : [])
  ]
  const choices = candidates.map(({target, files}) => {
    const [names, tokens] = [files.map(({path}) => path).join(', '), costOf(files)]
    const name = `${cell(names, 40)} ${pad(figure(tokens), 7, 'right')} tokens  ${drawBar(tokens / most, 16)}`
    return {value: target, name, description: files.length > 1 ? `Migrated together: ${names}` : undefined}
  })
  return choose({above, message: 'Which one should be split?', notice}, choices)
}
