import {unique} from '../collections.js'
import {isDefinition} from '../document/fragments.js'
import {isPinned, type Passage} from '../document/passages.js'
import {familyOf, type Section} from '../document/sections.js'
import {tokensIn} from '../judge/section-features.js'
import type {AnswerSkill, Choices} from './answer.js'
import type {JudgedSource} from './judged.js'
import type {Options, PlanSection} from './plan.js'
import {entryFor, sectionKindOf} from './propose.js'

const keyOf = (skills: AnswerSkill[]): string => skills.map(({name}) => name).join()

function textOf({passages}: Section): Passage[] {
  return passages.filter((passage) => !isPinned(passage) && !passage.fragments.every(isDefinition))
}

/** Neighbours that go the same way. */
function runsOf(passages: Passage[], choices: Choices): Passage[][] {
  const runs: Passage[][] = []
  for (const passage of passages) {
    const run = runs.at(-1)
    if (run && keyOf(choices.get(run[0] as Passage) ?? []) === keyOf(choices.get(passage) ?? [])) run.push(passage)
    else runs.push([passage])
  }
  return runs
}

/** The fewest entries that say where each passage of a source goes. */
export function entriesOf(source: JudgedSource, choices: Choices, options: Options): PlanSection[] {
  const described = new Set<AnswerSkill>()
  const choicesIn = (section: Section): AnswerSkill[][] =>
    (choices.has(section) ? [section] : textOf(section)).map((part) => choices.get(part) ?? [])
  const entry = (members: Section[], [skill, ...others]: AnswerSkill[]): PlanSection => {
    const kept = {
      ...entryFor(source, members),
      confidence: 1,
      reasons: [skill ? 'the answer moves it' : 'the answer keeps it']
    }
    if (!skill) return kept
    const {name, trigger, description} = skill
    const words = described.size < described.add(skill).size ? {description, trigger} : {}
    const alsoIn = others.length > 0 ? others.map((other) => other.name) : undefined
    return {...kept, kind: sectionKindOf(source, members, options), destination: 'skill', name, alsoIn, ...words}
  }
  const visit = (section: Section): PlanSection[] => {
    const family = familyOf(section)
    const all = family.flatMap(choicesIn)
    if (unique(all.map(keyOf)).length <= 1) return [entry(family, all[0] ?? [])]
    const own = choicesIn(section)
    const usual = own.find((skills) => skills.length === 0) ?? own[0] ?? []
    // A heading with no text of its own needs an entry only to end the reach of one above it.
    const whole = own.length > 0 || section.parent ? [entry([section], usual)] : []
    const parts = runsOf(textOf(section), choices).flatMap((run): PlanSection[] => {
      const [first, last] = [run[0], run.at(-1)] as [Passage, Passage]
      const [skills, line] = [choices.get(first) ?? [], source.numberOf(first.line)]
      const size = {line: source.locate(first.line).line, tokens: tokensIn(run.flatMap(({fragments}) => fragments))}
      return keyOf(skills) === keyOf(usual)
        ? []
        : [{...entry([section], skills), ...size, lines: [line, line + last.lastLine - first.line]}]
    })
    return [...whole, ...parts, ...section.children.flatMap(visit)]
  }
  return source.document.sections.filter(({parent}) => !parent).flatMap(visit)
}
