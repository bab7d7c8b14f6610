import {listCuts} from '../audit/bill.js'
import type {Cut} from '../audit/cuts.js'
import {sum} from '../collections.js'
import {fragmentsOf, generatedBlocks} from '../document/document.js'
import {inOrder, type Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {listFragments} from '../document/parts.js'
import {chooseClients} from '../layout/clients.js'
import type {Package} from '../layout/sources.js'
import {hookScriptPath, readDeliveredDir} from '../logic/hook/script.js'
import type {Note} from '../note.js'
import type {JudgedPackage} from '../plan/judged.js'
import type {Plan, PlanImport, PlanSection} from '../plan/plan.js'
import type {Move, ResolvedPlan} from '../plan/resolved.js'
import {runtimes} from '../runtimes/runtimes.js'
import {countTokens} from '../tokens/count.js'
import {findLoadingCommits, replayHistory} from '../triggers/replay.js'
import type {When} from '../triggers/when.js'
import {folderOf, isWithin, join} from '../workspace/paths.js'
import {fileAt, onDisk, type Snapshot} from '../workspace/snapshot.js'
import {alwaysOnBill, billedClient, measureLargestBill} from './bills.js'
import {listChangedFiles, type ChangedFile} from './files.js'
import {notesOn, type Outcome} from './notes.js'

/** What one package's migration does. It is plain data, and the JSON that `--json` prints. */
export interface Report {
  folder: string
  /** Who chose what moves: `offline`, or whose answer it was. */
  judge: string
  /** Why nothing changes, if nothing does. */
  reason?: string
  /** What the tokens are of: the id of a client whose requests carry them, `api`, or the `skill` that is split. */
  tokensOf: string
  /** Always-on tokens in o200k_base. `after` includes `index` and `listing`. */
  tokens: {before: number; after: number; index: number; listing: number}
  /** The recent commits, each taken as a task. */
  replay?: {
    commits: number
    /** The tokens that a task would carry, with the skills that it loads. */
    carried: number
    /** The share of the commits that would load any skill. */
    share: number
  }
  /** Why there is no replay. */
  historyGap?: string
  /** Whether a hook will deliver the skills. */
  delivers: boolean
  budget?: {tokens: number; fits: boolean}
  sections: PlanSection[]
  imports: PlanImport[]
  skills: {
    name: string
    destination: 'skill' | 'rule'
    /** It was there, and gains text or had it already. */
    existed?: boolean
    path: string
    description: string
    /** The text of its index line. */
    trigger: string
    when: When
    tokens: number
    /** The share of the replayed commits that would have loaded it. */
    share?: number
    files: string[]
  }[]
  /** Where each range of lines went. */
  ranges: {file: string; line: number; lastLine: number; to: string}[]
  /** The rules that stay always-on although their section moves. */
  lifted: {kind: 'guardrail' | 'convention'; file: string; line: number; text: string; skill: string}[]
  /** An agent's one-line version, in the index, of a rule that moves. */
  reminders: {file: string; line: number; original: string; text: string; skill: string}[]
  /** What an agent would delete or replace. `obstacle` says why that cannot be applied. */
  tidy: {
    file: string
    line: number
    lastLine: number
    why: string
    text?: string
    applied: boolean
    obstacle?: string
  }[]
  /** Always empty, since text that may be a rule does not move. */
  doubts: never[]
  hooks: {file: string; line: number; summary: string; installed: boolean}[]
  /** What each client's size limit cuts. */
  cuts: {client: string; before: Cut[]; after: Cut[]}[]
  notes: Note[]
  files: ChangedFile[]
}

function reasonForNothing({sources, layout}: Package, {judge}: Plan): string {
  const [root] = sources
  if (!root) return layout.notes[0]?.message ?? 'There is no always-on text here.'
  if (
    sources.every(({document}) => document.sections.length === 0) &&
    generatedBlocks(root.document, 'index').length === 0
  ) {
    const hiding = root.document.pairs.find(
      ({kind, open, close}) =>
        kind === 'example' && root.document.blocks.slice(open, close).some(({node}) => node.type === 'heading')
    )
    if (hiding)
      return `The headings of ${root.name} are inside ${hiding.name}, where they start no section. Put each above its tag.`
    if (judge === undefined)
      return `${root.name} has no headings to split at. Give its parts \`##\` headings, or have an agent divide it with --assist.`
  }
  if (judge === undefined && generatedBlocks(root.document, 'index').length > 0)
    return `${root.name} has been migrated, and has gained nothing that is plainly worth moving. To move a section, put <!-- skillshift: move --> below its heading.`
  if (judge !== undefined) return `The answer moves nothing out of ${root.name}.`
  return `Nothing in ${[root.name, layout.secondRoot ?? []].flat().join(' or ')} is worth moving: each section may hold a rule, may be needed by most tasks, or is too small. An agent can judge better, with --assist, and <!-- skillshift: move --> below a heading moves that section.`
}

function isDelivering(after: Snapshot, folder: string): boolean {
  return readDeliveredDir(fileAt(after, join(folder, hookScriptPath))?.text ?? '') !== undefined
}

function indexTokens(after: Snapshot, {sources}: Package): number {
  const texts = sources.filter(({path, home}) => path === home).map(({path}) => fileAt(after, path)?.text ?? '')
  return sum(
    texts.map((text) =>
      countTokens(
        /^<!-- skillshift:index -->(.*?)<!-- \/skillshift:index/ms.exec(text)?.[1]?.replaceAll('\r', '').trim() ?? ''
      )
    )
  )
}

/** The text that a move takes, with neighbours as one range. */
function rangesOf({sources}: JudgedPackage, {sections, parts, path}: Move): Report['ranges'] {
  const [own, headings] = [listFragments(parts), sections.map(({heading}) => heading)]
  return sources.flatMap((source) => {
    const ranges: Report['ranges'] = []
    const isHere = ({block}: Fragment): boolean => source.document.fragmentsByBlock.has(block)
    const chosen = inOrder([...own.filter(isHere), ...fragmentsOf(source.document, headings)])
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
  const inUse = chooseClients(judged, plan.options.agents)
  const clients = runtimes.filter(
    (runtime) =>
      (/^(?:project|prompt)$/.test(layout.kind) && /^(?:claude|codex)$/.test(runtime.id)) || inUse.includes(runtime)
  )
  // In a batch, the packages above have not been migrated yet either.
  const snapshot = onDisk(judged.afterUpkeep)
  const [was, is] = [alwaysOnBill(judged, snapshot), alwaysOnBill(judged, after)]
  const moveOf = new Map(moves.flatMap((move) => move.entries.map((entry) => [entry, move] as const)))
  const extras = new Map<string, string[]>(moves.map(({path}) => [folderOf(path), []]))
  for (const {path} of changes) if (isWithin(layout.store, path)) extras.get(folderOf(folderOf(path)))?.push(path)
  const made = moves
    .filter(({destination}) => destination !== 'index')
    .map((move) => {
      return {...move, tokens: countTokens(readFrontMatter(fileAt(after, move.path)?.text ?? '').body)}
    })
  const {commits = [], historyGap} = layout.kind === 'project' && made.length > 0 ? judged.viewRepository() : {}
  const replay = replayHistory(made, commits)
  const loading = new Set(made.flatMap(({when}) => findLoadingCommits(when, commits)))
  return {
    folder: layout.folder || '.',
    judge: plan.judge ?? 'offline',
    reason: changes.length > 0 ? undefined : (outcome.reason ?? reasonForNothing(judged, plan)),
    tokensOf: layout.isForApi ? 'api' : layout.kind === 'skill' ? 'skill' : billedClient(judged).id,
    tokens: {
      before: was.tokens,
      after: is.tokens,
      index: indexTokens(after, judged),
      listing: sum(is.items.filter(({category}) => category === 'listing').map(({tokens}) => tokens))
    },
    replay: replay && {
      commits: replay.commits,
      carried: is.tokens + replay.tokensPerTask,
      share: loading.size / replay.commits
    },
    historyGap,
    delivers: isDelivering(after, layout.folder),
    budget:
      budget === undefined
        ? undefined
        : {tokens: budget, fits: measureLargestBill(judged, after, plan.options.agents) <= budget},
    sections: plan.sections.map((entry) => {
      const {file, heading, occurrence, lines, line, tokens, kind, confidence, reasons, destination, alsoIn, paths} =
        entry
      const isHeld = destination !== 'root' && !moveOf.has(entry)
      const fate = isHeld
        ? {destination: 'root' as const, reasons: ['is held back; see the notes']}
        : {destination, reasons}
      return {
        file,
        heading,
        occurrence,
        lines,
        line,
        tokens,
        kind,
        confidence,
        ...fate,
        name: moveOf.get(entry)?.name,
        alsoIn,
        paths
      }
    }),
    imports: plan.imports,
    skills: made.map(({destination, name, path, description, trigger, when, host, tokens}, at) => ({
      name,
      destination: destination === 'rule' ? destination : ('skill' as const),
      existed: host ? true : undefined,
      path,
      description,
      trigger,
      when,
      tokens,
      share: replay?.skills[at]?.share,
      files: extras.get(folderOf(path)) ?? []
    })),
    ranges: moves
      .flatMap((move) => rangesOf(judged, move))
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
    cuts: clients
      .map((client) => ({
        client: client.name,
        before: listCuts(snapshot, client, layout.folder),
        after: listCuts(after, client, layout.folder)
      }))
      .filter((cuts) => cuts.before.length + cuts.after.length > 0),
    notes: notesOn(judged, resolved, outcome),
    files: listChangedFiles(changes)
  }
}
