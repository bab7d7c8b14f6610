// Imports that a client in use reads otherwise than their author meant.
import {importedFile, findImportLinks} from '../../document/imports.js'
import type {Link} from '../../document/links.js'
import {claudeCode} from '../../runtimes/claude.js'
import {findGeminiImports, gemini} from '../../runtimes/gemini.js'
import type {Runtime} from '../../runtimes/runtime.js'
import {folderOf, isWithin, join, nameOf} from '../../workspace/paths.js'
import {fileAt, type Snapshot} from '../../workspace/snapshot.js'
import {findLine, type Problem} from '../finding.js'
import {listLoaded, type ParsedPage, type Scope} from '../scope.js'

/** These clients were seen to send `@path` as it stands. */
const withoutImports = ['codex', 'opencode']

function listLoadedPages(scope: Scope, client: Runtime): ParsedPage[] {
  const loaded = listLoaded(scope, client)
  return scope.pages.filter((page) => loaded.some(({path}) => path === page.path))
}

function resolveImports(
  snapshot: Snapshot,
  {path, document}: ParsedPage
): (Link & {file: string; imported?: string})[] {
  return findImportLinks(document.tree, document.text).map((link) => ({
    ...link,
    file: path,
    imported: fileAt(snapshot, join(folderOf(path), importedFile(link.target)))?.path
  }))
}

function checkClaudeImports(snapshot: Snapshot, page: ParsedPage): Problem[] {
  return resolveImports(snapshot, page).flatMap(({file, line, start, target, imported}): Problem[] => {
    if (imported && nameOf(imported) === 'SKILL.md') {
      const message = `@${target} puts the whole skill in every request, although a skill is meant to load on demand.`
      return [{id: 'imported-skill', file, line, message, fix: 'Name the skill, and say when to read it.'}]
    }
    const [whole] = /^\S+(?: \S+){1,5}?\.\w+\b/.exec(page.document.text.slice(start, start + 300)) ?? []
    if (imported || !whole || !fileAt(snapshot, join(folderOf(file), whole))) return []
    const message = `An import ends at a space, so Claude Code does not load ${whole}.`
    return [
      {id: 'broken-import', file, line, message, fix: `Write @${whole.replaceAll(' ', '\\ ')}, or rename the file.`}
    ]
  })
}

function checkGeminiImports(snapshot: Snapshot, {path, document: {text}}: ParsedPage): Problem[] {
  const failing = findGeminiImports(text).filter(({target}) => !fileAt(snapshot, join(folderOf(path), target)))
  return failing.slice(0, 1).map(({target, start}) => ({
    id: 'broken-import',
    file: path,
    line: findLine(text, start),
    message: `Gemini CLI takes @${target} for an import, and sends an "Import failed" comment in its place${failing.length > 1 ? ` (and ${failing.length - 1} more)` : ''}.`,
    fix: 'Put it in backticks or, if it is an import, leave a space after the path.'
  }))
}

function findUnfollowedImports(scope: Scope, client: Runtime): Problem[] {
  const pages = listLoadedPages(scope, client)
  return pages.flatMap((page) => {
    // In a sentence, the path still tells the model what to read.
    const lines = page.document.text.split('\n')
    const missed = resolveImports(scope.snapshot, page).filter(
      ({imported, line, target}) =>
        imported &&
        !pages.some(({path}) => path === imported) &&
        lines[line - 1]?.replace(/^[-*\s]+|\s+$/g, '') === `@${target}`
    )
    return missed.slice(0, 1).map(({file, line}) => ({
      id: 'unfollowed-import',
      file,
      line,
      message: `${client.name} does not follow imports, so it never gets ${missed.map(({imported}) => imported).join(', ')}.`,
      fix: 'Put the text in this file, or tell the agent in words to read it.'
    }))
  })
}

export function findMisreadImports(scope: Scope): Problem[] {
  const {snapshot, clients} = scope
  const blind = clients.filter(({id}) => withoutImports.includes(id)).slice(0, 1)
  return [
    ...listLoadedPages(scope, claudeCode).flatMap((page) => checkClaudeImports(snapshot, page)),
    ...listLoadedPages(scope, gemini).flatMap((page) => checkGeminiImports(snapshot, page)),
    ...blind.flatMap((client) => findUnfollowedImports(scope, client))
  ]
}

/** This is a note and not a finding, since each user settles it with one answer. */
export function describeUnapprovedImports(scope: Scope): string[] {
  return listLoaded(scope, claudeCode)
    .filter(({path, importedBy}) => importedBy && !isWithin(scope.folder, path))
    .map(
      ({path, importedBy}) =>
        `Started in a subfolder, Claude Code skips ${path}, which ${importedBy} imports, until the user approves that; \`claude -p\` never asks.`
    )
}
