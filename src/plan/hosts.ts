// The package's own skills, as places for more text.
import {sum} from '../collections.js'
import {conditionsIn} from '../document/conditions.js'
import {isDefinition, type Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {gistOf, gistOfProgram} from '../document/gist.js'
import {limitPassed} from '../document/limits.js'
import type {Section} from '../document/sections.js'
import {shortTitle} from '../document/titles.js'
import {movableText} from '../judge/section-features.js'
import type {RealFile} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import {parseFile, type ParsedFile} from '../layout/sources.js'
import {skillsIn, type Skill} from '../runtimes/skills.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, filesBelow, type Snapshot} from '../workspace/snapshot.js'
import {termsOf} from '../audit/lexical.js'
import {isVague} from '../describe/subject.js'

/** A skill that exists, and that text can be added to. */
export interface Host extends Skill {
  file: ParsedFile
  /** Its SKILL.md and its references. */
  pages: ParsedFile[]
  scripts: RealFile[]
  /** Of all that it holds. */
  gists: Set<string>
}

/** Not one that was installed from elsewhere, whose next update would drop the text, nor one person's that git ignores. */
export function hostsIn(snapshot: Snapshot, {kind, folder, store, roots: [root = '']}: Layout): Host[] {
  const installed = fileAt(snapshot, join(folder, 'skills-lock.json'))?.text ?? ''
  const filesIn = (path: string): RealFile[] =>
    filesBelow(snapshot, path)
      .flatMap((one) => fileAt(snapshot, one) ?? [])
      .filter(({fault, text}) => !fault && !limitPassed(text))
  const skills = kind === 'skill' ? [] : skillsIn(snapshot, store)
  const ignored = skills.length > 0 ? snapshot.ignored([root, ...skills.map(({path}) => path)]) : new Set()
  return skills.flatMap((skill) => {
    if (ignored.has(skill.path) && !ignored.has(root)) return []
    const own = fileAt(snapshot, skill.path) as RealFile
    const isSound = !own.fault && !limitPassed(own.text) && !readFrontMatter(own.text).data.license
    if (!skill.listed || !isSound || installed.includes(`"${skill.name}"`)) return []
    const references = filesIn(`${folderOf(skill.path)}/references`).filter(({path}) => path.endsWith('.md'))
    const pages = [own, ...references].map((file) => parseFile(snapshot, file)) as [ParsedFile]
    if (pages[0].document.blocks.some(({pin}) => pin === 'unclosed')) return []
    const scripts = filesIn(`${folderOf(skill.path)}/scripts`)
    const gists = pages.flatMap(({path, document}) => document.fragments.map((fragment) => gistOf(fragment, path)))
    return [
      {
        ...skill,
        file: pages[0],
        pages,
        scripts,
        gists: new Set([...gists, ...scripts.map(({text}) => gistOfProgram(text))])
      }
    ]
  })
}

export const holds = (host: Pick<Host, 'gists'>, {path}: ParsedFile, fragment: Fragment): boolean =>
  host.gists.has(gistOf(fragment, path))

/** For each section that has moved before, the skill that has its heading and at least this share of its own text. */
export function holdersIn<T extends Pick<Host, 'gists'>>(
  file: ParsedFile,
  hosts: T[],
  share: number = 0.5
): Map<Section, T> {
  const holders = new Map<Section, T>()
  for (const section of hosts.length > 0 ? file.document.sections : []) {
    const heading = gistOf(section.heading, file.path)
    const named = hosts.filter(({gists}) => gists.has(heading))
    // A skill has the conditions of the sections above its own, which have not moved for that.
    const conditions = new Set(named.length > 0 && section.children.length > 0 ? conditionsIn(section) : [])
    const own = named.length > 0 ? movableText(section).filter((one) => !conditions.has(one) && !isDefinition(one)) : []
    const heldBy = (host: T): number =>
      sum(own.map((one) => one.text.length * (holds(host, file, one) ? 1 - share : -share)))
    const [best] = named.toSorted((a, b) => heldBy(b) - heldBy(a))
    if (best && own.length > 0 && heldBy(best) >= 0) holders.set(section, best)
  }
  return holders
}

/** Whether the skill has this section under another heading than the file does, as with "Staging" and "Production". */
export function standsElsewhere({path}: ParsedFile, {heading, parent}: Section, host: Host): boolean {
  const first = host.file.document.fragments.find(({node}) => node.type === 'heading')
  const startsSkill = first && gistOf(first, host.file.path) === gistOf(heading, path)
  return Boolean(parent && !startsSkill && !host.gists.has(gistOf(parent.heading, path)))
}

/** Verbs that start the headings of unrelated tasks. */
const anyTask =
  'adding running creating updating writing using working managing making changing setting new development'

/** The skill whose subject these sections are plainly about: it alone has a word of their heading in its name. */
export function hostFor([first]: Section[], hosts: Host[]): Host | undefined {
  const idle = new Set(termsOf(anyTask))
  const termsIn = (title: string): string[] =>
    termsOf(
      title
        .split(/[\s-]+/)
        .filter((word) => !isVague(word))
        .join(' ')
    ).filter((term) => !idle.has(term))
  const said = termsIn(shortTitle(first?.title ?? ''))
  const fitting = hosts.filter(({name, description}) => {
    const [named, described] = [termsIn(name), termsOf(description)]
    const shared = named.filter((term) => said.includes(term))
    // "API errors" is not about "API versioning", but "Hotfix releases" is about "releases".
    return (
      shared.length > 0 &&
      (shared.length === named.length || said.every((term) => named.includes(term) || described.includes(term)))
    )
  })
  return fitting.length === 1 ? fitting[0] : undefined
}
