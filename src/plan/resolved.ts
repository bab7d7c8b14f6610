// A plan with every choice made. transforms/split.ts turns it into edits.
import type {Wording} from '../describe/subject.js'
import type {Fragment} from '../document/fragments.js'
import type {Part} from '../document/parts.js'
import type {Reference} from '../document/references.js'
import type {Section} from '../document/sections.js'
import type {Rewrite} from '../edits/edits.js'
import type {Rule} from '../judge/rules.js'
import type {Script} from '../logic/script.js'
import type {Note} from '../note.js'
import type {StoredRequest} from '../runtimes/requests.js'
import type {When} from '../triggers/when.js'
import type {HostSkill} from './hosts.js'
import type {JudgedSource} from './judged.js'
import type {Plan, PlanSection, PlanTidying} from './plan.js'

/** The text of one source that one file gets, in source order. */
export interface Excerpt {
  source: JudgedSource
  fragments: Fragment[]
  /** Those of them whose real place is in another file: headings, conditions, lead-ins and rules. */
  copies: ReadonlySet<Fragment>
  /** Words in it that become links, since the section that they name is in another file. */
  links: Reference[]
}

/** A script, whose paths start at the project's root, and the fragment that its sentence replaces or follows. */
export interface PlacedScript extends Script {
  fragment: Fragment
  replacesFragment: boolean
}

/** One skill or rule file to make or add to, or one import to replace with an index line. */
export interface Move extends Wording {
  /** A `part` is a file in the references/ of the skill that is being split. */
  destination: 'skill' | 'rule' | 'index' | 'part'
  /** The skill, if it exists already. The excerpts are then added to its end. */
  host?: HostSkill
  name: string
  when: When
  /** The folders that its index line names. */
  folders: string[]
  reminders: {source: JudgedSource; fragment: Fragment; text: string}[]
  requests: StoredRequest[]
  /** The real path of the file that gets the text. */
  path: string
  /** The path that the index gives, from the package's folder. */
  indexPath: string
  /** For a rule, each client's file. The first is at `path`. */
  ruleFiles: {path: string; frontMatter: string}[]
  /** The source of its first text, or the imported file. */
  source: JudgedSource
  entries: PlanSection[]
  /** What is sent there, repeats included. */
  sections: Section[]
  parts: Part[]
  /** The text that it does not have yet, with the headings and conditions that this stands under. */
  excerpts: Excerpt[]
  scripts: PlacedScript[]
}

/** What is left of one source. */
export interface Remainder extends Excerpt {
  /** The skills that have the text from below a fragment. The reader needs to be told where what is left would mislead. */
  pointers: Map<Fragment, {move: Move; isNeeded: boolean}[]>
  /** Text that goes because a skill has it already, with its twin there. */
  repeats: Map<Fragment, Fragment | undefined>
  /** Sections that stay against a move marker or pattern, and so get a keep marker. */
  marked: Section[]
  /** For a root, the sections here and in its imports that a later run must not move, by `nameSection`. */
  left: string[]
  /** The moves that its index gains. */
  indexed: Move[]
  /** The rules of an import that an index line replaces, under their headings. */
  importedRules: Excerpt[]
}

/** An agent's proposal to delete or replace text. */
export interface Tidying extends PlanTidying {
  source: JudgedSource
  /** What becomes of each fragment. One with no rewrite goes whole. */
  changes: Map<Fragment, Rewrite | undefined>
  /** Why it cannot be applied, if it cannot. */
  obstacle?: string
}

export interface ResolvedPlan {
  plan: Plan
  moves: Move[]
  remainders: Remainder[]
  /** The rules that stay although their text moves. */
  kept: {source: JudgedSource; rule: Rule; move: Move}[]
  tidyings: Tidying[]
  notes: Note[]
}
