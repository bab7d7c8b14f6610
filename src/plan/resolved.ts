// A plan with every choice made. The transforms carry it out, and the verifier holds the result against it.
import type {Wording} from '../describe/describe.js'
import type {Fragment} from '../document/fragments.js'
import type {Passage} from '../document/passages.js'
import type {Reference} from '../document/references.js'
import type {Section} from '../document/sections.js'
import type {Rule} from '../judge/rules.js'
import type {Logic} from '../logic/sections.js'
import type {Note} from '../note.js'
import type {Host} from './hosts.js'
import type {JudgedSource} from './judged.js'
import type {Plan, PlanSection} from './plan.js'

/** The text of one source that one file gets, in source order. */
export interface Excerpt {
  source: JudgedSource
  fragments: Fragment[]
  /** Words in it that become links, since the section that they name is in another file. */
  links: Reference[]
}

/** A fence that becomes a program, or rules that get one. */
export interface Script {
  logic: Logic
  sentence: string
  files: {path: string; text: string; mode: number}[]
}

/** One skill or rule file to make or add to, or one import to replace with an index line. */
export interface Move extends Wording {
  /** A `part` is a file in the references/ of the skill that is being split. */
  destination: 'skill' | 'rule' | 'index' | 'part'
  /** The skill, if it exists already. The excerpts are then added to its end. */
  host?: Host
  /** The text that the host has already, and that is only taken out of its source. */
  repeats: Excerpt[]
  name: string
  /** A heading of its own, where its first one is only borrowed from text that is elsewhere. */
  title?: string
  paths: string[]
  /** The real path of the file that gets the text. */
  path: string
  /** The path that the index gives, from the package's folder. */
  indexPath: string
  /** The source of its first text, or the imported file. */
  source: JudgedSource
  entries: PlanSection[]
  /** What is sent there. The excerpts add the headings and conditions that it stands under. */
  sections: Section[]
  passages: Passage[]
  /** Sections above those whose headings the plan leaves behind. */
  loose: Section[]
  excerpts: Excerpt[]
  scripts: Script[]
}

/** What is left of one source. */
export interface Remainder extends Excerpt {
  /** For what is left of a section, the line that names its skill. */
  pointers: Map<Section, string>
  /** The sections that a later run would move, and that therefore get a keep marker. */
  marked: Section[]
  /** The moves that its index gains. */
  indexed: Move[]
  /** Rules that it repeats first, under their headings: of an import that is replaced, or that a client would cut. */
  copies: Excerpt[]
}

/** A passage that moves, and is among the likeliest to be a rule after all. */
export interface Doubt {
  source: JudgedSource
  passage: Passage
  /** Its likeliest sentence. */
  text: string
}

export interface ResolvedPlan {
  plan: Plan
  moves: Move[]
  remainders: Remainder[]
  /** The rules that stay although their text moves. */
  kept: {source: JudgedSource; rule: Rule; move: Move}[]
  doubts: Doubt[]
  /** The repository runs markdownlint. */
  isLinted: boolean
  notes: Note[]
}
