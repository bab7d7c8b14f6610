// Chooses another layout where the default import would take the text from someone who has it today.
import {indexMarker} from '../document/index-lines.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import type {Note} from '../note.js'
import {folderOf, nameOf} from '../workspace/paths.js'
import {kindOf, onDisk, type Snapshot} from '../workspace/snapshot.js'
import type {Bridge, MainRoot} from './bridge.js'
import {findClaudeOnlyBlocks} from './claude-only.js'
import type {RealFile} from './files.js'
import {describeGenerator, explainWhyNoImport, explainWhyTextStays, listLinesNaming} from './signs.js'
import {areAlike} from './twins.js'

function explainChoice(file: string, outcome: string, reason: string): Note {
  return {file, message: `${outcome}, since ${reason}. \`--bridge import\` overrules this.`}
}

function linkToAgents(bridge: Bridge, root: string, reason: string): MainRoot {
  const why = explainChoice(bridge.claudePath, `This becomes a link to ${nameOf(bridge.agentsPath)}`, reason)
  return {root, bridge: {...bridge, style: 'symlink'}, why}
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
  const keepApart = (reason: string): MainRoot => {
    const why = explainChoice(claude.path, `This and ${agents.path} stay two files, and are judged separately`, reason)
    return {root: claude.path, secondRoot: agents.path, why: claude.text.includes(indexMarker) ? undefined : why}
  }
  const stays = areAlike(claude, agents) ? explainWhyTextStays(snapshot, folder, claude, true) : 'they differ'
  if (stays) return keepApart(stays)
  if (claude.text.includes(indexMarker)) return keepApart('they were split so before')
  const noImport = explainWhyNoImport(snapshot, folder)
  if (!noImport) return undefined
  if (!snapshot.canLink() || findClaudeOnlyBlocks(claude.document).size > 0 || claude.text !== agents.text)
    return keepApart(noImport)
  return linkToAgents(bridge, agents.path, noImport)
}

function chooseForClaude(
  snapshot: Snapshot,
  folder: string,
  {agentsPath}: Bridge,
  claude: ParsedFile
): MainRoot | undefined {
  const hidden = findHiddenText(claude)
  const reason = hidden ?? explainWhyTextStays(snapshot, folder, claude, false) ?? explainWhyNoImport(snapshot, folder)
  if (!reason) return undefined
  // Links in the text would lead elsewhere from another folder, and a text that speaks of AGENTS.md means another file.
  const isLinked =
    !hidden &&
    snapshot.canLink() &&
    !kindOf(snapshot, agentsPath) &&
    folderOf(claude.path) === folder &&
    listLinesNaming(claude, 'AGENTS.md').length === 0
  const outcome = isLinked ? 'AGENTS.md links to it' : 'does not become an import of AGENTS.md'
  const why = explainChoice(claude.path, `This file remains the root and ${outcome}`, reason)
  return {root: claude.path, link: isLinked ? agentsPath : undefined, why}
}

/** Gives undefined if the default import is safe. */
export function chooseSaferBridge(changed: Snapshot, folder: string, bridge: Bridge): MainRoot | undefined {
  const snapshot = onDisk(changed)
  const {claude, agents, claudePath} = bridge
  const only = (claude ?? agents) as RealFile
  if (claude?.stays || (!claude && kindOf(snapshot, claudePath))) return undefined
  if ([claude, agents].some((file) => file && describeGenerator(snapshot, folder, file))) return {root: only.path}
  if (claude && agents)
    return chooseForBoth(snapshot, folder, bridge, parseFile(changed, claude), parseFile(changed, agents))
  // A file that was migrated without a bridge gets none later either.
  if (only.text.includes(indexMarker) && kindOf(snapshot, only.path)) return {root: only.path}
  if (claude) return chooseForClaude(snapshot, folder, bridge, parseFile(changed, claude))
  const noImport = explainWhyNoImport(snapshot, folder)
  return noImport && snapshot.canLink() ? linkToAgents(bridge, only.path, noImport) : undefined
}
