import {posix} from 'node:path'

// Every path below the command line is relative to the project's root, with forward slashes; the root is ''.

export function join(...parts: string[]): string {
  const plain = parts.filter(Boolean).join('/')
  // Most paths are in order already, and normalising is what a batch would spend much of its time on.
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(plain)) return plain
  const path = posix.join(...parts).replace(/(?<=.)\/$/, '')
  return path === '.' ? '' : path
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** The way from a folder to a path. The path may lie above the root, as a link's target can. */
export function relative(folder: string, path: string): string {
  const [from, to] = [folder.split('/').filter(Boolean), path.split('/').filter(Boolean)]
  let shared = 0
  while (shared < from.length && from[shared] === to[shared]) shared++
  return [...from.slice(shared).map(() => '..'), ...to.slice(shared)].join('/') || '.'
}

export function leavesProject(path: string): boolean {
  if (!/\.\.|^[/\\]|:/.test(path)) return false
  return /^(?:\.\.(?:\/|$)|\/|[a-z]:)/i.test(join(path.replaceAll('\\', '/')))
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`)
}

/** The root, and each folder from there down to this one. */
export function listFoldersDownTo(folder: string): string[] {
  return folder === '' ? [''] : [...listFoldersDownTo(folderOf(folder)), folder]
}

/** The folder that an instruction file speaks for: `a` for `a/CLAUDE.md` and for `a/.cursor/rules/x.mdc`. */
export function findPackageFolder(file: string): string {
  return folderOf(file.replace(/(?<=^|\/)\.(?:claude|cursor|github|gemini)\/(?!.*\/\.(?:claude|cursor)\/).*$/, 'x'))
}
