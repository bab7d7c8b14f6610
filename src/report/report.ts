import {cutsOf, type Cut} from '../audit/bill.js'
import {sum} from '../collections.js'
import {generatedBlocks} from '../document/document.js'
import {readFrontMatter} from '../document/front-matter.js'
import {clientsFor} from '../layout/clients.js'
import type {Package} from '../layout/sources.js'
import type {Note} from '../note.js'
import type {JudgedPackage} from '../plan/judged.js'
import {textOfPassage} from '../plan/kept.js'
import type {Plan, PlanImport, PlanSection} from '../plan/plan.js'
import type {Move, ResolvedPlan} from '../plan/resolved.js'
import {runtimes} from '../runtimes/runtimes.js'
import {countTokens} from '../tokens/count.js'
import {folderOf, isWithin} from '../workspace/paths.js'
import {fileAt, onDisk, type Snapshot} from '../workspace/snapshot.js'
import {alwaysOnBill, billedClient, largestBill} from './bills.js'
import {filesOf, type ChangedFile} from './files.js'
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
    tokens: number
    files: string[]
  }[]
  /** Where each range of lines went. */
  ranges: {file: string; line: number; lastLine: number; to: string}[]
  /** The rules that stay always-on although their section moves. */
  lifted: {kind: 'guardrail' | 'convention' | 'duty'; file: string; line: number; text: string; skill: string}[]
  /** The passages that move and are the likeliest to be rules after all. */
  doubts: {file: string; line: number; lastLine: number; text: string}[]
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
    const hasTags = root.document.pairs.some(({kind, name}) => kind === 'wrapper' && name.startsWith('<'))
    return `${root.name} has no headings to split at${hasTags ? '; XML tags alone start no section' : ''}. Give its parts \`##\` headings.`
  }
  if (judge !== undefined) return `The answer moves nothing out of ${root.name}.`
  const next =
    generatedBlocks(root.document, 'index').length > 0
      ? ' To move one anyway, put <!-- skillshift: move --> below its heading.'
      : ''
  return `Nothing in ${root.name} is worth moving: each section is needed by most tasks or too small to pay for an index line.${next}`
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

/** Its own headings and passages, with neighbours as one range. */
function rangesOf({excerpts, repeats, sections, passages, path}: Move): Report['ranges'] {
  const own = new Set([
    ...passages.flatMap(textOfPassage).map(({start}) => start),
    ...sections.map(({heading}) => heading.start)
  ])
  return [...excerpts, ...repeats].flatMap(({source, fragments}) => {
    const ranges: Report['ranges'] = []
    const chosen = fragments.filter(({start}) => own.has(start))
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

export function reportOf(judged: JudgedPackage, resolved: ResolvedPlan, outcome: Outcome, budget?: number): Report {
  const {layout} = judged
  const {plan, moves} = resolved
  const {after, changes, hooks} = outcome
  const inUse = clientsFor(judged, plan.options.agents)
  const clients = runtimes.filter(
    (runtime) =>
      (/^(?:project|prompt)$/.test(layout.kind) && /^(?:claude|codex)$/.test(runtime.id)) || inUse.includes(runtime)
  )
  // In a batch, the packages above have not been migrated yet either.
  const snapshot = onDisk(judged.snapshot)
  const [was, is] = [alwaysOnBill(judged, snapshot), alwaysOnBill(judged, after)]
  const moveOf = new Map(moves.flatMap((move) => move.entries.map((entry) => [entry, move] as const)))
  const extras = new Map<string, string[]>(moves.map(({path}) => [folderOf(path), []]))
  for (const {path} of changes) if (isWithin(layout.store, path)) extras.get(folderOf(folderOf(path)))?.push(path)
  const locate = (path: string, line: number): {file: string; line: number} =>
    judged.sources.find((source) => source.path === path)?.locate(line) ?? {file: path, line}
  return {
    folder: layout.folder || '.',
    judge: plan.judge ?? 'offline',
    reason: changes.length > 0 ? undefined : reasonForNothing(judged, plan),
    tokensOf: layout.isForApi ? 'api' : layout.kind === 'skill' ? 'skill' : billedClient(judged).id,
    tokens: {
      before: was.tokens,
      after: is.tokens,
      index: indexTokens(after, judged),
      listing: sum(is.items.filter(({category}) => category === 'listing').map(({tokens}) => tokens))
    },
    budget:
      budget === undefined
        ? undefined
        : {tokens: budget, fits: largestBill(judged, after, plan.options.agents) <= budget},
    sections: plan.sections.map((entry) => ({
      ...entry,
      name: moveOf.get(entry)?.name,
      description: undefined,
      trigger: undefined
    })),
    imports: plan.imports,
    skills: moves.flatMap(({destination, name, path, description, host}) => {
      if (destination === 'index') return []
      return [
        {
          name,
          destination: destination === 'rule' ? destination : ('skill' as const),
          existed: host ? true : undefined,
          path,
          description,
          tokens: countTokens(readFrontMatter(fileAt(after, path)?.text ?? '').body),
          files: extras.get(folderOf(path)) ?? []
        }
      ]
    }),
    ranges: moves.flatMap(rangesOf).sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line),
    lifted: resolved.kept.map(({source, move, rule: {kind, line, text}}) => ({
      kind,
      ...source.locate(line),
      text,
      skill: move.name
    })),
    doubts: resolved.doubts.map(({source, passage, text}) => {
      const {file, line} = source.locate(passage.line)
      return {file, line, lastLine: line + passage.lastLine - passage.line, text}
    }),
    hooks: hooks.map(({path, line, summary}) => ({
      ...locate(path, line),
      summary,
      installed: plan.options.hooks === true
    })),
    cuts: clients
      .map((client) => ({
        client: client.name,
        before: cutsOf(snapshot, client, layout.folder),
        after: cutsOf(after, client, layout.folder)
      }))
      .filter((cuts) => cuts.before.length + cuts.after.length > 0),
    notes: notesOn(judged, resolved, outcome),
    files: filesOf(changes)
  }
}
