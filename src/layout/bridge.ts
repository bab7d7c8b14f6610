// Decides which of CLAUDE.md and AGENTS.md holds the text, and how the other leads to it.
import {indexMarker} from '../document/index-lines.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {followImports, listImportedPaths} from '../runtimes/imports.js'
import {folderOf, join, nameOf} from '../workspace/paths.js'
import {kindOf, resolve, type Snapshot} from '../workspace/snapshot.js'
import {findFile, listClaudeFiles, readInstructions, type RealFile} from './files.js'
import {findReaders} from './mentions.js'
import {chooseSaferBridge} from './safe-bridge.js'

export const bridgeStyles = ['import', 'symlink', 'none'] as const
export type BridgeStyle = (typeof bridgeStyles)[number]

/** How CLAUDE.md is to lead to AGENTS.md. */
export interface Bridge {
  style: 'import' | 'symlink'
  claudePath: string
  agentsPath: string
  /** The text of CLAUDE.md, and whether it moves to AGENTS.md or stays below the import. */
  claude?: RealFile & {stays?: boolean}
  agents?: RealFile
}

export interface MainRoot {
  /** The real path of the file that holds the text once the bridge stands. */
  root: string
  /** An AGENTS.md that is not joined with CLAUDE.md, and is split beside it. */
  secondRoot?: string
  bridge?: Bridge
  /** The path of a link to the root that is to be made, where the text stays in CLAUDE.md. */
  link?: string
  /** Why it is not the default bridge. This is said only if something is written. */
  why?: Note
  notes?: Note[]
}

const longestPointer = 400

/** Git without symlink support checks a link out as a file that holds its target. */
function isFlattenedLink(snapshot: Snapshot, file: RealFile | undefined, other: RealFile | undefined): boolean {
  const word = file?.text.trim() ?? ''
  return (
    /^[^\s@]+$/.test(word) &&
    other !== undefined &&
    resolve(snapshot, join(folderOf(file?.path ?? ''), word)) === other.path
  )
}

/** Whether a file only sends the reader to the other. A migration may have left that one as short. */
function pointsTo(file: RealFile, other: RealFile): boolean {
  const isLesser = file.text.length < other.text.length / 2 || other.text.includes(indexMarker)
  const mentions = file.text.length < longestPointer && file.text.replace(/^#.*/, '').includes(nameOf(other.path))
  return (isLesser && mentions) || listImportedPaths(file.path, file.text).includes(other.path)
}

function describeFlattenedLink(file: string): Note {
  const fix = `If git records it as a link, run \`git rm --cached ${file}\` before you add it.`
  return {file, message: `This was a link checked out as a one-word file, and becomes a real one. ${fix}`}
}

type Texts = Pick<Bridge, 'claude' | 'agents'>

/** With no bridge, one file shrinks in place: CLAUDE.md, unless AGENTS.md was named or holds the text. */
function chooseWithoutBridge({claude, agents}: Texts, prefersAgents: boolean): MainRoot | undefined {
  if (claude?.stays && agents) return {root: agents.path}
  const [root, other] = (prefersAgents ? [agents, claude] : [claude, agents]).filter((file) => file !== undefined)
  const message = `With no bridge this file stays as it is, and does not get the index of ${root?.path}.`
  return root && {root: root.path, notes: other ? [{file: other.path, message}] : []}
}

/** Finds a package's CLAUDE.md and AGENTS.md in any state. A layout that works is kept unless `wanted` says otherwise. */
export function findMainRoot(
  snapshot: Snapshot,
  folder: string,
  named: string | undefined,
  wanted?: BridgeStyle
): MainRoot | undefined {
  const [[foundClaude], foundAgents] = [
    listClaudeFiles(snapshot, folder),
    findFile(snapshot, join(folder, 'AGENTS.md'))
  ]
  const read = (path: string | undefined): RealFile | undefined => (path ? readInstructions(snapshot, path) : undefined)
  const [claude, agents] = [read(foundClaude), read(foundAgents)]
  const either = claude ?? agents
  if (!either) return undefined
  const [claudePath, agentsPath] = [foundClaude ?? join(folder, 'CLAUDE.md'), foundAgents ?? join(folder, 'AGENTS.md')]
  const keepRoot = (root: string, file: string, message: string): MainRoot => ({root, notes: [{file, message}]})
  const addBridge = (texts: Texts, ...notes: Note[]): MainRoot => {
    const areTwins = texts.claude?.text === texts.agents?.text && findReaders(snapshot, claudePath).length > 0
    if (wanted === 'none' && areTwins) return {root: either.path, secondRoot: agents?.path, notes}
    if (wanted === 'none') return chooseWithoutBridge(texts, named === agentsPath) ?? {root: either.path}
    const bridge = {style: wanted ?? 'import', claudePath, agentsPath, ...texts}
    // A link that was checked out as text shows that links do not work here.
    const safer = wanted || notes.length > 0 ? undefined : chooseSaferBridge(snapshot, folder, bridge)
    return safer ?? {root: texts.agents?.path ?? agentsPath, notes, bridge}
  }
  const claudeIsLink = kindOf(snapshot, claudePath) === 'link'
  if (!claude) return addBridge({agents})
  if (claude.path === agents?.path) {
    if (wanted !== 'import') return {root: claude.path}
    return claudeIsLink ? addBridge({agents}) : addBridge({claude})
  }
  if (isFlattenedLink(snapshot, claude, agents)) return addBridge({agents}, describeFlattenedLink(claudePath))
  if (isFlattenedLink(snapshot, agents, claude)) return addBridge({claude}, describeFlattenedLink(agentsPath))
  if (agents && followImports(snapshot, [claudePath]).some(({path}) => path === agents.path)) {
    return wanted === 'symlink' ? addBridge({claude: {...claude, stays: true}, agents}) : {root: agents.path}
  }
  const miscased = listImportedPaths(claude.path, claude.text).find(
    (path) => path.toLowerCase() === agents?.path.toLowerCase()
  )
  if (agents && miscased)
    return keepRoot(
      agents.path,
      claudePath,
      `It imports ${miscased}, which only some disks take for ${agents.path}. Correct the case.`
    )
  if (claudeIsLink)
    return keepRoot(
      claude.path,
      claudePath,
      `This is a link to ${claude.path}, so the text stays there and gets no bridge.`
    )
  if (!agents) return addBridge({claude})
  if (pointsTo(agents, claude))
    return keepRoot(claude.path, agentsPath, `This only points to ${claudePath}, so that file remains the root.`)
  const mayBeUnrelated = nameOf(agentsPath) !== 'AGENTS.md' && agents.text !== claude.text && !pointsTo(claude, agents)
  if (mayBeUnrelated && wanted !== 'none') {
    const reason = 'it may be an unrelated page, and some disks take it for the AGENTS.md that the bridge needs'
    throw new Refusal(agentsPath, reason, 'Rename it, to AGENTS.md if it holds instructions, or use `--bridge none`.')
  }
  return addBridge({claude: {...claude, stays: pointsTo(claude, agents)}, agents})
}
