import {groupBy, unique} from '../collections.js'
import {describeSkill, triggerFromDescription} from '../describe/describe.js'
import {nameFor} from '../describe/name.js'
import {mayBeCondition} from '../document/cues.js'
import {isPinned, type Passage} from '../document/passages.js'
import {phrases} from '../document/phrases.js'
import {ancestorsOf, familyOf, type Section} from '../document/sections.js'
import {stemsOf} from '../judge/words.js'
import {skillPathsOf} from '../layout/layout.js'
import {Refusal} from '../refusal.js'
import {join, nameOf, relative} from '../workspace/paths.js'
import {resolve} from '../workspace/snapshot.js'
import type {Coverage} from './entries.js'
import {underHeadings, type Surroundings} from './excerpt.js'
import {holds, type Host} from './hosts.js'
import {ownSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {textOfPassage} from './kept.js'
import {takenNames} from './names.js'
import type {Plan, PlanSection} from './plan.js'
import type {Excerpt, Move} from './resolved.js'
import {fragmentAt} from './rules.js'
import {scriptsFor} from './scripts.js'

/** A passage, or the heading of a section, on its way to one skill. */
interface Sent {
  /** The skill's name or, until it has one, its entry. */
  to: string | PlanSection
  entry: PlanSection
  source: JudgedSource
  section: Section
  passage?: Passage
  /** That skill has it already. */
  isRepeat?: boolean
}

/** Text that has moved before goes to no second skill. What differs from the skill's stays, for its author to compare. */
function toHolder(sent: Sent): Sent[] {
  const {source, section, passage} = sent
  const own = source.holders.get(section)
  const holder =
    own ??
    familyOf(section)
      .map((member) => source.holders.get(member))
      .find(Boolean)
  const text = passage ? textOfPassage(passage) : section.passages.flatMap(textOfPassage)
  if (!holder) return [sent]
  const isHeld = text.every((fragment) => holds(holder, source, fragment))
  return isHeld || (own && !passage) ? [{...sent, to: holder.name, isRepeat: true}] : own ? [] : [sent]
}

function sentBy(judgedPackage: JudgedPackage, coverage: Coverage): Sent[] {
  const send = (entry: PlanSection | undefined, text: Omit<Sent, 'to' | 'entry'>): Sent[] =>
    entry && entry.destination !== 'root'
      ? unique([entry.name ?? entry, ...(entry.alsoIn ?? [])]).flatMap((to) => toHolder({to, entry, ...text}))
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

function realPathOf({bridged, layout}: JudgedPackage, inPackage: string): string {
  const path = join(layout.folder, inPackage)
  const real = resolve(bridged, path)
  if (real) return real
  throw new Refusal(path, 'a link on the way leads outside the project', 'Replace the link with a folder.')
}

/** Only a heading that stays in the root can be left behind, and no judge can part text from what may limit it. */
function looseSections(
  judgedPackage: JudgedPackage,
  plan: Plan,
  surroundings: ReadonlyMap<JudgedSource, Surroundings>,
  coverage: Coverage
): Section[] {
  const stays = (section: Section): boolean =>
    familyOf(section).some(({passages}) =>
      passages.some((passage) => (coverage.passages.get(passage)?.destination ?? 'root') === 'root')
    )
  const named = (plan.loose ?? []).flatMap(({file, line}) =>
    ownSources(judgedPackage).flatMap((source) => {
      const heading = source.name === file ? fragmentAt(source, line) : undefined
      const section = heading?.node.type === 'heading' ? heading.section : undefined
      const limits = section && heading ? [heading, ...(surroundings.get(source)?.conditionsOf(section) ?? [])] : []
      return section && stays(section) && !limits.some(mayBeCondition) ? [section] : []
    })
  )
  return named.filter((section) => ancestorsOf(section).every((above) => named.includes(above)))
}

/** A name as words, each spelled as the text has it most often. */
function titleOf(name: string, excerpts: Excerpt[]): string {
  const prose = excerpts
    .flatMap(({fragments}) => fragments)
    .filter(({node}) => node.type !== 'code')
    .map(({text}) => text.replace(/`[^`]*`/g, ''))
  const spellings = groupBy(prose.join(' ').match(/\b[a-z\d]+\b/gi) ?? [], (word) => word.toLowerCase())
  const spelled = (word: string): string => {
    const all = spellings.get(word) ?? []
    const [special, ...more] = all.filter((one) => /.[A-Z]/.test(one))
    return special && 2 * (more.length + 1) > all.length ? special : word
  }
  return name
    .split('-')
    .map(spelled)
    .join(' ')
    .replace(/^[a-z](?![A-Z])/, (letter) => letter.toUpperCase())
}

function importMoves({sources, layout}: JudgedPackage, {imports}: Plan): Move[] {
  return imports.flatMap(({path, destination, trigger}): Move[] => {
    const source = sources.find((other) => other.path === path)
    const name = relative(layout.folder, path)
    const nothing = {
      description: '',
      paths: [],
      entries: [],
      sections: [],
      passages: [],
      excerpts: [],
      repeats: [],
      loose: [],
      scripts: []
    }
    return source && destination === 'index'
      ? [{...nothing, destination, name, trigger, path, indexPath: layout.prefix + name, source}]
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
  const {bridged, layout, hosts} = judgedPackage
  const groups = groupBy(sentBy(judgedPackage, coverage), ({to}) => to)
  const loose = looseSections(judgedPackage, plan, surroundings, coverage)
  const names = [...groups.keys()].filter((to) => typeof to === 'string')
  const taken = new Set(names.length < groups.size ? [...takenNames(bridged, layout), ...names] : [])
  const moves = [...groups].map(([to, sent]): Move => {
    const host = hosts.find(({name}) => name === to)
    const named =
      typeof to === 'string'
        ? plan.sections.filter(({name, destination}) => name === to && destination !== 'root')
        : [to]
    const entries = unique([...named, ...sent.filter(({isRepeat}) => isRepeat).map(({entry}) => entry)])
    const bySource = groupBy(sent, ({source}) => source)
    const sectionsOf = (some: Sent[]): Section[] => unique(some.map(({section}) => section))
    const {source} = sent[0] as Sent
    const [description, trigger] = (['description', 'trigger'] as const).map((key) =>
      host
        ? {description: host.description, trigger: triggerFromDescription(host)}[key]
        : entries.find((entry) => entry[key])?.[key]
    )
    const subject =
      typeof to === 'string' && description && trigger
        ? undefined
        : source.subjectOf(sectionsOf(bySource.get(source) ?? []))
    const name = typeof to === 'string' || !subject ? String(to) : nameFor(subject, taken, nameOf(layout.folder))
    taken.add(name)
    const generated = subject && describeSkill(subject, name, source.phrases)
    const isRule = !host && entries[0]?.destination === 'rule' && layout.kind === 'project'
    const destination = layout.kind === 'skill' ? 'part' : isRule ? 'rule' : 'skill'
    const rulePath = `.claude/rules/${name}.md`
    const {path, indexPath} = isRule ? {path: rulePath, indexPath: rulePath} : skillPathsOf(layout, name)
    const excerptsOf = (isRepeat: boolean): Excerpt[] =>
      [
        ...groupBy(
          sent.filter((one) => Boolean(one.isRepeat) === isRepeat),
          (one) => one.source
        )
      ].map(([from, own]) => {
        const text = own.flatMap(({passage}) => (passage ? textOfPassage(passage) : []))
        const all = underHeadings(text, sectionsOf(own), surroundings.get(from) as Surroundings, isRepeat ? [] : loose)
        return {source: from, fragments: all.filter((one) => !isRepeat || holds(host as Host, from, one)), links: []}
      })
    const excerpts = excerptsOf(false)
    const headed = new Set(
      excerpts.flatMap(({fragments}) =>
        fragments.flatMap(({section, block}) => (section?.heading === block ? [section] : []))
      )
    )
    const [top, ...peers] = [...headed].filter((section) => !ancestorsOf(section).some((above) => headed.has(above)))
    const own = new Set(sectionsOf(sent))
    const isAbout =
      top &&
      peers.length === 0 &&
      familyOf(top).every((member) => own.has(member)) &&
      stemsOf(top.title).some((stem) => stemsOf(`${name} ${trigger}`).includes(stem))
    const title =
      source.phrases === phrases.en
        ? titleOf(name, excerpts)
        : trigger
            ?.replace(/[^\p{L}\p{N}\p{M},、・·/ -]/gu, '')
            .replace(/ +/g, ' ')
            .trim()
    const move: Move = {
      destination,
      name,
      // An offline name is made from those headings already.
      title: plan.judge !== undefined && !host && !isAbout ? title : undefined,
      description: description ?? generated?.description ?? '',
      trigger: trigger ?? generated?.trigger ?? '',
      paths: unique(entries.flatMap(({paths = []}) => paths)),
      loose,
      host,
      repeats: excerptsOf(true),
      path: realPathOf(judgedPackage, path),
      indexPath,
      source,
      entries,
      sections: sectionsOf(sent),
      passages: sent.flatMap(({passage}) => passage ?? []),
      excerpts,
      scripts: []
    }
    return destination === 'skill' && plan.options.scripts !== false
      ? {...move, scripts: scriptsFor(move, layout)}
      : move
  })
  return [...moves, ...importMoves(judgedPackage, plan)]
}
