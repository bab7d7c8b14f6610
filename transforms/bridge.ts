import type {Block} from '../src/document/blocks.js'
import {normalize} from '../src/document/endings.js'
import {titleOf} from '../src/document/sections.js'
import type {Bridge} from '../src/layout/bridge.js'
import {claudeOnlyBlocks, namesClaudeFile} from '../src/layout/claude-only.js'
import {parseFile, type ParsedFile} from '../src/layout/sources.js'
import type {Note} from '../src/note.js'
import {Refusal} from '../src/refusal.js'
import {folderOf, nameOf, relative} from '../src/workspace/paths.js'
import type {Change, Snapshot} from '../src/workspace/snapshot.js'
import {fileChange, linkChange} from './change.js'
import {mergeFiles} from './merge.js'
import {draftOf, extentOf, slicesOf, type Piece, type Slice} from './page.js'
import {renderPages} from './render.js'

interface Division {
  shared: Piece[]
  own: Block[]
  notes: Note[]
}

function differences(parts: Slice[], verdict: string): Note[] {
  return parts
    .filter(({block}) => block.node.type !== 'thematicBreak')
    .map((part) => ({
      file: part.file.path,
      line: part.block.line + part.block.text.slice(0, extentOf(part).start - part.block.start).split('\n').length - 1,
      message: `${verdict}: ${draftOf(part).split('\n')[0]?.slice(0, 80)}`
    }))
}

/** Deals the blocks of CLAUDE.md to the two files. */
function divide(claude: ParsedFile, agents: ParsedFile | undefined, agentsName: string): Division {
  const {blocks, title} = claude.document
  const own = claudeOnlyBlocks(claude.document)
  if (!agents || agents.document.text === claude.document.text) {
    const shared = slicesOf(claude, blocks).flatMap((slice): Piece[] => {
      if (slice.block !== title || !namesClaudeFile(title)) return own.has(slice.block) ? [] : [slice]
      return [{...slice, wrap: (text) => text.replace(/CLAUDE\.md/gi, agentsName)}]
    })
    return {shared, own: blocks.filter((block) => own.has(block)), notes: []}
  }
  const inAgents = new Set(agents.document.blocks.map(({text}) => text))
  const theirTitle = agents.document.title
  if (title && (!theirTitle || titleOf(title) !== titleOf(theirTitle))) own.add(title)
  for (const block of blocks) if (block.pin === 'front-matter' && !inAgents.has(block.text)) own.add(block)
  const {slices, added, unmatched} = mergeFiles(agents, claude, (block) => !own.has(block))
  const ownBlocks = blocks.filter((block) => own.has(block))
  const isRepeated = ownBlocks.every((block) => block === title || inAgents.has(block.text))
  return {
    shared: slices,
    own: isRepeated ? ownBlocks.filter(({text}) => !inAgents.has(text)) : ownBlocks,
    notes: [
      ...differences(added, `Only here, and merged into ${agentsName}`),
      ...differences(unmatched, 'Only here, and kept')
    ]
  }
}

/** Makes AGENTS.md hold the text and CLAUDE.md lead to it. */
export function buildBridge(snapshot: Snapshot, bridge: Bridge): {changes: Change[]; notes: Note[]} {
  const {claudePath, agentsPath} = bridge
  const target = relative(folderOf(claudePath), agentsPath)
  const claude = bridge.claude && parseFile(snapshot, bridge.claude)
  const agents = bridge.agents && parseFile(snapshot, bridge.agents)
  const moves = claude && !bridge.claude?.stays
  const {shared, own, notes} = moves
    ? divide(claude, agents, nameOf(agentsPath))
    : {shared: [], own: claude?.document.blocks ?? [], notes: []}
  const obstacle = own.find(({text}) => text.trim().replace('@./', '@') !== `@${target}`)
  if (bridge.style === 'symlink' && obstacle) {
    const reason = 'a symlink has no room for this line, which belongs to Claude Code alone'
    throw new Refusal(`${claudePath}:${obstacle.line}`, reason, 'Use `--bridge import`, or remove the line first.')
  }
  const stub: Piece[] = claude ? slicesOf(claude, own) : []
  stub.splice(own[0]?.pin === 'front-matter' ? 1 : 0, 0, {text: `@${target}`})
  const rootPath = agents?.path ?? agentsPath
  const {texts} = renderPages([
    {path: claudePath, pieces: stub},
    {path: rootPath, pieces: shared}
  ])
  const like = claude ?? agents
  // A BOM in front of the import would hide it.
  const stubLike = like && {mode: like.mode, text: like.text.replace(/^\uFEFF/, '')}
  const changes = [
    ...(moves ? [fileChange(snapshot, rootPath, texts.get(rootPath) ?? '', agents ?? claude)] : []),
    bridge.style === 'symlink'
      ? linkChange(snapshot, claudePath, target)
      : fileChange(snapshot, claudePath, normalize(texts.get(claudePath) ?? '').replace(/\n*$/, '\n'), stubLike)
  ]
  return {changes, notes}
}
