import {indexMarker} from '../document/index-lines.js'
import {readDocument} from '../document/document.js'
import {normalize} from '../document/endings.js'
import type {Note} from '../note.js'
import {folderOf, nameOf} from '../workspace/paths.js'
import {kindOf, onDisk, type Snapshot} from '../workspace/snapshot.js'
import type {Bridge, MainRoot} from './bridge.js'
import {claudeOnlyBlocks} from './claude-only.js'
import type {RealFile} from './files.js'
import {generatorNote, lineNaming, whyNoImport, whyTextStays} from './signs.js'

/** In place of the default import, a bridge under which everyone who had the text still has it. Undefined if they do. */
export function saferBridge(changed: Snapshot, folder: string, bridge: Bridge): MainRoot | undefined {
  const snapshot = onDisk(changed)
  const {claude, agents, claudePath, agentsPath} = bridge
  const because = (file: string, outcome: string, reason: string): Note => ({
    file,
    message: `${outcome}, since ${reason}. \`--bridge import\` overrules this.`
  })
  const isGenerated = [claude, agents].some((file) => file && generatorNote(snapshot, folder, file))
  if (claude?.stays || (!claude && kindOf(snapshot, claudePath))) return undefined
  // The sign that kept the text in CLAUDE.md may since have moved to a skill.
  if (isGenerated || (agents && claude?.text.includes(indexMarker) && claude.text !== agents.text))
    return {root: (claude ?? (agents as RealFile)).path, notes: []}
  const noImport = whyNoImport(snapshot, folder)
  const stays = claude && whyTextStays(snapshot, folder, claude, agents !== undefined)
  const reason = stays ?? noImport
  if (!reason) return undefined
  const isCopy = (file: RealFile): boolean =>
    file.text === agents?.text && claudeOnlyBlocks(readDocument(normalize(file.text), snapshot.cache)).size === 0
  if (agents && !claude && !snapshot.canLink()) return undefined
  if (agents && snapshot.canLink() && (!claude || (!stays && isCopy(claude)))) {
    const why = because(claudePath, `This becomes a link to ${nameOf(agentsPath)}`, reason)
    return {root: agents.path, notes: [], bridge: {...bridge, style: 'symlink'}, why}
  }
  const root = claude as RealFile
  // Links in the text would lead elsewhere from another folder, and a text that speaks of AGENTS.md means another file.
  const isLinked =
    snapshot.canLink() &&
    !kindOf(snapshot, agentsPath) &&
    folderOf(root.path) === folder &&
    !lineNaming(root, 'AGENTS.md')
  const rest = isLinked ? ' and AGENTS.md links to it' : agents ? ', and AGENTS.md stays as it is' : ''
  return {
    root: root.path,
    notes: [],
    link: isLinked ? agentsPath : undefined,
    why: because(root.path, `The text stays here${rest}`, reason)
  }
}
