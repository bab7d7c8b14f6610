import {listTerms} from '../../judge/lexical.js'
import {findGuardrails} from '../../judge/rules.js'
import {claudeCode} from '../../runtimes/claude.js'
import {codex, codexBytes} from '../../runtimes/codex.js'
import {describeDamage} from '../../runtimes/damage.js'
import {readAlongChain} from '../../runtimes/files.js'
import {cutEnd} from '../../runtimes/limits.js'
import {findPackageFolder, folderOf, join, relative} from '../../workspace/paths.js'
import {adviseShrinking} from '../advice.js'
import {listCuts} from '../bill.js'
import {describeLoss, findCut} from '../cuts.js'
import {findLine, quoteText, type Problem} from '../finding.js'
import {listLoaded, readPage, type Scope} from '../scope.js'

/** A file this short that names another only sends its reader there. */
const longestPointer = 600

export function findDamagedFiles({files}: Scope): Problem[] {
  return files.flatMap((file) => {
    const damage = describeDamage(file)
    if (!damage) return []
    const at = file.fault === 'encoding' ? file.text.indexOf('\uFFFD') : 0
    return {
      id: 'damaged-file',
      file: file.path,
      line: findLine(file.text, at),
      message: `A client may misread this file: ${damage}.`,
      fix: file.fault ? 'Save it as UTF-8 text of less than 4 MiB.' : 'Correct that part of the file.'
    }
  })
}

export function findCutFiles(scope: Scope): Problem[] {
  const {snapshot, folder, clients} = scope
  return clients.flatMap((client) =>
    listCuts(snapshot, client, folder).map((cut): Problem => ({
      id: 'cut-by-limit',
      file: cut.path,
      line: cut.line,
      message: `${client.name} cuts this file here, at its limit of ${cut.limit}. ${describeLoss(cut)}`,
      fix: adviseShrinking(scope, cut.path)
    }))
  )
}

export function findDroppedFiles({snapshot, folder, clients}: Scope): Problem[] {
  return clients.flatMap((client) =>
    client.load({snapshot, folder}).flatMap(({path, text, droppedFor}) => {
      if (!droppedFor) return []
      const words = /\w/.test(droppedFor.text) ? quoteText(droppedFor.text) : 'an invisible character'
      const message = `${client.name} takes ${words} for a prompt injection, and drops the whole file.`
      return {id: 'dropped-file', file: path, line: findLine(text, droppedFor.start), message, fix: 'Reword this line.'}
    })
  )
}

/** Finds text that reaches Codex only by a limit that the project's config raises. */
export function findTextNeedingTrust(scope: Scope): Problem[] {
  const loaded = listLoaded(scope, codex)
  const cuts = loaded.some(({cut}) => cut) ? [] : cutEnd(loaded, codexBytes, 'bytes')
  return cuts
    .flatMap((file) => findCut(file, scope.snapshot.cache))
    .map((cut) => ({
      id: 'needs-trust',
      file: cut.path,
      line: cut.line,
      message: `Codex ignores .codex/config.toml until a user trusts the project, and until then cuts this file here, at ${cut.limit}.`,
      fix: adviseShrinking(scope, cut.path)
    }))
}

export function findUnreadAgentsFiles({snapshot, folder, clients}: Scope): Problem[] {
  if (!clients.includes(claudeCode)) return []
  const loaded = claudeCode.load({snapshot, folder})
  const known = new Set(loaded.flatMap(({text}) => listTerms(text)))
  const seen = new Set(loaded.flatMap(({text}) => text.split('\n').map((line) => line.trim())))
  return readAlongChain({snapshot, folder}, ['AGENTS.md']).flatMap(({path, text}) => {
    const isPointer = text.length < longestPointer && text.includes('CLAUDE.md')
    const hasNews = text
      .split('\n')
      .some((line) => !seen.has(line.trim()) && /^[^#]*\p{L}/u.test(line) && !/(?:AGENTS|CLAUDE)\.md/.test(line))
    if (isPointer || !hasNews) return []
    const own = loaded.find(
      (file) => file.category === 'instructions' && findPackageFolder(file.path) === folderOf(path)
    )
    // A full CLAUDE.md that names the file leaves it out on purpose; a mere pointer wants it read every time.
    if (own && own.text.length >= longestPointer && own.text.includes('AGENTS.md')) return []
    // Two full files may be apart on purpose, so there it takes a guardrail that Claude Code lacks.
    const isFull = loaded.some((file) => file.text.length >= longestPointer)
    const [missed] = (isFull ? readPage(snapshot, path) : [])
      .flatMap(({document}) => findGuardrails(document))
      .filter((rule) => !listTerms(rule.text).every((term) => known.has(term)))
    if (isFull && !missed) return []
    const claudePath = own?.path ?? join(folderOf(path), 'CLAUDE.md')
    return {
      id: 'unread-agents-file',
      file: path,
      line: 1,
      message: `Claude Code never loads this file: there is a CLAUDE.md, and none imports it.${missed ? ` It misses rules such as ${quoteText(missed.text)}.` : ''}`,
      fix: `Put the line @${relative(folderOf(claudePath), path)} in ${claudePath}.`
    }
  })
}
