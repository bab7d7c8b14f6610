import {unique} from '../collections.js'
import {isWithin, join, nameOf} from '../workspace/paths.js'
import {expandBraces, type When} from './fires.mjs'

/** A last part that has a wildcard or an extension names files, and any other a folder. */
function namesFiles(glob: string): boolean {
  return /\*|.\.\w+$|^\.\w+(?:rc|ignore)$|^\.env|file$/.test(nameOf(glob))
}

/**
 * The paths as globs that every client reads alike. Copilot CLI never matches `/api/**`, Claude Code matches `api/**`
 * at any depth, and a comma divides Cursor's and Copilot's lists even in braces.
 */
export function toScopeGlobs({paths}: When): string[] {
  return unique(
    paths.flatMap(expandBraces).flatMap((glob) => {
      const anchored = glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`
      const plain = anchored.replace(/[[\](),]/g, '?')
      // A pattern such as `*test*` fits folders too.
      if (/[^/*]\*$/.test(plain)) return [plain, `${plain}/**/*`]
      return namesFiles(plain) && !plain.endsWith('/**') ? plain : `${plain.replace(/\/(?:\*\*)?$/, '')}/**/*`
    })
  )
}

/** These hold most of a project's code, and so tell no task from another. */
const codeFolder = /^(?:src|lib|apps?|packages|crates|internal|pkg)$/

/** The folders, with a slash at the end, that the paths give whole. None if there are many, or most paths are elsewhere. */
export function findMainFolders(when: When, most: number = 2): string[] {
  const globs = toScopeGlobs(when)
  const whole = unique(globs.flatMap((glob) => /^([^*?]+)\/(?:\*\*\/)?\*(?:\.\w+)?$/.exec(glob)?.[1] ?? []))
  const folders = whole.filter((folder) => !whole.some((other) => other !== folder && isWithin(other, folder)))
  const within = globs.filter((glob) => folders.some((folder) => isWithin(folder, glob)))
  const areMain = folders.length <= most && 2 * within.length >= globs.length
  return areMain ? folders.filter((folder) => !codeFolder.test(folder)).map((folder) => `${folder}/`) : []
}

export interface ScopedRule {
  /** From the project's root. */
  path: string
  frontMatter: string
}

/**
 * Where each client needs a rule that loads with these paths, and the front matter to put above its text. Copilot
 * reads Claude Code's rules too, so it gets a file of its own only without that client.
 */
export function placeScopedRules(name: string, when: When, folder: string, clientIds: readonly string[]): ScopedRule[] {
  const globs = toScopeGlobs(when)
  if (globs.length === 0) return []
  const rules: ScopedRule[] = []
  const add = (path: string, lines: string[]): number =>
    rules.push({path, frontMatter: ['---', ...lines, '---', ''].join('\n')})
  if (clientIds.includes('claude')) {
    add(join(folder, `.claude/rules/${name}.md`), ['paths:', ...globs.map((glob) => `  - ${JSON.stringify(glob)}`)])
  } else if (clientIds.includes('copilot')) {
    // Copilot looks for these at the repository's root.
    const applyTo = globs.map((glob) => join(folder, glob)).join(',')
    const fullName = [...folder.split('/').filter(Boolean), name].join('-')
    add(`.github/instructions/${fullName}.instructions.md`, [`applyTo: ${JSON.stringify(applyTo)}`])
  }
  // Cursor writes its globs bare, and takes quotes for a part of them.
  if (clientIds.includes('cursor'))
    add(join(folder, `.cursor/rules/${name}.mdc`), [`globs: ${globs.join(',')}`, 'alwaysApply: false'])
  return rules
}
