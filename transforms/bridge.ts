import type {Block} from '../src/document/blocks.js'
import {normalize} from '../src/document/endings.js'
import {titleOf} from '../src/document/sections.js'
import type {Bridge} from '../src/layout/bridge.js'
import {addressedToClaude, claudeOnlyBlocks, namesClaudeFile} from '../src/layout/claude-only.js'
import {parseFile, type BuiltBridge, type ParsedFile} from '../src/layout/sources.js'
import type {Note} from '../src/note.js'
import {Refusal} from '../src/refusal.js'
import {folderOf, nameOf, relative} from '../src/workspace/paths.js'
import type {Snapshot} from '../src/workspace/snapshot.js'
import {fileChange, linkChange} from './change.js'
import {clashOf} from './definitions.js'
import {differences} from './differences.js'
import {mergeFiles} from './merge.js'
import {wholeBlocks, type Piece} from './page.js'
import {renderPages} from './render.js'

interface Deal {
  shared: Piece[]
  own: Block[]
  notes: Note[]
}

/** An import starts at its file's folder, so the same line means another file in `.claude/`. */
function meansTheSame(block: Block, claude: ParsedFile, agents: ParsedFile): boolean {
  return block.pin !== 'import' || folderOf(claude.path) === folderOf(agents.path)
}

/** CLAUDE.md becomes AGENTS.md. Where that is a `copy` already, it keeps its imports and other tools' regions. */
function divideOne(claude: ParsedFile, copy: ParsedFile | undefined, agentsName: string): Deal {
  const {blocks, title} = claude.document
  const leaving = new Set(copy ? addressedToClaude(claude.document) : claudeOnlyBlocks(claude.document))
  const shared = wholeBlocks(claude, blocks).flatMap((slice): Piece[] => {
    const theirs = copy?.document.blocks[slice.block.index]
    const kept = copy && theirs ? {file: copy, block: theirs, twin: slice} : slice
    if (slice.block === title && namesClaudeFile(title))
      return [{...kept, wrap: (text) => text.replace(/CLAUDE\.md/gi, agentsName)}]
    return leaving.has(slice.block) ? [] : [kept]
  })
  const stays = (block: Block): boolean =>
    leaving.has(block) || (copy !== undefined && !meansTheSame(block, claude, copy))
  return {shared, own: blocks.filter(stays), notes: []}
}

/** Deals the blocks of CLAUDE.md to the two files. */
function divide(claude: ParsedFile, agents: ParsedFile | undefined, agentsName: string): Deal {
  if (!agents || agents.document.text === claude.document.text) return divideOne(claude, agents, agentsName)
  const clash = clashOf(claude, agents)
  if (clash) {
    const reason = `${agents.path} gives [${clash.label}] another meaning, so the two files cannot be merged`
    throw new Refusal(
      `${claude.path}:${clash.line}`,
      reason,
      'Rename the label in one of them, or use `--bridge none`.'
    )
  }
  const {blocks, title} = claude.document
  const own = claudeOnlyBlocks(claude.document)
  const texts = new Set(agents.document.blocks.map(({text}) => text))
  const isInAgents = (block: Block): boolean => texts.has(block.text) && meansTheSame(block, claude, agents)
  const theirTitle = agents.document.title
  if (title && (!theirTitle || titleOf(title) !== titleOf(theirTitle))) own.add(title)
  for (const block of blocks) if (block.pin === 'front-matter' && !isInAgents(block)) own.add(block)
  const {slices, added, unmatched} = mergeFiles(agents, claude, (block) => !own.has(block))
  const ownBlocks = blocks.filter((block) => own.has(block))
  const isRepeated = ownBlocks.every((block) => block === title || isInAgents(block))
  return {
    shared: slices,
    own: isRepeated ? ownBlocks.filter((block) => !isInAgents(block)) : ownBlocks,
    notes: [
      ...differences(added, `Only here, and merged into ${agentsName}`),
      ...differences(unmatched, 'Only here, and kept')
    ]
  }
}

/** Makes AGENTS.md hold the text and CLAUDE.md lead to it. */
export function buildBridge(snapshot: Snapshot, bridge: Bridge): BuiltBridge {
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
  const stub: Piece[] = claude ? wholeBlocks(claude, own) : []
  stub.splice(own[0]?.pin === 'front-matter' ? 1 : 0, 0, {text: `@${target}`})
  const rootPath = agents?.path ?? agentsPath
  const {texts, origins} = renderPages([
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
  return {changes, notes, origins}
}
