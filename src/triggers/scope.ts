import {unique} from '../collections.js'
import {isWithin, join, nameOf} from '../workspace/paths.js'
import {expandBraces, type When} from './fires.mjs'

/** A last part that has a wildcard or an extension names files, and any other a folder. */
function namesFiles(glob: string): boolean {
  return /\*|.\.\w+$|^\.\w+(?:rc|ignore)$|^\.env|file$/.test(nameOf(glob))
}

/**
 * Gives the paths as globs that every client reads alike. Copilot CLI never matches `/api/**`, Claude Code matches `api/**`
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

/** Finds the folders that the paths take in whole, unless there are many or most paths lie elsewhere. */
export function findMainFolders(when: When, most: number = 2): string[] {
  const globs = toScopeGlobs(when)
  const whole = unique(globs.flatMap((glob) => /^([^*?]+)\/(?:\*\*\/)?\*(?:\.\w+)?$/.exec(glob)?.[1] ?? []))
  const folders = whole.filter((folder) => !whole.some((other) => other !== folder && isWithin(other, folder)))
  const within = globs.filter((glob) => folders.some((folder) => isWithin(folder, glob)))
  const areMain = folders.length <= most && 2 * within.length >= globs.length
  return areMain ? folders.filter((folder) => !codeFolder.test(folder)).map((folder) => `${folder}/`) : []
}

export interface ScopedRule {
  /** It starts at the project's root. */
  path: string
  frontMatter: string
}

/** Says where the clients need a rule that loads with these paths. Copilot reads Claude Code's, and Cursor has its own. */
export function placeScopedRules(name: string, when: When, folder: string, hasCursor: boolean): ScopedRule[] {
  const globs = toScopeGlobs(when)
  if (globs.length === 0) return []
  const paths = globs.map((glob) => `  - ${JSON.stringify(glob)}\n`).join('')
  const forClaude = {path: join(folder, `.claude/rules/${name}.md`), frontMatter: `---\npaths:\n${paths}---\n`}
  // Cursor writes its globs bare, and takes quotes for a part of them.
  const frontMatter = `---\nglobs: ${globs.join(',')}\nalwaysApply: false\n---\n`
  return hasCursor ? [forClaude, {path: join(folder, `.cursor/rules/${name}.mdc`), frontMatter}] : [forClaude]
}
