import type {Cache} from '../cache.js'
import {normalize} from '../document/endings.js'
import {importedFile, findImportLinks} from '../document/imports.js'
import {limitPassed} from '../document/limits.js'
import {parseMarkdown} from '../document/markdown.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, type FileEntry, type Snapshot} from '../workspace/snapshot.js'

export interface LoadedFile extends FileEntry {
  /** The real path. */
  path: string
  importedBy?: string
}

/** How a client reads `@path`. */
export interface ImportSyntax {
  hops: number
  listImports(saved: string, cache?: Cache): string[]
}

export const claudeImports: ImportSyntax = {hops: 4, listImports: listClaudeImports}

function listClaudeImports(saved: string, cache?: Cache): string[] {
  if (!/(?<![\w`])@/.test(saved) || limitPassed(saved)) return []
  const text = normalize(saved)
  return findImportLinks(parseMarkdown(text, cache), text).map(({target}) => importedFile(target))
}

/** Lists the paths that a file's `@imports` name inside the project, whether or not they exist. */
export function listImportedPaths(
  path: string,
  saved: string,
  cache?: Cache,
  {listImports}: ImportSyntax = claudeImports
): string[] {
  return listImports(saved, cache)
    .filter((file) => !/^[~/]/.test(file))
    .map((file) => join(folderOf(path), file))
}

/** Lists the paths that a file's `@~/imports` name, from the home folder. */
export function listHomeImports(saved: string): string[] {
  return listClaudeImports(saved).flatMap((file) => (file.startsWith('~/') ? [file.slice(2)] : []))
}

/** Reads the files at these paths and those that they import. Each comes once, and the nearest come first. */
export function followImports(snapshot: Snapshot, paths: string[], syntax: ImportSyntax = claudeImports): LoadedFile[] {
  const loaded = new Map<string, LoadedFile>()
  let wave: {path: string; importedBy?: string}[] = paths.map((path) => ({path}))
  for (let hop = 0; hop <= syntax.hops && wave.length > 0; hop++) {
    wave = wave.flatMap(({path, importedBy}) => {
      const file = fileAt(snapshot, path)
      if (!file || loaded.has(file.path)) return []
      loaded.set(file.path, {...file, importedBy})
      return listImportedPaths(file.path, file.text, snapshot.cache, syntax).map((next) => ({
        path: next,
        importedBy: file.path
      }))
    })
  }
  return [...loaded.values()]
}
