import type {Cache} from '../cache.js'
import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import {limitPassed} from '../document/limits.js'
import {parseMarkdown, spanOf} from '../document/markdown.js'
import {chainOf, join} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {personalSources, pluginSkills} from './claude-personal.js'
import {claudeSetting, claudeSettings, sessionStartHooks} from './claude-settings.js'
import {frontMatterFault} from './damage.js'
import {matcherOf} from './globs.js'
import type {Place, Runtime, ContextFile} from './runtime.js'
import {stringsOf, valueAt} from './settings.js'
import {listingEntry} from './skills.js'
import {alongChain, andImports, rulesIn, skillsAt, sourcesAt} from './sources.js'

const longestEntry = 1536
/** 1% of a window of 200,000 tokens, at the four characters a token that the client reckons with. */
const listingCharacters = 8000

function rulesOf(snapshot: Snapshot, folder: string): ContextFile[] {
  const isAlwaysOn = ({path, text}: ContextFile): boolean =>
    path.endsWith('.md') && (!readFrontMatter(text).data.paths || frontMatterFault(text) !== undefined)
  return rulesIn(snapshot, join(folder, '.claude/rules'), isAlwaysOn)
}

function projectSources({snapshot, folder, machine}: Place): ContextFile[] {
  const hasOwn = sourcesAt(snapshot, alongChain(folder, ['CLAUDE.md', '.claude/CLAUDE.md'])).length > 0
  const names = hasOwn ? ['CLAUDE.md', '.claude/CLAUDE.md'] : ['AGENTS.md']
  return chainOf(folder).flatMap((parent) => [
    ...names.flatMap((name) => sourcesAt(snapshot, [join(parent, name)])),
    ...rulesOf(snapshot, parent),
    ...sourcesAt(snapshot, machine ? [join(parent, 'CLAUDE.local.md')] : []).map((it) => ({...it, personal: true}))
  ])
}

function withoutExcluded(place: Place, sources: ContextFile[]): ContextFile[] {
  const globs = claudeSettings(place).flatMap(({value}) => stringsOf(valueAt(value, 'claudeMdExcludes')))
  const isExcluded = matcherOf(globs)
  return sources.filter(({path}) => !isExcluded(`${place.snapshot.root}/${path}`))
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
  signs: ['CLAUDE.md', '.claude/CLAUDE.md', '.claude/settings.json', '.claude/rules'],
  skillFolders: ['.claude/skills'],
  load(place) {
    // An import from above the working directory counts: it loads once the user has approved it.
    const project = andImports(place.snapshot, withoutExcluded(place, projectSources(place)))
    return [...personalSources(place, project, rulesOf), ...project]
  },
  skills: (place) =>
    [
      ...skillsAt(place, alongChain(place.folder, ['.claude/skills']), ['.claude/skills']),
      ...pluginSkills(place)
    ].filter(({listed}) => listed),
  entry: ({name, description}) => listingEntry({name, description: description.slice(0, longestEntry)}),
  sends: withoutComments,
  hooks: sessionStartHooks,
  listingBudget: (place) => Number(claudeSetting(place, 'env', 'SLASH_COMMAND_TOOL_CHAR_BUDGET')) || listingCharacters
}
