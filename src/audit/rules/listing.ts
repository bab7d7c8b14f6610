import {unescape} from 'node:querystring'
import {findGeneratedBlocks} from '../../document/document.js'
import {unlistedPattern} from '../../document/index-lines.js'
import {describeListingShortage, readClaudeDefinitions} from '../../runtimes/claude-listing.js'
import {claudeCode} from '../../runtimes/claude.js'
import type {Skill} from '../../runtimes/skills.js'
import {folderOf, findPackageFolder} from '../../workspace/paths.js'
import {locateKey, type Problem} from '../finding.js'
import type {Scope} from '../scope.js'

/** Lists the skills that these texts name: in a path, as code, or as one that is left out of the index. */
export function listNamedSkills(texts: string[]): Set<string> {
  const named = texts.flatMap((text) => text.match(/(?<=skills\/|`\/?)[\w.-]+(?=[/`])|[\w.-]+(?=\/SKILL\.md)/g) ?? [])
  // A folder's name may be no valid name for a skill, and the index gives its path all the same.
  const folders = texts.flatMap((text) => text.match(/(?<=\/)[^/\n]+(?=\/SKILL\.md)/g) ?? [])
  const unlisted = texts.flatMap((text) => unlistedPattern.exec(text)?.[1]?.split(' ') ?? [])
  return new Set([...named, ...folders, ...unlisted.map((name) => unescape(name))])
}

/** Only a package that has an index can have a skill missing from it. */
export function findSkillsOffIndex({pages, skills}: Scope): Problem[] {
  const indexes = pages.filter(({document}) => findGeneratedBlocks(document, 'index').length > 0)
  const named = listNamedSkills(pages.map(({document}) => document.text))
  return skills.flatMap(({name, path, listed}) => {
    const home = findPackageFolder(folderOf(path).replace(/(?<=^|\/)\.(?:agents|codex|opencode)\//, '.claude/'))
    const index = indexes.find((page) => findPackageFolder(page.path) === home)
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

export function checkListing({snapshot, folder, clients}: Scope): Problem[] {
  const place = {snapshot, folder}
  const shortage = clients.includes(claudeCode) ? describeListingShortage(place) : undefined
  if (!shortage?.isCertain) return []
  const entries = [...claudeCode.listSkills(place), ...readClaudeDefinitions(place, '.claude/commands')]
  const [longest] = entries.toSorted((a, b) => b.description.length - a.description.length) as [Skill]
  const {message, fix} = shortage
  return [{id: 'listing-over-budget', ...locateKey(snapshot, longest.path, 'description'), message, fix}]
}

/** This is a note and not a finding, since the model that the project's settings choose has the room. */
export function describeTightListing({snapshot, folder, clients}: Scope): string[] {
  const shortage = clients.includes(claudeCode) ? describeListingShortage({snapshot, folder}) : undefined
  return shortage && !shortage.isCertain ? [`${shortage.message} ${shortage.fix}`] : []
}
