import {unique} from '../collections.js'
import type {Document} from '../document/document.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {logicOf} from '../logic/sections.js'
import {foreign} from './foreign-words.js'
import * as words from './heading-words.js'
import {isBroadRules, isGeneric, keyWordsOf, plainTitle, taskOf} from './headings.js'
import {manualPages} from './manual.js'
import type {Measure} from './measure.js'

/** A section with its subsections, judged as one. */
export interface Unit extends Measure {
  section: Section
  /** The whole family, or the section alone if it was cut. */
  members: Section[]
  document: Document
  /** Lower-case and plain. */
  title: string
  /** Its place among the top-level sections, from 0. */
  rank: number
  /** The tokens of the section that it was cut from, if it was. */
  parentTokens: number
  inHandbook: boolean
}

export interface Signal {
  /** From 0 (absent) to 1. */
  strength(unit: Unit): number
  reason: string | ((unit: Unit) => string)
}

const upTo = (value: number, full: number): number => Math.min(1, value / full)
const when = (condition: unknown): number => (condition ? 1 : 0)
const titlesOf = (sections: Section[]): string[] => sections.map(({title}) => plainTitle(title).toLowerCase())
const isTask = ({title}: Unit): boolean => taskOf(title) !== undefined
const namesTask = (unit: Unit): boolean =>
  !words.everydayCommands.test(unit.title) && (isTask(unit) || words.task.test(unit.title))
/** Such a section is long because there is much that every task must know. */
const isForAllWork = (title: string): boolean =>
  isBroadRules(title) || words.everyTask.test(title) || words.workingMethod.test(title)
const directive = /\b(?:always|never|must|do not|don't|avoid|prefer)\b|禁止|不要|금지|нельзя|nunca|jamais|niemals/

const identifier = /`[^` ]*(?:[a-z\d]_[a-z]|\(\)|\.(?!md)[a-z]+|::)[^` ]*`/

/** "Project overview", but not "Billing overview", unless that comes first and so names the project. */
function isIdentity(unit: Unit): boolean {
  if (isTask(unit) || !words.identity.test(unit.title) || words.reference.test(unit.title)) return false
  return unit.rank < 2 || /[^ -~]/.test(unit.title) || keyWordsOf(unit.title.replace(words.identity, '')).length === 0
}

/** Decision rules are worth moving at any size, since their script gives the right answer where a model may not. */
export function decides({members}: Pick<Unit, 'members'>): boolean {
  return members.some((member) => logicOf(member).logic.some((logic) => 'decision' in logic))
}

function shareOf({sentences}: Unit, test: (sentence: string) => boolean): number {
  return sentences.filter(test).length / (sentences.length + 2)
}

function headingRecurs(unit: Unit): number {
  const stems = keyWordsOf(unit.title)
  return upTo(
    shareOf(unit, (sentence) => stems.some((stem) => sentence.includes(stem))),
    0.4
  )
}

function foldersNamed({sentences}: Unit): number {
  return unique(sentences.flatMap((sentence) => sentence.match(/(?<=`)[\w.-]+(?=\/[^`\s]*`)/g) ?? [])).length
}

/** Each is weighed in weights.ts. */
export const signals = {
  large: {
    strength: ({tokens, title}) => upTo(Math.max(0, Math.log2(tokens / 300)), isForAllWork(title) ? 8 : 3),
    reason: 'is large'
  },
  short: {
    strength: (unit) => (decides(unit) ? 0 : upTo(Math.max(0, Math.log2(300 / unit.tokens)), 2)),
    reason: 'is short'
  },
  subsection: {
    strength: ({parentTokens, tokens, title}) =>
      when(parentTokens && !isForAllWork(title)) * upTo(Math.max(0, tokens - 150), 250),
    reason: 'is one of several subjects under its heading'
  },
  largeParent: {
    strength: ({parentTokens}) => upTo(Math.max(0, parentTokens - 1000), 4000),
    reason: 'is part of a very large section'
  },
  early: {
    strength: (unit) => (unit.parentTokens || namesTask(unit) ? 0 : ([1, 0.7, 0.4][unit.rank] ?? 0)),
    reason: 'comes first in the file'
  },
  steps: {
    strength: ({steps, title}) => (steps < 3 || isBroadRules(title) ? 0 : upTo(steps, 5)),
    reason: ({steps}) => `has ${steps} numbered steps`
  },
  procedureParts: {
    strength: ({section}) => when(titlesOf(section.children).some((title) => words.stepsFacet.test(title))),
    reason: 'is laid out as a procedure'
  },
  oneSubject: {strength: headingRecurs, reason: 'keeps to the subject of its heading'},
  manyFolders: {
    strength: (unit) => upTo(Math.max(0, foldersNamed(unit) - 2), 4),
    reason: 'names many parts of the repository'
  },
  code: {strength: ({codeTokens, tokens}) => codeTokens / (tokens + 1), reason: 'is largely code or tables'},
  directives: {
    strength: (unit) =>
      upTo(
        shareOf(unit, (sentence) => directive.test(sentence) || foreign.always.test(sentence)),
        0.4
      ),
    reason: 'is dense with always and never'
  },
  mostlyRules: {
    strength: ({ruleTokens, tokens}) => upTo(ruleTokens / (tokens + 1), 0.5),
    reason: 'holds rules that any task can break'
  },
  everyTask: {
    strength: (unit) =>
      [unit.title, ...titlesOf(unit.section.children).slice(1)].filter((title) => words.everyTask.test(title)).length >
      (words.everyTask.test(unit.title) ? 0 : 1)
        ? 1
        : upTo(
            shareOf(unit, (sentence) => words.everyTask.test(sentence)),
            0.25
          ),
    reason: 'speaks of every task or commit'
  },
  oneTask: {
    strength: ({sentences}) => when(sentences.slice(0, 2).some((sentence) => words.oneTask.test(sentence))),
    reason: 'opens by naming one kind of task'
  },
  summary: {
    strength: ({sentences: [first = '']}) =>
      when(words.taskVerbs.has(/^([a-z]+?)(?:(?<=sh|ch|x|ss)e)?s (?:an?|the) /.exec(first)?.[1] ?? '')),
    reason: 'opens by saying what it does'
  },
  taskHeading: {
    strength: (unit) => when(namesTask(unit)),
    reason: 'its heading names a task'
  },
  referenceHeading: {
    strength: (unit) => when(!isTask(unit) && words.reference.test(unit.title)),
    reason: 'its heading names reference material'
  },
  identityHeading: {
    strength: (unit) => when(isIdentity(unit)),
    reason: 'says what the project or the agent is'
  },
  commandsHeading: {
    strength: ({section}) =>
      when(titlesOf([...ancestorsOf(section), section]).some((title) => words.everydayCommands.test(title))),
    reason: 'lists everyday commands'
  },
  conventionsHeading: {
    strength: (unit) => when(!isTask(unit) && words.conventions.test(unit.title)),
    reason: 'its heading names conventions'
  },
  specificHeading: {strength: ({title}) => upTo(keyWordsOf(title).length, 2), reason: 'its heading names one subject'},
  broadRules: {strength: ({title}) => when(isBroadRules(title)), reason: 'its heading announces rules for all work'},
  amongRules: {
    strength: (unit) =>
      when(
        !namesTask(unit) &&
          isBroadRules(unit.section.parent?.title ?? '') &&
          (!isGeneric(unit.section.parent?.title ?? '') || /rules|polic/i.test(unit.section.parent?.title ?? ''))
      ),
    reason: 'stands among rules for all work'
  },
  workingMethod: {
    strength: ({title}) => when(words.workingMethod.test(title)),
    reason: 'says how to go about any task'
  },
  pointers: {
    strength: (unit) =>
      upTo(Math.max(0, shareOf(unit, (sentence) => words.pointsElsewhere.test(sentence)) - 0.15), 0.35) *
      upTo(1000, unit.tokens),
    reason: 'points to other instructions'
  },
  identifiers: {
    strength: (unit) =>
      upTo(
        shareOf(unit, (sentence) => identifier.test(sentence)),
        0.5
      ),
    reason: 'names particular functions and files'
  },
  lookupHeading: {
    strength: (unit) =>
      when(words.lookup.test(unit.title) && !isTask(unit) && !words.everydayCommands.test(unit.title)),
    reason: 'its heading says that it is for looking things up'
  },
  logic: {
    strength: ({members}) => when(members.some((member) => logicOf(member).logic.length > 0)),
    reason: 'holds a program or decision rules'
  },
  manualPage: {
    strength: ({document, section}) => when(manualPages(document).has(section)),
    reason: 'is a page of a pasted manual'
  },
  handbookTopic: {strength: ({inHandbook}) => when(inHandbook), reason: 'is one topic of a handbook'},
  everyConversation: {
    strength: (unit) => {
      const titles = titlesOf([...ancestorsOf(unit.section), unit.section])
      const byHeading = titles.some((title) => words.everyConversation.test(title) || words.identity.test(title))
      const byManner = shareOf(unit, (sentence) => words.manner.test(sentence)) > 0.2
      return when(
        unit.inHandbook &&
          (byManner || (byHeading && !/^(?!verif|authent|hand)/.test(taskOf(unit.title)?.verb ?? 'hand')))
      )
    },
    reason: 'applies to every conversation'
  }
} satisfies Record<string, Signal>

export type SignalName = keyof typeof signals
