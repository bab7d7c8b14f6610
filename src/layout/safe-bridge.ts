import {indexMarker} from '../document/index-lines.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import type {Note} from '../note.js'
import {folderOf, nameOf} from '../workspace/paths.js'
import {kindOf, onDisk, type Snapshot} from '../workspace/snapshot.js'
import type {Bridge, MainRoot} from './bridge.js'
import {findClaudeOnlyBlocks} from './claude-only.js'
import type {RealFile} from './files.js'
import {describeGenerator, lineNaming, whyNoImport, whyTextStays} from './signs.js'
import {areAlike} from './twins.js'

function because(file: string, outcome: string, reason: string): Note {
  return {file, message: `${outcome}, since ${reason}. \`--bridge import\` overrules this.`}
}

/** Other clients send a comment to the model, so it must not reach them by way of AGENTS.md. */
function findHiddenText({document}: ParsedFile): string | undefined {
  const comment = document.blocks.find(({pin}) => pin === 'comment')
  return comment && `only Claude Code hides the comment at its line ${comment.line}`
}

/** Two files stay two unless they say the same, and nothing else needs both as they are. */
function chooseForBoth(
  snapshot: Snapshot,
  folder: string,
  bridge: Bridge,
  claude: ParsedFile,
  agents: ParsedFile
): MainRoot | undefined {
  const apart = (reason: string): MainRoot => {
    const why = because(claude.path, `This and ${agents.path} stay two files, and each is split`, reason)
    return {
      root: claude.path,
      secondRoot: agents.path,
      notes: [],
      why: claude.text.includes(indexMarker) ? undefined : why
    }
  }
  const stays = areAlike(claude, agents) ? whyTextStays(snapshot, folder, claude, true) : 'they differ'
  if (stays) return apart(stays)
  if (claude.text.includes(indexMarker)) return apart('they were split so before')
  const noImport = whyNoImport(snapshot, folder)
  if (!noImport) return undefined
  if (!snapshot.canLink() || findClaudeOnlyBlocks(claude.document).size > 0 || claude.text !== agents.text)
    return apart(noImport)
  const why = because(bridge.claudePath, `This becomes a link to ${nameOf(bridge.agentsPath)}`, noImport)
  return {root: agents.path, notes: [], bridge: {...bridge, style: 'symlink'}, why}
}

function chooseForClaude(
  snapshot: Snapshot,
  folder: string,
  {agentsPath}: Bridge,
  claude: ParsedFile
): MainRoot | undefined {
  const hidden = findHiddenText(claude)
  const reason = hidden ?? whyTextStays(snapshot, folder, claude, false) ?? whyNoImport(snapshot, folder)
  if (!reason) return undefined
  // Links in the text would lead elsewhere from another folder, and a text that speaks of AGENTS.md means another file.
  const isLinked =
    !hidden &&
    snapshot.canLink() &&
    !kindOf(snapshot, agentsPath) &&
    folderOf(claude.path) === folder &&
    !lineNaming(claude, 'AGENTS.md')
  const why = because(claude.path, `The text stays here${isLinked ? ' and AGENTS.md links to it' : ''}`, reason)
  return {root: claude.path, notes: [], link: isLinked ? agentsPath : undefined, why}
}

/** In place of the default import, a layout under which everyone who had the text still has it. Undefined if they do. */
export function saferBridge(changed: Snapshot, folder: string, bridge: Bridge): MainRoot | undefined {
  const snapshot = onDisk(changed)
  const {claude, agents, claudePath, agentsPath} = bridge
  const only = (claude ?? agents) as RealFile
  if (claude?.stays || (!claude && kindOf(snapshot, claudePath))) return undefined
  if ([claude, agents].some((file) => file && describeGenerator(snapshot, folder, file)))
    return {root: only.path, notes: []}
  if (claude && agents)
    return chooseForBoth(snapshot, folder, bridge, parseFile(changed, claude), parseFile(changed, agents))
  // A file that was migrated without a bridge gets none later either.
  if (only.text.includes(indexMarker) && kindOf(snapshot, only.path)) return {root: only.path, notes: []}
  if (claude) return chooseForClaude(snapshot, folder, bridge, parseFile(changed, claude))
  const noImport = whyNoImport(snapshot, folder)
  if (!noImport || !snapshot.canLink()) return undefined
  const why = because(claudePath, `This becomes a link to ${nameOf(agentsPath)}`, noImport)
  return {root: only.path, notes: [], bridge: {...bridge, style: 'symlink'}, why}
}
