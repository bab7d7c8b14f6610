// The package's own skills, as places for more text.
import {groupBy, sum} from '../collections.js'
import {isVague} from '../describe/subject.js'
import {readFrontMatter} from '../document/front-matter.js'
import {makeTextKey, makeSectionKey, listOwnText} from '../document/gist.js'
import {limitPassed} from '../document/limits.js'
import type {Section} from '../document/sections.js'
import {shortTitle} from '../document/titles.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {listTerms} from '../judge/lexical.js'
import {findPrivatePaths, type RealFile} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import {readSkillsBelow, type Skill} from '../runtimes/skills.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, filesBelow, type Snapshot} from '../workspace/snapshot.js'

/** A skill that exists, and that text can be added to. */
export interface HostSkill extends Skill {
  file: ParsedFile
  /** Its SKILL.md and its references. */
  pages: ParsedFile[]
}

/** Not one that was installed from elsewhere, whose next update would drop the text, nor one person's that git ignores. */
export function findHostSkills(snapshot: Snapshot, {kind, folder, store, roots: [root = '']}: Layout): HostSkill[] {
  const installed = fileAt(snapshot, join(folder, 'skills-lock.json'))?.text ?? ''
  const isSound = ({fault, text}: RealFile): boolean => !fault && !limitPassed(text)
  const skills = kind === 'skill' ? [] : readSkillsBelow(snapshot, store)
  const paths = skills.map(({path}) => path)
  const hidden = findPrivatePaths(snapshot, root, paths)
  return skills.flatMap((skill) => {
    const own = fileAt(snapshot, skill.path) as RealFile
    if (hidden.has(skill.path)) return []
    if (
      !skill.listed ||
      !isSound(own) ||
      readFrontMatter(own.text).data.license ||
      installed.includes(`"${skill.name}"`)
    )
      return []
    const references = filesBelow(snapshot, `${folderOf(skill.path)}/references`)
      .flatMap((path) => (path.endsWith('.md') && fileAt(snapshot, path)) || [])
      .filter(isSound)
    const pages = [own, ...references].map((file) => parseFile(snapshot, file, true)) as [ParsedFile]
    return pages[0].document.blocks.some(({pin}) => pin === 'unclosed') ? [] : [{...skill, file: pages[0], pages}]
  })
}

/** A section of a skill. */
export interface SkillSection {
  host: HostSkill
  page: ParsedFile
  section: Section
}

/** Gives the sections of the skills that stand under the same headings as one of a root. A skill's own title may stand above. */
export function indexHeldSections(hosts: HostSkill[]): (section: Section) => SkillSection[] {
  const all = hosts.flatMap((host) =>
    host.pages.flatMap((page) => page.document.sections.map((section) => ({host, page, section})))
  )
  const byTitle = groupBy(all, ({section}) => section.title)
  return ({title, path}) =>
    (byTitle.get(title) ?? []).filter(
      ({section}) =>
        section.path.length - path.length <= 1 && section.path.slice(-path.length).join('\n') === path.join('\n')
    )
}

/** A skill's version of a section of a root. */
export interface SectionCopy extends SkillSection {
  /** It has the same words in the same order. */
  isSame: boolean
}

/** For each section of a root, the skill that has most of its text under the same headings. */
export function findHolders(file: ParsedFile, hosts: HostSkill[]): Map<Section, SectionCopy> {
  const findHeld = indexHeldSections(hosts)
  const holders = new Map<Section, SectionCopy>()
  for (const section of file.document.sections) {
    const own = listOwnText(file.document, section)
    for (const held of own.length > 0 ? findHeld(section) : []) {
      const gists = new Set(
        listOwnText(held.page.document, held.section).map((fragment) => makeTextKey(fragment, held.page.path))
      )
      const lead = sum(
        own.map((fragment) => fragment.text.length * (gists.has(makeTextKey(fragment, file.path)) ? 1 : -1))
      )
      const isSame = makeSectionKey(file, section) === makeSectionKey(held.page, held.section)
      // A skill that was made of a subsection has a copy of the introduction above it, which is no other version.
      const ownGists = own.map((fragment) => makeTextKey(fragment, file.path))
      const isIntroduction = section.children.length > 0 && [...gists].every((gist) => ownGists.includes(gist))
      if (isSame || (lead > 0 && !isIntroduction && !holders.has(section))) holders.set(section, {...held, isSame})
    }
  }
  return holders
}

/** Verbs that start the headings of unrelated tasks. */
const anyTask = new Set(
  listTerms('adding running creating updating writing using working managing making changing setting new development')
)

function findTerms(text: string): string[] {
  const words = text.split(/[\s-]+/).filter((word) => !isVague(word))
  return listTerms(words.join(' ')).filter((term) => !anyTask.has(term))
}

/** Each section is compared with each skill, so the terms of a skill's name are worked out once. */
const termsBySkill = new WeakMap<object, string[]>()

/** The skill whose subject a section is plainly about: it alone has the words of the heading in its name. */
export function findFittingSkill<T extends Pick<Skill, 'name' | 'description'>>(
  {title}: Section,
  skills: T[]
): T | undefined {
  const said = skills.length > 0 ? findTerms(shortTitle(title)) : []
  const fitting = skills.filter((skill) => {
    const named = termsBySkill.get(skill) ?? findTerms(skill.name)
    termsBySkill.set(skill, named)
    const shared = named.filter((term) => said.includes(term))
    // "API errors" is not about "API versioning", nor "Tests" about "converting UI tests", but "Hotfix releases" is about "releases".
    return (
      shared.length >= Math.max(1, named.length / 2) &&
      (shared.length === named.length ||
        said.every((term) => named.includes(term) || listTerms(skill.description).includes(term)))
    )
  })
  return fitting.length === 1 ? fitting[0] : undefined
}
