// What skillshift itself says of a skill, where neither an agent nor the user has.
import {describeSkill} from '../describe/describe.js'
import {chooseName} from '../describe/name.js'
import {findSubject, type Wording} from '../describe/subject.js'
import {listAncestors, type Section} from '../document/sections.js'
import {proposeTriggers} from '../triggers/propose.js'
import {findLoadingCommits} from '../triggers/replay.js'
import {findMainFolders} from '../triggers/scope.js'
import {mergeWhen, type When} from '../triggers/when.js'
import {nameOf} from '../workspace/paths.js'
import type {JudgedPackage, JudgedSource} from './judged.js'

const mostFilesNamed = 2

/** What calls for some sections, which are in source order. A bot has no files, so only words do. */
export function proposeWhen(judged: JudgedPackage, {document}: JudgedSource, sections: Section[]): When {
  const {kind} = judged.layout
  const repository = kind === 'project' ? judged.viewRepository() : {folder: '', files: [], commits: []}
  const topOf = (section: Section): Section =>
    listAncestors(section).find((above) => sections.includes(above)) ?? section
  const all = [...new Set(sections.map(topOf))].map((top) => {
    const family = sections.filter((section) => topOf(section) === top)
    const {parent = '', titles} = findSubject(document, family, [])
    const blocks = family.flatMap((section) => section.blocks)
    const title = `${parent} ${/[/`]/.test(top.title) ? top.title : titles.join(' ')}`.trim()
    return proposeTriggers(
      {title, text: blocks.map(({text}) => text).join('\n\n'), nodes: blocks.map(({node}) => node)},
      repository
    )
  })
  return kind === 'project' ? mergeWhen(all) : {...mergeWhen(all), commands: []}
}

/** The share of recent commits that would have loaded a skill. It is 0 where there is no history. */
export function measureDemand(judged: JudgedPackage, when: When): number {
  const {commits} = judged.layout.kind === 'project' ? judged.viewRepository() : {commits: []}
  return commits.length > 0 ? findLoadingCommits(when, commits).length / commits.length : 0
}

/** The folders or else the files of a skill's triggers that its text names. The rest are guesses, and stay out of its words. */
export function findNamedFiles(when: When, text: string): string[] {
  const isNamed = (path: string): boolean => !path.startsWith('*') && text.includes(path.replace(/\/$/, ''))
  const folders = findMainFolders(when, mostFilesNamed).filter(isNamed)
  // To name two files of many would suggest that the others do not count.
  const areFew = when.paths.length <= mostFilesNamed && when.paths.every(isNamed)
  const named = folders.length > 0 ? folders : areFew ? when.paths : []
  return named.filter((path) => !/test|spec/i.test(path))
}

/** A name, which is added to `taken`, and the words for a skill of these sections. */
export function proposeWords(
  {layout}: JudgedPackage,
  source: JudgedSource,
  sections: Section[],
  when: When,
  taken: Set<string>
): Wording & {name: string} {
  const text = sections.flatMap(({blocks}) => blocks.map((block) => block.text)).join('\n')
  const subject = findSubject(source.document, sections, findNamedFiles(when, text))
  const name = chooseName(subject, taken, nameOf(layout.folder))
  taken.add(name)
  return {name, ...describeSkill(subject, name, source.phrases, source.isForBot)}
}
