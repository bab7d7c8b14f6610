import {groupBy} from '../collections.js'
import {staysPattern} from '../document/blocks.js'
import {findOddPairs} from '../document/bonds.js'
import {findGeneratedBlocks} from '../document/document.js'
import {divideIntoParts, type Part} from '../document/parts.js'
import {phrases, type Phrases} from '../document/phrases.js'
import {findReferences, type Reference} from '../document/references.js'
import type {Section} from '../document/sections.js'
import {isHandbook} from '../judge/handbook.js'
import {judgeDocument, type Judgement} from '../judge/judge.js'
import {shippedModels, type Models} from '../judge/models.js'
import type {Package, Source} from '../layout/sources.js'
import {findTwins} from '../layout/twins.js'
import {chooseCaution, type Caution} from './caution.js'
import {findCitations, type Citations} from './citations.js'
import {findHolders, findHostSkills, type SectionCopy, type HostSkill} from './hosts.js'

/** A source with what the offline judge makes of it. */
export interface JudgedSource extends Source {
  judgement: Judgement
  isForBot: boolean
  caution: Caution
  /** What skillshift writes in its language. */
  phrases: Phrases
  parts: Part[]
  partsBySection: Map<Section | undefined, Part[]>
  references: Reference[]
  /** Its root has been migrated before. */
  isMigrated: boolean
  /** The sections that an earlier run left on purpose, by `nameSection`. Undefined if that run named none. */
  left?: Set<string>
  /** The sections whose text a skill has already. */
  holders: Map<Section, SectionCopy>
  /** In a second root, the sections that the first has too. They go wherever their twins go. */
  twins: Map<Section, Section>
  /** The sections whose nesting can be read in two ways. */
  oddPairs: Set<Section>
  /** It searches the repository, so it is asked only once a section may move. */
  findCitations(): Citations
}

export interface JudgedPackage extends Package {
  sources: JudgedSource[]
  hosts: HostSkill[]
}

/** The sections of a second root that are the same in the first. */
export function findTwinSections({layout, sources}: Package, source: Source): Map<Section, Section> {
  return source.path === layout.secondRoot && sources[0] ? findTwins(source, sources[0]) : new Map()
}

export function judgePackage(read: Package, models: Models = shippedModels): JudgedPackage {
  const hosts = findHostSkills(read.afterBridge, read.layout)
  // Skills that say where they came from were made by a run that lists what it leaves, if it leaves anything movable.
  const listsWhatStays = hosts.some(({file}) => /^ +skillshift: /m.test(file.text))
  const sources = read.sources.map((source): JudgedSource => {
    const {document} = source
    const home = read.sources.find(({path}) => path === source.home)?.document ?? document
    const left = staysPattern.exec(home.text)?.[1]?.split(' ')
    const isMigrated = left !== undefined || findGeneratedBlocks(home, 'index').length > 0
    const genre = read.layout.isForApi ? 'bot' : !isMigrated && isHandbook(document) ? 'handbook' : 'project'
    const judgement = judgeDocument(document, models, genre)
    let citations: Citations | undefined
    const parts = document.passages.flatMap(divideIntoParts)
    return {
      ...source,
      judgement,
      isForBot: genre !== 'project',
      caution: chooseCaution(genre !== 'project', isMigrated, listsWhatStays || left !== undefined),
      phrases: phrases[judgement.language ?? 'en'],
      parts,
      partsBySection: groupBy(parts, ({passage}) => passage.section),
      references: source.shared ? [] : findReferences(document),
      isMigrated,
      left: left && new Set(left),
      holders: findHolders(source, hosts),
      twins: findTwinSections(read, source),
      oddPairs: findOddPairs(document),
      findCitations: () => (citations ??= findCitations(read, source))
    }
  })
  return {...read, sources, hosts}
}

/** The sources that may be cut up. */
export function listOwnSources<S extends Source>({sources}: {sources: S[]}): S[] {
  return sources.filter(({shared}) => !shared)
}

/** The parts of a section's own text or, without one, of the opening. */
export function listParts({partsBySection}: JudgedSource, section: Section | undefined): Part[] {
  return partsBySection.get(section) ?? []
}
