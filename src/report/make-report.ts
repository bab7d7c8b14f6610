// Fills in the report of one package.
import {listCuts} from '../audit/bill.js'
import {groupBy, sum} from '../collections.js'
import {findGeneratedBlocks, getFragments} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {inOrder, type Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {listFragments} from '../document/parts.js'
import {chooseClients} from '../layout/clients.js'
import type {Package} from '../layout/sources.js'
import {readIndexText} from '../layout/store.js'
import {hookScriptPath, readDeliveredDir} from '../logic/hook/script.js'
import type {JudgedPackage} from '../plan/judged.js'
import {isAgentPlan, type Plan, type PlanSection} from '../plan/plan.js'
import type {Move, ResolvedPlan} from '../plan/resolved.js'
import {runtimes} from '../runtimes/runtimes.js'
import {countTokens} from '../tokens/count.js'
import {replayHistory} from '../triggers/replay.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, onDisk, type Snapshot} from '../workspace/snapshot.js'
import {billAlwaysOn, chooseBilledClient, chooseBilledRoot, measureLargestBill} from './bills.js'
import {listChangedFiles} from './files.js'
import {listNotes, type Outcome} from './notes.js'
import type {Report} from './report.js'

function explainWhyNothingChanges({sources, layout}: Package, {plan, notes}: ResolvedPlan): string {
  const [root] = sources
  if (!root) return layout.notes[0]?.message ?? 'There is no always-on text here.'
  if (isAgentPlan(plan)) return `The answer moves nothing out of ${root.name}.`
  if (notes.length > 0 && plan.sections.some(({destination}) => destination !== 'root'))
    return 'What was chosen to move has to stay. The notes say why.'
  if (findGeneratedBlocks(root.document, 'index').length > 0)
    return `${root.name} has been migrated, and has gained nothing that is plainly worth moving. To move a section, put <!-- skillshift: move --> below its heading.`
  if (sources.every(({document}) => document.sections.length === 0))
    return `${root.name} has no headings to split at. Give its parts \`##\` headings, or have an agent divide it with --assist.`
  return `Nothing in ${[root.name, layout.secondRoot ?? []].flat().join(' or ')} is worth moving: each section may hold a rule, may be needed by most tasks, or is too small. An agent can judge better, with --assist, and <!-- skillshift: move --> below a heading moves that section.`
}

/** Counts the index as the client sends it, as the total is counted. */
function countIndexTokens(read: Package, after: Snapshot): number {
  const {stripUnsent = (text: string) => text} = chooseBilledClient(read)
  const roots = read.sources.filter(({path, home}) => path === home && path !== read.layout.secondRoot)
  const indexes = roots.map(({path}) => readIndexText(normalize(fileAt(after, path)?.text ?? '')))
  return sum(indexes.map((index) => countTokens(stripUnsent(index).trim())))
}

function listSections({plan, moves}: ResolvedPlan): PlanSection[] {
  const moveByEntry = new Map(moves.flatMap((move) => move.entries.map((entry) => [entry, move] as const)))
  return plan.sections.map((entry) => {
    const move = moveByEntry.get(entry)
    return entry.destination === 'root' || move
      ? {...entry, name: move?.name}
      : {...entry, name: undefined, destination: 'root', reasons: ['is held back; see the notes']}
  })
}

function listSkills({moves}: ResolvedPlan, {after, changes}: Outcome): Report['skills'] {
  const pathsBySkill = groupBy(
    changes.map(({path}) => path),
    (path) => folderOf(folderOf(path))
  )
  return moves
    .filter(({destination}) => destination !== 'index')
    .map(({destination, name, path, description, trigger, when, host}) => ({
      name,
      destination: destination === 'rule' ? destination : 'skill',
      existed: host ? true : undefined,
      path,
      description,
      trigger,
      when,
      tokens: countTokens(readFrontMatter(fileAt(after, path)?.text ?? '').body),
      files: (destination === 'skill' && pathsBySkill.get(folderOf(path))) || []
    }))
}

/** Claude Code and Codex can load any project's files, so their limits are always looked at. */
function compareCuts(read: Package, {options}: Plan, after: Snapshot): Report['cuts'] {
  const [{kind, folder}, inUse] = [read.layout, chooseClients(read, options.agents)]
  const usual = kind === 'project' || kind === 'prompt' ? ['claude', 'codex'] : []
  return runtimes
    .filter((client) => usual.includes(client.id) || inUse.includes(client))
    .map((client) => ({
      client: client.name,
      before: listCuts(onDisk(after), client, folder),
      after: listCuts(after, client, folder)
    }))
    .filter((cuts) => cuts.before.length + cuts.after.length > 0)
}

/** Lists the lines that a move takes, with neighbours as one range. */
function listRanges({sources}: JudgedPackage, {sections, parts, path}: Move): Report['ranges'] {
  const [own, headings] = [listFragments(parts), sections.map(({heading}) => heading)]
  return sources.flatMap((source) => {
    const ranges: Report['ranges'] = []
    const isHere = ({block}: Fragment): boolean => source.document.fragmentsByBlock.has(block)
    const chosen = inOrder([...own.filter(isHere), ...getFragments(source.document, headings)])
    for (const [at, fragment] of chosen.entries()) {
      const {file, line} = source.locate(fragment.line)
      const [last, lastLine] = [ranges.at(-1), line + fragment.lastLine - fragment.line]
      const follows = /^[\s*_-]*(?:<!--[^>]*-->\s*)?$/.test(
        source.document.text.slice(chosen[at - 1]?.end, fragment.start)
      )
      if (last?.file === file && last.lastLine < line && follows) last.lastLine = lastLine
      else ranges.push({file, line, lastLine, to: path})
    }
    return ranges
  })
}

export function makeReport(judged: JudgedPackage, resolved: ResolvedPlan, outcome: Outcome, budget?: number): Report {
  const {layout} = judged
  const {plan, moves} = resolved
  const {after, changes, hooks} = outcome
  const billed = chooseBilledRoot(judged, moves)
  // In a batch, the packages above have not been migrated yet either.
  const [was, is] = [billAlwaysOn(billed, onDisk(judged.afterUpkeep)), billAlwaysOn(billed, after)]
  const skills = listSkills(resolved, outcome)
  const {commits = [], historyGap} = layout.kind === 'project' && skills.length > 0 ? judged.viewRepository() : {}
  const replay = replayHistory(skills, commits)
  return {
    folder: layout.folder || '.',
    judge: plan.judge ?? 'offline',
    reason: changes.length > 0 ? undefined : (outcome.reason ?? explainWhyNothingChanges(judged, resolved)),
    tokensOf: layout.isForApi ? 'api' : layout.kind === 'skill' ? 'skill' : chooseBilledClient(billed).id,
    tokens: {
      before: was.tokens,
      after: is.tokens,
      index: countIndexTokens(billed, after),
      listing: sum(is.items.filter(({category}) => category === 'listing').map(({tokens}) => tokens))
    },
    replay: replay && {commits: replay.commits, carried: is.tokens + replay.tokensPerTask, share: replay.share},
    historyGap,
    delivers: readDeliveredDir(fileAt(after, join(layout.folder, hookScriptPath))?.text ?? '') !== undefined,
    budget:
      budget === undefined
        ? undefined
        : {tokens: budget, fits: measureLargestBill(judged, after, plan.options.agents) <= budget},
    sections: listSections(resolved),
    imports: plan.imports,
    skills: skills.map((skill, at) => ({...skill, share: replay?.shares[at]})),
    ranges: moves
      .flatMap((move) => listRanges(judged, move))
      .sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line),
    lifted: resolved.kept.map(({source, move, rule: {kind, line, text}}) => ({
      kind,
      ...source.locate(line),
      text,
      skill: move.name
    })),
    reminders: moves.flatMap(({name, reminders}) =>
      reminders.map(({source, fragment, text}) => ({
        ...source.locate(fragment.line),
        original: fragment.text.trim(),
        text,
        skill: name
      }))
    ),
    tidy: resolved.tidyings.map(({file, lines: [line, lastLine], why, text, obstacle}) => ({
      file,
      line,
      lastLine,
      why,
      text,
      obstacle,
      applied: plan.options.tidy === true && !obstacle
    })),
    doubts: [],
    hooks: hooks.map(({path, line, summary}) => ({file: path, line, summary, installed: plan.options.hooks === true})),
    cuts: compareCuts(judged, plan, after),
    notes: listNotes(judged, resolved, outcome),
    files: listChangedFiles(changes)
  }
}
