import {generatedBlocks} from '../document/document.js'
import {phrases, type Phrases} from '../document/phrases.js'
import type {Section} from '../document/sections.js'
import {subjectsIn, type Subject} from '../describe/subject.js'
import {judgeDocument, type Judgement, type SectionJudgement} from '../judge/judge.js'
import {shippedModels, type Models} from '../judge/models.js'
import type {Package, Source} from '../layout/sources.js'
import {holdersIn, hostsIn, standsElsewhere, type Host} from './hosts.js'

/** A source with what the offline judge makes of it. */
export interface JudgedSource extends Source {
  judgement: Judgement
  /** What skillshift writes in its language. */
  phrases: Phrases
  subjectOf(sections: Section[]): Subject
  /** Its root has an index, so it has been migrated before. */
  isMigrated: boolean
  /** The sections whose text a skill has already. */
  holders: Map<Section, Host>
}

export interface JudgedPackage extends Package {
  sources: JudgedSource[]
  hosts: Host[]
}

export function judgePackage(read: Package, models: Models = shippedModels): JudgedPackage {
  const indexed = read.sources.filter(({document}) => generatedBlocks(document, 'index').length > 0)
  const hosts = hostsIn(read.bridged, read.layout)
  const sources = read.sources.map((source) => {
    const judgement = judgeDocument(source.document, models)
    return {
      ...source,
      judgement,
      phrases: phrases[judgement.language ?? 'en'],
      subjectOf: subjectsIn(source.document, judgement),
      isMigrated: indexed.some(({path}) => path === source.home),
      holders: new Map(
        [...holdersIn(source, hosts)].filter(([section, host]) => !standsElsewhere(source, section, host))
      )
    }
  })
  return {...read, sources, hosts}
}

/** The sources that may be cut up. */
export function ownSources<S extends Source>({sources}: {sources: S[]}): S[] {
  return sources.filter(({shared}) => !shared)
}

export function judgementOf({judgement}: JudgedSource, section: Section): SectionJudgement {
  return judgement.sections.get(section) as SectionJudgement
}
