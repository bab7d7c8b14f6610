import type {Cache} from '../cache.js'
import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import {limitPassed} from '../document/limits.js'
import {parseMarkdown, spanOf} from '../document/markdown.js'
import {chainOf, join} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {claudeEntry, claudeOffers, claudeSkills} from './claude-listing.js'
import {personalSources} from './claude-personal.js'
import {claudeSettings, sessionStartHooks} from './claude-settings.js'
import {frontMatterFault} from './damage.js'
import {matcherOf} from './globs.js'
import type {Place, Runtime, ContextFile} from './runtime.js'
import {stringsOf, valueAt} from './settings.js'
import {alongChain, andImports, rulesIn, sourcesAt} from './sources.js'

const notText = /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|woff2?|mp[34])$/i

/** The globs that a rule waits for. Without any it is always-on. */
export function globsOfRule({text}: ContextFile): string[] {
  const globs = frontMatterFault(text) ? [] : stringsOf(readFrontMatter(text).data.paths).filter(Boolean)
  return globs.every((glob) => glob === '**') ? [] : globs
}

export function allRulesOf(snapshot: Snapshot, folder: string): ContextFile[] {
  return rulesIn(snapshot, join(folder, '.claude/rules'), ({path}) => path.endsWith('.md'))
}

function rulesOf(snapshot: Snapshot, folder: string): ContextFile[] {
  return allRulesOf(snapshot, folder).filter((rule) => globsOfRule(rule).length === 0)
}

/** With the rules that wait, since what they import does not. */
function projectSources({snapshot, folder, machine}: Place): ContextFile[] {
  const [own, local] = [['CLAUDE.md', '.claude/CLAUDE.md'], machine ? ['CLAUDE.local.md'] : []]
  const hasOwn = sourcesAt(snapshot, alongChain(folder, [...own, ...local])).length > 0
  const names = hasOwn ? own : ['AGENTS.md', '.claude/AGENTS.md']
  return chainOf(folder).flatMap((parent) => [
    ...names.flatMap((name) => sourcesAt(snapshot, [join(parent, name)])),
    ...allRulesOf(snapshot, parent),
    ...local.flatMap((name) => sourcesAt(snapshot, [join(parent, name)])).map((it) => ({...it, personal: true}))
  ])
}

function projectFiles(place: Place): ContextFile[] {
  const globs = claudeSettings(place).flatMap(({value}) => stringsOf(valueAt(value, 'claudeMdExcludes')))
  const isExcluded = matcherOf(globs)
  const isRead = ({path}: ContextFile): boolean => !notText.test(path) && !isExcluded(`${place.snapshot.root}/${path}`)
  // An import from above the working directory counts: it loads once the user has approved it.
  return andImports(place.snapshot, projectSources(place).filter(isRead)).filter(
    (file) => isRead(file) && (file.category !== 'rule' || globsOfRule(file).length === 0)
  )
}

/** Front matter and the comments that stand as blocks of their own never reach the model. */
function withoutComments(saved: string, cache?: Cache): string {
  const text = frontMatterFault(saved) ? normalize(saved) : readFrontMatter(saved).body
  if (!text.includes('<!--') || limitPassed(text)) return text
  let [sent, from] = ['', 0]
  for (const node of parseMarkdown(text, cache).children) {
    if (node.type !== 'html' || !/^\s*<!--/.test(node.value) || !node.value.includes('-->')) continue
    const {start, end} = spanOf(node)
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
  // Opus, as Claude Code reckons it.
  prices: {price: 4, cacheWrite: 1.25, cacheRead: 0.05},
  signs: ['CLAUDE.md', '.claude/CLAUDE.md', '.claude/settings.json', '.claude/rules'],
  skillFolders: ['.claude/skills'],
  load(place) {
    const project = projectFiles(place)
    return [...personalSources(place, project, rulesOf), ...project]
  },
  skills: claudeSkills,
  entry: claudeEntry,
  offers: claudeOffers,
  sends: withoutComments,
  wrapping: {once: 42, each: 22},
  hooks: sessionStartHooks
}
