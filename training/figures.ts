import {route} from '../src/judge/lexical.js'
import {sum} from '../src/collections.js'
import {carryOut, planOffline} from '../src/commands/migrate.js'
import {readPackage} from '../src/commands/read.js'
import type {Models} from '../src/judge/models.js'
import {judgePackage} from '../src/plan/judged.js'
import type {Excerpt} from '../src/plan/resolved.js'
import {writeListingEntry} from '../src/runtimes/skills.js'
import {emptySnapshot, withChanges} from '../src/workspace/snapshot.js'
import {isWithin, shouldMove, type LabelledText} from './labels.js'

/** What a whole migration of one file comes to, against its labels. A share is NaN where there is nothing to count. */
export interface Score {
  set: LabelledText['set']
  guardrails: boolean[]
  standing: boolean[]
  routes: boolean[]
  kept: number
  moved: number
  saving: number
}

function linesOf(excerpts: Excerpt[]): Set<number> {
  const lines = excerpts.flatMap(({source, fragments}) =>
    fragments.flatMap(({line, lastLine}) =>
      Array.from({length: lastLine - line + 1}, (_, down) => source.locate(line).line + down)
    )
  )
  return new Set(lines)
}

export function scoreOf(labelled: LabelledText, models: Models): Score {
  const {text, rules = [], skills} = labelled
  const snapshot = withChanges(emptySnapshot(), [{path: 'CLAUDE.md', after: {type: 'file', text, mode: 0o644}}])
  const judged = judgePackage(readPackage({...snapshot, base: undefined}, ''), models)
  const {resolved, migration} = carryOut(judged, planOffline(judged, {}), {})
  const {report, changes} = migration
  const alwaysOn = linesOf(resolved.remainders)
  const lines = text
    .split('\n')
    .flatMap((content, at) => (/[\p{L}\p{N}]/u.test(content) ? [{line: at + 1, size: Buffer.byteLength(content)}] : []))
  const share = (some: typeof lines, test: (line: number) => boolean): number =>
    sum(some.filter(({line}) => test(line)).map(({size}) => size)) / sum(some.map(({size}) => size))
  const labelledTo = (moves: boolean): typeof lines => lines.filter(({line}) => shouldMove(labelled, line) === moves)
  const made = resolved.moves.map(({name, trigger, excerpts}) => ({
    name,
    description: `${trigger} ${name}`,
    holds: linesOf(excerpts)
  }))
  const routes = skills.flatMap(({request, lines: ranges}) => {
    const own = lines.filter(({line}) => isWithin(ranges, line))
    if (!request || !(share(own, (line) => alwaysOn.has(line)) < 0.5)) return []
    const holds = made.find(({name}) => name === route(request, made)[0]?.name)?.holds ?? new Set()
    const part = share(
      lines.filter(({line}) => holds.has(line)),
      (line) => isWithin(ranges, line)
    )
    return [part > 0.5 || (part > 0.25 && share(own, (line) => holds.has(line)) > 0.5)]
  })
  const roots = changes.flatMap(({path, after}) =>
    /^\w+\.md$/.test(path) && after?.type === 'file' ? [after.text] : []
  )
  const inSkills = rules.filter(
    ({kind, at}) => kind === 'standing' && skills.some((skill) => isWithin(skill.lines, at[0]))
  )
  return {
    set: labelled.set,
    guardrails: rules.filter(({kind}) => kind === 'guardrail').map(({at}) => alwaysOn.has(at[0])),
    standing: inSkills.map(({at}) => alwaysOn.has(at[0])),
    routes,
    kept: share(labelledTo(false), (line) => alwaysOn.has(line)),
    moved: share(labelledTo(true), (line) => !alwaysOn.has(line)),
    saving:
      changes.length > 0
        ? 1 -
          Buffer.byteLength(roots.join('') + report.skills.map(writeListingEntry).join('')) / Buffer.byteLength(text)
        : 0
  }
}

function mean(values: (number | boolean)[]): number {
  const known = values.map(Number).filter(Number.isFinite)
  return Math.round((1000 * sum(known)) / known.length) / 1000
}

export function figuresOf(scores: Score[]): Record<string, number> {
  const guardrails = scores.flatMap((score) => score.guardrails)
  const savings = scores.map(({saving}) => saving).sort((a, b) => a - b)
  return {
    files: scores.length,
    guardrails: guardrails.length,
    'kept always-on': mean(guardrails),
    'safe files': mean(scores.map((score) => score.guardrails.every(Boolean))),
    standing: mean(scores.flatMap(({standing}) => standing)),
    'text kept': mean(scores.map(({kept}) => kept)),
    'text moved': mean(scores.map(({moved}) => moved)),
    saving: mean(savings.slice((savings.length - 1) >> 1, (savings.length >> 1) + 1)),
    routing: mean(scores.flatMap(({routes}) => routes))
  }
}
