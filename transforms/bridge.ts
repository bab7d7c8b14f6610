import type {Block} from '../src/document/blocks.js'
import {getBounds, getFragments} from '../src/document/document.js'
import {inOrder, isSeparator, type Fragment} from '../src/document/fragments.js'
import {makeTextKey} from '../src/document/gist.js'
import {listAncestors} from '../src/document/sections.js'
import {makeLinkChange} from '../src/edits/change.js'
import {addEdits, addFiles, type Draft} from '../src/edits/draft.js'
import {drop, insert, isSlice, move, type Drop, type Page, type Piece, type Slice} from '../src/edits/edits.js'
import {parseFile, type ParsedFile} from '../src/edits/parsed-file.js'
import type {Bridge} from '../src/layout/bridge.js'
import {findClaudeOnlyBlocks, namesClaudeFile} from '../src/layout/claude-only.js'
import type {Step} from '../src/layout/sources.js'
import type {Note} from '../src/note.js'
import {Refusal} from '../src/refusal.js'
import {folderOf, nameOf, relative} from '../src/workspace/paths.js'
import {mergeInto} from './merge.js'

/** The text of CLAUDE.md in two parts: what AGENTS.md is to hold, and what stays with Claude Code alone. */
interface Halves {
  shared?: Piece[]
  own: Slice[]
  drops?: Drop[]
  notes?: Note[]
}

/** Slices the fragments, with copies of the headings that they stand under. */
function sliceWithHeadings(file: ParsedFile, fragments: Fragment[]): Slice[] {
  const own = new Set(fragments)
  // A comment or a separator that starts a tool's text needs none of the headings above it.
  const texts = fragments.filter((one) => !isSeparator(one) && !/^<!--.*-->$/.test(one.text))
  const sections = new Set(texts.flatMap(({section}) => (section ? [...listAncestors(section), section] : [])))
  const headings = [...sections].flatMap((section) => getBounds(file.document, section))
  return inOrder([...fragments, ...headings]).map((fragment) => ({
    kind: own.has(fragment) ? 'move' : 'copy',
    file,
    fragment
  }))
}

function divideClaudeFile(claude: ParsedFile, agents: ParsedFile | undefined, agentsName: string): Halves {
  const {blocks, title} = claude.document
  const own = findClaudeOnlyBlocks(claude.document)
  const sliceBlocks = (isWanted: (block: Block) => boolean): Slice[] =>
    sliceWithHeadings(claude, getFragments(claude.document, blocks.filter(isWanted)))
  if (!agents) {
    const shared: Piece[] = sliceBlocks((block) => !own.has(block))
    const newTitle = namesClaudeFile(title) ? [insert('title', title.text.replace(/CLAUDE\.md/gi, agentsName))] : []
    const above = shared.filter((piece) => isSlice(piece) && piece.fragment.start < (title?.start ?? 0)).length
    return {shared: shared.toSpliced(above, 0, ...newTitle), own: sliceBlocks((block) => own.has(block))}
  }
  for (const block of blocks) if (block === title || block.pin === 'front-matter') own.add(block)
  // An import starts at its file's folder, so the same line means another file in `.claude/`.
  const texts = new Set(agents.document.blocks.map(({text}) => text))
  const makeFileKey = ({document, path}: ParsedFile): string =>
    document.fragments.map((one) => makeTextKey(one, path)).join()
  const isInAgents = (block: Block): boolean =>
    texts.has(block.text) && (block.pin !== 'import' || folderOf(claude.path) === folderOf(agents.path))
  const isRepeated = [...own].every(isInAgents) && makeFileKey(claude) === makeFileKey(agents)
  const isSameHead = (block: Block): boolean =>
    own.has(block) && isInAgents(block) && (block === title || block.pin === 'front-matter')
  const {pieces, drops, notes} = mergeInto(agents, claude, isRepeated ? [] : sliceBlocks((block) => !own.has(block)))
  const repeats = getFragments(
    claude.document,
    blocks.filter((block) => isRepeated || isSameHead(block))
  )
  const twins = drop('repeat', claude, repeats).map((one, at) =>
    isRepeated ? {...one, twin: agents.document.fragments[at]} : one
  )
  return {
    shared: pieces,
    own: sliceBlocks((block) => own.has(block) && !isRepeated && !isSameHead(block)),
    drops: [...drops, ...twins],
    notes
  }
}

/** Makes AGENTS.md hold the text and CLAUDE.md lead to it. */
export function buildBridge(draft: Draft, bridge: Bridge): Step {
  const {claudePath, agentsPath, style} = bridge
  const target = relative(folderOf(claudePath), agentsPath)
  const [claude, agents] = [bridge.claude, bridge.agents].map((file) => file && parseFile(draft.after, file))
  const undivided: Halves = {own: claude ? move(claude) : []}
  const {
    shared,
    own,
    drops: repeats = [],
    notes = []
  } = claude && !bridge.claude?.stays ? divideClaudeFile(claude, agents, nameOf(agentsPath)) : undivided
  const obstacle = own.find(({fragment}) => fragment.text.trim().replace('@./', '@') !== `@${target}`)
  if (style === 'symlink' && obstacle) {
    const reason = 'a symlink has no room for this line, which belongs to Claude Code alone'
    throw new Refusal(
      `${claudePath}:${obstacle.fragment.line}`,
      reason,
      'Use `--bridge import`, or remove the line first.'
    )
  }
  // A link that was checked out as a one-word file gives way, and so does an import that becomes a link.
  const isClaudeReplaced = !claude || (style === 'symlink' && !shared)
  const replaced = [...(isClaudeReplaced ? [claudePath] : []), ...(agents ? [] : [agentsPath])].flatMap((path) => {
    const entry = draft.after.entry(path)
    return entry?.type === 'file' ? [parseFile(draft.after, {...entry, path})] : []
  })
  const drops = [...repeats, ...replaced.flatMap((file) => drop('link', file, file.document.fragments))]
  const like = claude ?? agents
  const root: Page[] = shared ? [{path: agents?.path ?? agentsPath, pieces: shared, like}] : []
  if (style === 'symlink') {
    const emptied = addEdits(draft, {pages: root, drops, deleted: [claudePath]})
    return {draft: addFiles(emptied, [makeLinkChange(emptied.after, claudePath, target)]), notes}
  }
  const top = own[0]?.fragment.block.pin === 'front-matter' ? 1 : 0
  const pieces = (own as Piece[]).toSpliced(top, 0, insert('bridge', `@${target}`))
  // A BOM in front of the import would hide it, so the file is made anew without one.
  const stub = {path: claudePath, pieces, like: like && {mode: like.mode, text: like.text.replace(/^\uFEFF/, '')}}
  return {draft: addEdits(draft, {pages: [...root, stub], drops, deleted: [claudePath]}), notes}
}
