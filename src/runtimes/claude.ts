import type {Cache} from '../cache.js'
import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import {limitPassed} from '../document/limits.js'
import {parseMarkdown, getSpan} from '../document/markdown.js'
import {listFoldersDownTo, join} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {listClaudeOffers, readListedSkills, writeClaudeEntry} from './claude-listing.js'
import {readPersonalFiles} from './claude-personal.js'
import {listSessionStartHooks, readClaudeSettings} from './claude-settings.js'
import {describeBrokenFrontMatter} from './damage.js'
import {addImports, readAlongChain, readContextFiles, readRuleFiles} from './files.js'
import {makeMatcher} from './globs.js'
import type {ContextFile, Place, Runtime} from './runtime.js'
import {getValue, toStrings} from './settings.js'

const notText = /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|woff2?|mp[34])$/i

/** Reads the globs that a rule waits for. Without any it is always-on. */
export function readRuleGlobs({text}: ContextFile): string[] {
  const globs = describeBrokenFrontMatter(text) ? [] : toStrings(readFrontMatter(text).data.paths).filter(Boolean)
  return globs.every((glob) => glob === '**') ? [] : globs
}

export function readClaudeRules(snapshot: Snapshot, folder: string): ContextFile[] {
  return readRuleFiles(snapshot, join(folder, '.claude/rules'), ({path}) => path.endsWith('.md'))
}

function readUnscopedRules(snapshot: Snapshot, folder: string): ContextFile[] {
  return readClaudeRules(snapshot, folder).filter((rule) => readRuleGlobs(rule).length === 0)
}

/** This includes the scoped rules, since what they import is always-on. */
function readFilesAndRules(place: Place): ContextFile[] {
  const {snapshot, folder, machine} = place
  const [own, local] = [['CLAUDE.md', '.claude/CLAUDE.md'], machine ? ['CLAUDE.local.md'] : []]
  const hasOwn = readAlongChain(place, [...own, ...local]).length > 0
  const names = hasOwn ? own : ['AGENTS.md', '.claude/AGENTS.md']
  return listFoldersDownTo(folder).flatMap((parent) => [
    ...names.flatMap((name) => readContextFiles(snapshot, [join(parent, name)])),
    ...readClaudeRules(snapshot, parent),
    ...local.flatMap((name) => readContextFiles(snapshot, [join(parent, name)])).map((it) => ({...it, personal: true}))
  ])
}

function readProjectFiles(place: Place): ContextFile[] {
  const globs = readClaudeSettings(place).flatMap(({value}) => toStrings(getValue(value, 'claudeMdExcludes')))
  const isExcluded = makeMatcher(globs)
  const isRead = ({path}: ContextFile): boolean => !notText.test(path) && !isExcluded(`${place.snapshot.root}/${path}`)
  // An import from above the working directory counts: it loads once the user has approved it.
  return addImports(place.snapshot, readFilesAndRules(place).filter(isRead)).filter(
    (file) => isRead(file) && (file.category !== 'rule' || readRuleGlobs(file).length === 0)
  )
}

/** Front matter and the comments that stand as blocks of their own never reach the model. */
function stripUnsent(saved: string, cache?: Cache): string {
  const text = describeBrokenFrontMatter(saved) ? normalize(saved) : readFrontMatter(saved).body
  if (!text.includes('<!--') || limitPassed(text)) return text
  let [sent, from] = ['', 0]
  for (const node of parseMarkdown(text, cache).children) {
    if (node.type !== 'html' || !/^\s*<!--/.test(node.value) || !node.value.includes('-->')) continue
    const {start, end} = getSpan(node)
    const rest = text.slice(start, end).replace(/<!--.*?(?:-->|$)/gs, '')
    sent += text.slice(from, start) + (rest.trim() ? rest : '')
    from = end
    while (!rest.trim() && text[from] === '\n') from++
  }
  return sent + text.slice(from)
}

export const claudeCode: Runtime = {
  id: 'claude',
  name: 'Claude Code',
  source: 'its memory, skills and hooks pages, and the requests of version 2.1.358',
  checked: '2026-12',
  unconfirmed: [],
  // These are the prices of Opus, as Claude Code reckons them.
  prices: {price: 4, cacheWrite: 1.25, cacheRead: 0.05},
  signs: ['CLAUDE.md', '.claude/CLAUDE.md', '.claude/settings.json', '.claude/rules'],
  skillFolders: ['.claude/skills'],
  load(place) {
    const project = readProjectFiles(place)
    return [...readPersonalFiles(place, project, readUnscopedRules), ...project]
  },
  listSkills: readListedSkills,
  writeEntry: writeClaudeEntry,
  listOffers: listClaudeOffers,
  stripUnsent,
  wrapping: {once: 42, each: 22},
  listHooks: listSessionStartHooks
}
