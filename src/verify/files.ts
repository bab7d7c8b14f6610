// The files still work: what loaded still loads, what moved can be found, and nothing else is harmed.
import {unique} from '../collections.js'
import {readFrontMatter} from '../document/front-matter.js'
import {listWords} from '../document/titles.js'
import {traceSources} from '../edits/draft.js'
import {isClaudeSkillFile} from '../edits/escapes.js'
import type {Note} from '../note.js'
import {followImports} from '../runtimes/imports.js'
import {builtInCommands, skillLimits, findSkillProblems} from '../runtimes/skill-spec.js'
import {folderOf, join, nameOf, findPackageFolder} from '../workspace/paths.js'
import {fileAt, kindOf, type Change} from '../workspace/snapshot.js'
import {isProgramOf} from './drops.js'
import type {Clause, Proof} from './proof.js'
import {isOnDemand} from './text.js'

function findEntries({draft, promises}: Proof): string[] {
  const folders = unique([...draft.claims.keys()].map(findPackageFolder))
  const usual = folders.flatMap((folder) => ['CLAUDE.md', '.claude/CLAUDE.md'].map((name) => join(folder, name)))
  return unique([...usual, ...(promises?.roots ?? [])])
}

/** A file may stop loading only where an index line takes the place of its import, or all its text is in one that loads. */
export const findUnloadedFiles: Clause = (proof) => {
  const {draft, written} = proof
  const entries = findEntries(proof).filter((path) => kindOf(draft.before, path))
  const loaded = followImports(draft.after, entries).map(({path}) => path)
  const received = new Set(loaded.flatMap((path) => [path, ...traceSources(draft, path)]))
  const isIndexed = (path: string): boolean =>
    written.some(({isGenerated, content}) => isGenerated && content.includes(`${nameOf(path)}\``))
  const hasLeft = (file: {path: string; importedBy?: string}): boolean =>
    file.importedBy !== undefined && !received.has(file.path)
  const gone = followImports(draft.before, entries).filter(hasLeft)
  return gone
    .filter(({path, importedBy}) => !isIndexed(path) && !gone.some((other) => other.path === importedBy))
    .map(({path}) => ({file: path, message: 'this file would no longer load'}))
}

export const findRulesThatLeave: Clause = (proof) => {
  const {draft, promises} = proof
  if (!promises?.rules.length) return []
  const loaded = followImports(draft.after, findEntries(proof)).map(({path}) => path)
  const lines = new Set(
    loaded
      .flatMap((path) => draft.claims.get(path) ?? [])
      .map((claim) => claim && claim.kind !== 'insert' && `${claim.line} ${claim.path}`)
  )
  return promises.rules
    .filter(({path, line}) => !lines.has(`${line} ${path}`) && (draft.claims.has(path) || !loaded.includes(path)))
    .map(({path, line}) => ({file: path, line, message: 'this rule would no longer be always-on'}))
}

export const findUnnamedFiles: Clause = ({draft, promises}) => {
  if (!promises) return []
  const alwaysOn = followImports(draft.after, promises.roots).map(({text}) => text)
  const isNamed = (path: string): boolean => {
    const skill = fileAt(draft.after, `${folderOf(folderOf(path))}/SKILL.md`)
    if (nameOf(path) !== 'SKILL.md' && skill) return skill.text.includes(`references/${nameOf(path)}`)
    const name = nameOf(folderOf(path))
    return alwaysOn.some((text) => text.includes(`${name}/${nameOf(path)}\``) || text.includes(`\`${name}\``))
  }
  return [...draft.claims.keys()]
    .filter((path) => isOnDemand(path) && !kindOf(draft.before, path) && !isNamed(path))
    .map((file) => ({file, message: 'nothing would lead to this file'}))
}

const template = /(?<!\\)\$(?:\d|ARGUMENTS)|\$\{CLAUDE_|(?:^|\s)!`|(?:```|~~~)!/

/** What would keep a new SKILL.md from being found, or from arriving as written. */
function findSkillFaults(path: string, text: string): string[] {
  const name = nameOf(folderOf(path))
  const isForClients = isClaudeSkillFile(path)
  return [
    ...findSkillProblems(name, text),
    isForClients && builtInCommands.has(name) && 'it would shadow a built-in command',
    text.split('\n').length > skillLimits.lines && 'it would have too many lines',
    text.length > skillLimits.characters && 'it would be too long to survive a compaction',
    isForClients && template.test(readFrontMatter(text).body) && 'Claude Code would substitute or run part of it'
  ].filter((found) => found !== false)
}

export const findInvalidSkills: Clause = ({draft, promises}) =>
  draft.changes.flatMap(({path, before, after}) =>
    promises && !before && after?.type === 'file' && nameOf(path) === 'SKILL.md'
      ? findSkillFaults(path, after.text).map((message) => ({file: path, message}))
      : []
  )

/** Whether a text has all the words of another, in their order. */
function hasAllWords(text: string, earlier: string): boolean {
  const words = listWords(text)
  let from = 0
  return listWords(earlier).every((word) => (from = words.indexOf(word, from) + 1) > 0)
}

/** A file that no edit accounts for may be made or added to. It may go, or be written anew, only if skillshift made it. */
export const findOverwrittenFiles: Clause = ({draft, written}) => {
  const isHarmless = ({path, before, after}: Change): boolean => {
    if (before?.type !== 'file' || draft.claims.has(path)) return true
    if (/^skillshift\./.test(nameOf(path)) && nameOf(folderOf(path)) === 'hooks') return true
    if (after) return after.type === 'file' && hasAllWords(after.text, before.text)
    if (path.endsWith('.license')) return !kindOf(draft.after, path.replace(/\.license$/, ''))
    return (
      draft.sourcesByFile.has(path) &&
      (/\.mjs$|\/evals\/requests\.json$/.test(path) || written.some((is) => isProgramOf(is, before.text)))
    )
  }
  return draft.changes
    .filter((change) => !isHarmless(change))
    .map(({path}): Note => ({file: path, message: 'its text would be lost'}))
}

export const findWiderModes: Clause = ({draft}) =>
  draft.changes.flatMap(({path, after}) =>
    traceSources(draft, path)
      .filter(
        (source) =>
          after?.type === 'file' && (after.mode & 0o044 & ~(fileAt(draft.before, source)?.mode ?? 0o777)) !== 0
      )
      .map((source) => ({file: path, message: `more people could read it than can read ${source}`}))
  )
