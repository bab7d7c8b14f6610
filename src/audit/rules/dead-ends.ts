import GithubSlugger from 'github-slugger'
import {toString} from 'mdast-util-to-string'
import {type Document} from '../../document/document.js'
import {findImportLinks, importedFile, looksLikeFile} from '../../document/imports.js'
import {findIndexLines, pageName} from '../../document/index-lines.js'
import {findHtmlAnchors, findLocalLinks, splitTarget} from '../../document/links.js'
import {getLine, walk} from '../../document/markdown.js'
import {claudeCode} from '../../runtimes/claude.js'
import {gemini} from '../../runtimes/gemini.js'
import {readFileText} from '../../runtimes/settings.js'
import {readToolIndex} from '../../served.js'
import {findPackageFolder, folderOf, join} from '../../workspace/paths.js'
import {kindAt, resolve, type Snapshot} from '../../workspace/snapshot.js'
import type {Problem} from '../finding.js'
import {listLoaded, readPage, type ParsedPage, type Scope} from '../scope.js'

/** A problem that holds if nothing is at any of these paths. */
interface Suspect extends Problem {
  paths: string[]
}

/** What lies outside the project, or what git ignores, is there on some machines and not on others. */
function confirmSuspects(snapshot: Snapshot, suspects: Suspect[]): Problem[] {
  const isMissing = (path: string): boolean => resolve(snapshot, path) !== undefined && !kindAt(snapshot, path)
  const dead = suspects.filter(({paths}) => paths.every(isMissing))
  const resolveFirstPath = ({paths}: Suspect): string => resolve(snapshot, paths[0] ?? '') ?? ''
  const ignored = snapshot.ignored(dead.map(resolveFirstPath).filter(Boolean))
  return dead.filter((it) => !ignored.has(resolveFirstPath(it)))
}

function suspectImports({path, document}: ParsedPage): Suspect[] {
  return findImportLinks(document.tree, document.text)
    .filter(({target}) => looksLikeFile(target) && !/^[~/]/.test(target))
    .map(({target, line}) => ({
      id: 'dead-import',
      file: path,
      line,
      message: `@${target} names no file, so nothing is imported.`,
      fix: 'Correct the path, which starts from this file, or delete the import.',
      paths: [join(folderOf(path), importedFile(target))]
    }))
}

function suspectIndexLines({path, document}: ParsedPage): Suspect[] {
  const store = readToolIndex(document.text)?.folder
  return findIndexLines(document)
    .filter(({code}) => store || pageName.test(code.value))
    .map(({code}) => ({
      id: 'dead-index-line',
      file: path,
      line: getLine(code),
      message: `The index names ${code.value}, which does not exist.`,
      fix: 'Restore the file, or delete the line.',
      paths: store
        ? [join(folderOf(path), store, code.value, 'SKILL.md')]
        : [findPackageFolder(path), folderOf(path), ''].map((folder) => join(folder, code.value))
    }))
}

/** Drops punctuation, since renderers disagree on it and a model finds the heading either way. */
function simplifyAnchor(anchor: string): string {
  return anchor.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}

function listAnchors(document: Document): Set<string> {
  const slugger = new GithubSlugger()
  const anchors = findHtmlAnchors(document.tree)
  walk(document.tree, (node) => node.type !== 'heading' || anchors.push(slugger.slug(toString(node))))
  return new Set(anchors.map(simplifyAnchor))
}

function suspectLinks({cache}: Snapshot, {path, document}: ParsedPage): Suspect[] {
  return findLocalLinks(document.tree, document.text).flatMap(({target, line}) => {
    const {file, anchor} = splitTarget(target)
    // A bare word, as in [text](url), is a placeholder.
    const isDead = file
      ? /[./]\w|\/$/.test(file) && !/[*{<]|^\.{3}/.test(file)
      : !/^(?:top)?$/.test(anchor) && !cache.get(listAnchors, document).has(simplifyAnchor(anchor))
    if (!isDead) return []
    // An agent also tries a path from where it was started.
    const bases = file ? [folderOf(path), findPackageFolder(path), ''] : []
    return {
      id: 'dead-link',
      file: path,
      line,
      message: `The link to ${target} leads nowhere.`,
      fix: 'Correct its target, or delete it.',
      paths: bases.map((folder) => join(folder, file.replace(/:\d+(?:-\d+)?$/, '')))
    }
  })
}

export function findDeadEnds(scope: Scope): Problem[] {
  const {snapshot, pages, skills} = scope
  const importing = new Set([...listLoaded(scope, claudeCode), ...listLoaded(scope, gemini)].map(({path}) => path))
  const linking = skills
    .filter(({path}) => /\]\(|\]:/.test(readFileText(snapshot, path) ?? ''))
    .flatMap(({path}) => readPage(snapshot, path))
  const suspects = [
    ...pages.filter(({path}) => importing.has(path)).flatMap(suspectImports),
    ...pages.flatMap(suspectIndexLines),
    ...[...pages, ...linking].flatMap((page) => suspectLinks(snapshot, page))
  ]
  return confirmSuspects(snapshot, suspects)
}
