import {unescape} from 'node:querystring'
import {unlistedPattern} from '../../document/index-lines.js'
import {overlaps} from '../../judge/lexical.js'
import {generatedBlocks} from '../../document/document.js'
import {readClaudeDefinitions, describeListingShortage} from '../../runtimes/claude-listing.js'
import {claudeCode} from '../../runtimes/claude.js'
import {readFileText} from '../../runtimes/settings.js'
import type {Skill} from '../../runtimes/skills.js'
import {folderOf, packageOf} from '../../workspace/paths.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {findKeyLine, type Problem} from '../finding.js'
import type {Scope} from '../scope.js'

function locateDescription(snapshot: Snapshot, {path}: Skill): Pick<Problem, 'file' | 'line'> {
  return {file: path, line: findKeyLine(readFileText(snapshot, path) ?? '', 'description')}
}

/** The skills that these texts name: in a path, as code, or as one that is left out of the index. */
export function listNamedSkills(texts: string[]): Set<string> {
  const named = texts.flatMap((text) => text.match(/(?<=skills\/|`\/?)[\w.-]+(?=[/`])|[\w.-]+(?=\/SKILL\.md)/g) ?? [])
  const unlisted = texts.flatMap((text) => unlistedPattern.exec(text)?.[1]?.split(' ') ?? [])
  return new Set([...named, ...unlisted.map((name) => unescape(name))])
}

/** Only a package that has an index can have a skill missing from it. */
export function findSkillsOffIndex({pages, skills}: Scope): Problem[] {
  const indexes = pages.filter(({document}) => generatedBlocks(document, 'index').length > 0)
  const named = listNamedSkills(pages.map(({document}) => document.text))
  return skills.flatMap(({name, path, listed}) => {
    const home = packageOf(folderOf(path).replace(/(?<=^|\/)\.(?:agents|codex|opencode)\//, '.claude/'))
    const index = indexes.find((page) => packageOf(page.path) === home)
    if (!index || !listed || named.has(name)) return []
    return {
      id: 'unindexed-skill',
      file: path,
      line: 1,
      message: `The index in ${index.path} does not name this skill, so a client without descriptions will not find it.`,
      fix: 'Add a line to the index that says when to read it.'
    }
  })
}

export function overlappingDescriptions({snapshot, skills}: Scope): Problem[] {
  // A skill that is copied for two clients is listed once by each.
  const byName = new Map(skills.toReversed().map((skill) => [skill.name, skill]))
  return overlaps([...byName.values()].reverse().filter(({listed}) => listed)).map(([first, second]) => ({
    id: 'overlapping-descriptions',
    ...locateDescription(snapshot, byName.get(second) as Skill),
    message: `The descriptions of ${first} and ${second} answer the same requests.`,
    fix: 'Say in each what sets it apart, or merge the two.'
  }))
}

export function checkListing({snapshot, folder, clients}: Scope): Problem[] {
  const place = {snapshot, folder}
  const shortage = clients.includes(claudeCode) ? describeListingShortage(place) : undefined
  if (!shortage?.isCertain) return []
  const entries = [...claudeCode.skills(place), ...readClaudeDefinitions(place, '.claude/commands')]
  const [longest] = entries.toSorted((a, b) => b.description.length - a.description.length) as [Skill]
  return [
    {id: 'listing-over-budget', ...locateDescription(snapshot, longest), message: shortage.message, fix: shortage.fix}
  ]
}

/** No finding, since the model that the project's settings choose has the room. */
export function describeTightListing({snapshot, folder, clients}: Scope): string[] {
  const shortage = clients.includes(claudeCode) ? describeListingShortage({snapshot, folder}) : undefined
  return shortage && !shortage.isCertain ? [`${shortage.message} ${shortage.fix}`] : []
}
