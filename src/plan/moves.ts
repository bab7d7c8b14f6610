import {groupBy, unique} from '../collections.js'
import {describeSkill} from '../describe/describe.js'
import {nameFor} from '../describe/name.js'
import {isPinned, type Passage} from '../document/passages.js'
import {familyOf, type Section} from '../document/sections.js'
import {Refusal} from '../refusal.js'
import {join, nameOf, relative} from '../workspace/paths.js'
import {resolve} from '../workspace/snapshot.js'
import type {Coverage} from './entries.js'
import {underHeadings, type Surroundings} from './excerpt.js'
import {ownSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {textOfPassage} from './kept.js'
import {takenNames} from './names.js'
import type {Plan, PlanSection} from './plan.js'
import type {Excerpt, Move} from './resolved.js'
import {scriptsFor} from './scripts.js'

/** A passage, or the heading of a section, on its way to one skill. */
interface Sent {
  /** The skill's name or, until it has one, its entry. */
  to: string | PlanSection
  entry: PlanSection
  source: JudgedSource
  section: Section
  passage?: Passage
}

function sentBy(judgedPackage: JudgedPackage, coverage: Coverage): Sent[] {
  const send = (entry: PlanSection | undefined, text: Omit<Sent, 'to' | 'entry'>): Sent[] =>
    entry && entry.destination !== 'root'
      ? unique([entry.name ?? entry, ...(entry.alsoIn ?? [])]).map((to) => ({to, entry, ...text}))
      : []
  return ownSources(judgedPackage).flatMap((source) =>
    source.document.sections.flatMap((section) => [
      ...send(coverage.sections.get(section), {source, section}),
      ...section.passages
        .filter((passage) => !isPinned(passage))
        .flatMap((passage) => send(coverage.passages.get(passage), {source, section, passage}))
    ])
  )
}

function realPathOf({bridged, layout}: JudgedPackage, indexPath: string): string {
  const path = join(layout.folder, indexPath)
  const real = resolve(bridged, path)
  if (real) return real
  throw new Refusal(path, 'a link on the way leads outside the project', 'Replace the link with a folder.')
}

/** A name as words, each spelled as the text has it most often. */
function titleOf(name: string, excerpts: Excerpt[]): string {
  const prose = excerpts.flatMap(({fragments}) => fragments).filter(({node}) => node.type !== 'code').map(({text}) => text.replace(/`[^`]*`/g, ''))
  const spellings = groupBy(prose.join(' ').match(/\b[a-z\d]+\b/gi) ?? [], (word) => word.toLowerCase())
  const spelled = (word: string): string => {
    const all = spellings.get(word) ?? []
    const [special, ...more] = all.filter((one) => /.[A-Z]/.test(one))
    return special && 2 * (more.length + 1) > all.length ? special : word
  }
  return name.split('-').map(spelled).join(' ').replace(/^[a-z](?![A-Z])/, (letter) => letter.toUpperCase())
}

function importMoves({sources, layout}: JudgedPackage, {imports}: Plan): Move[] {
  return imports.flatMap(({path, destination, trigger}): Move[] => {
    const source = sources.find((other) => other.path === path)
    const name = relative(layout.folder, path)
    const nothing = {description: '', paths: [], entries: [], sections: [], passages: [], excerpts: [], scripts: []}
    return source && destination === 'index'
      ? [{...nothing, destination, name, trigger, path, indexPath: name, source}]
      : []
  })
}

/** The files that a plan makes, each with its text and its words. What the plan leaves out is generated. */
export function movesOf(
  judgedPackage: JudgedPackage,
  plan: Plan,
  coverage: Coverage,
  surroundings: ReadonlyMap<JudgedSource, Surroundings>
): Move[] {
  const {bridged, layout} = judgedPackage
  const groups = groupBy(sentBy(judgedPackage, coverage), ({to}) => to)
  const names = [...groups.keys()].filter((to) => typeof to === 'string')
  const taken = new Set(names.length < groups.size ? [...takenNames(bridged, layout), ...names] : [])
  const moves = [...groups].map(([to, sent]): Move => {
    const entries =
      typeof to === 'string'
        ? plan.sections.filter(({name, destination}) => name === to && destination !== 'root')
        : [to]
    const bySource = groupBy(sent, ({source}) => source)
    const sectionsOf = (some: Sent[]): Section[] => unique(some.map(({section}) => section))
    const {source} = sent[0] as Sent
    const [description, trigger] = (['description', 'trigger'] as const).map(
      (key) => entries.find((entry) => entry[key])?.[key]
    )
    const subject =
      typeof to === 'string' && description && trigger
        ? undefined
        : source.subjectOf(sectionsOf(bySource.get(source) ?? []))
    const name = typeof to === 'string' || !subject ? String(to) : nameFor(subject, taken, nameOf(layout.folder))
    taken.add(name)
    const generated = subject && describeSkill(subject, name, source.phrases)
    const destination = entries[0]?.destination === 'rule' ? 'rule' : 'skill'
    const indexPath = destination === 'rule' ? `.claude/rules/${name}.md` : `.claude/skills/${name}/SKILL.md`
    const excerpts = [...bySource].map(([from, own]) => {
      const text = own.flatMap(({passage}) => (passage ? textOfPassage(passage) : []))
      return {
        source: from,
        fragments: underHeadings(text, sectionsOf(own), surroundings.get(from) as Surroundings),
        links: []
      }
    })
    const tops = unique(excerpts.flatMap(({fragments}) => fragments.flatMap(({section}) => (section && !section.parent ? [section] : []))))
    const own = new Set(sectionsOf(sent))
    const isBorrowed = tops.some((top) => !familyOf(top).every((member) => own.has(member)))
    const move: Move = {
      destination,
      name,
      // An offline name is made from those headings already.
      title: plan.judge !== undefined && (isBorrowed || tops.length > 1) ? titleOf(name, excerpts) : undefined,
      description: description ?? generated?.description ?? '',
      trigger: trigger ?? generated?.trigger ?? '',
      paths: unique(entries.flatMap(({paths = []}) => paths)),
      path: realPathOf(judgedPackage, indexPath),
      indexPath,
      source,
      entries,
      sections: sectionsOf(sent),
      passages: sent.flatMap(({passage}) => passage ?? []),
      excerpts,
      scripts: []
    }
    return destination === 'skill' && plan.options.scripts !== false
      ? {...move, scripts: scriptsFor(move, layout.folder)}
      : move
  })
  return [...moves, ...importMoves(judgedPackage, plan)]
}
