import {cutsOf, type Cut} from '../audit/bill.js'
import {sum} from '../collections.js'
import type {Rule} from '../classify/guardrails.js'
import {countTokens} from '../tokens/count.js'
import {generatedBlocks, readDocument} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import type {HookRule} from '../logic/hooks.js'
import type {Note} from '../note.js'
import type {PlanImport, PlanSection} from '../plan/plan.js'
import type {Runtime} from '../runtimes/runtime.js'
import {folderOf, isWithin} from '../workspace/paths.js'
import {fileAt, onDisk, type Change, type Snapshot} from '../workspace/snapshot.js'
import type {Draft} from './draft.js'
import {remarksOnOptions} from './option-remarks.js'
import {remarksOn} from './remarks.js'
import type {Site} from './survey.js'
import {alwaysOnBill, largestBill} from './tokens.js'

/** What one package's migration does. It is plain data, and the JSON that `--json` prints. */
export interface Report {
  folder: string
  /** Why nothing changes, if nothing does. */
  reason?: string
  /** Always-on tokens in o200k_base. `after` includes `index` and `listing`. */
  tokens: {before: number; after: number; index: number; listing: number}
  budget?: {tokens: number; fits: boolean}
  sections: PlanSection[]
  imports: PlanImport[]
  skills: {
    name: string
    destination: 'skill' | 'rule'
    path: string
    description: string
    tokens: number
    files: string[]
  }[]
  lifted: {kind: Rule['kind']; file: string; line: number; text: string; skill: string}[]
  hooks: {file: string; line: number; summary: string; installed: boolean}[]
  /** What each client's size limit cuts. */
  cuts: {client: string; before: Cut[]; after: Cut[]}[]
  notes: Note[]
  files: {path: string; action: 'create' | 'update' | 'link'}[]
}

function reasonForNothing({sources, layout}: Site): string {
  const [root] = sources
  if (!root) return layout.notes[0]?.message ?? 'There is no always-on text here.'
  if (
    sources.every(({document}) => document.sections.length === 0) &&
    generatedBlocks(root.document, 'index').length === 0
  ) {
    const hasTags = root.document.pairs.some(({kind, name}) => kind === 'wrapper' && name.startsWith('<'))
    return `${root.name} has no headings to split at${hasTags ? '; XML tags alone start no section' : ''}. Give its parts \`##\` headings.`
  }
  return `Nothing in ${root.name} is worth moving: each section is needed by most tasks or too small to pay for an index line.`
}

function indexTokens(after: Snapshot, {sources}: Site): number {
  const homes = sources.filter(({path, home}) => path === home)
  const blocks = homes.flatMap(({path}) =>
    generatedBlocks(readDocument(normalize(fileAt(after, path)?.text ?? '')), 'index')
  )
  return sum(blocks.filter(({node}) => node.type !== 'html').map(({text}) => countTokens(text)))
}

export interface Outcome {
  after: Snapshot
  changes: Change[]
  hooks: HookRule[]
  clients: readonly Runtime[]
  budget?: number
}

export function reportOf(site: Site, draft: Draft, {after, changes, hooks, clients, budget}: Outcome): Report {
  const {layout} = site
  // In a batch, the packages above have not been migrated yet either.
  const snapshot = onDisk(site.snapshot)
  const [was, is] = [alwaysOnBill(site, snapshot), alwaysOnBill(site, after)]
  const moveOf = new Map(draft.moves.flatMap((move) => move.entries.map((entry) => [entry, move] as const)))
  const filesOf = new Map<string, string[]>(draft.moves.map(({path}) => [folderOf(path), []]))
  for (const {path} of changes) if (isWithin(layout.store, path)) filesOf.get(folderOf(folderOf(path)))?.push(path)
  const locate = (path: string, line: number): {file: string; line: number} =>
    site.sources.find((source) => source.path === path)?.locate(line) ?? {file: path, line}
  return {
    folder: layout.folder || '.',
    reason: changes.length > 0 ? undefined : reasonForNothing(site),
    tokens: {
      before: was.tokens,
      after: is.tokens,
      index: indexTokens(after, site),
      listing: sum(is.items.filter(({category}) => category === 'listing').map(({tokens}) => tokens))
    },
    budget:
      budget === undefined
        ? undefined
        : {tokens: budget, fits: largestBill(site, after, draft.options.agents) <= budget},
    sections: draft.plan.sections.map((entry) => ({
      ...entry,
      name: moveOf.get(entry)?.name,
      description: undefined,
      trigger: undefined
    })),
    imports: draft.plan.imports,
    skills: draft.moves.flatMap(({destination, name, path, description}) => {
      if (destination === 'index') return []
      return [
        {
          name,
          destination,
          path,
          description,
          tokens: countTokens(readFrontMatter(fileAt(after, path)?.text ?? '').body),
          files: filesOf.get(folderOf(path)) ?? []
        }
      ]
    }),
    lifted: draft.lifts.flatMap(({source, move, rules}) =>
      rules.map(({kind, line, text}) => ({kind, ...source.locate(line), text, skill: move.name}))
    ),
    hooks: hooks.map(({path, line, summary}) => ({
      ...locate(path, line),
      summary,
      installed: draft.options.hooks === true
    })),
    cuts: clients
      .map((client) => ({
        client: client.name,
        before: cutsOf(snapshot, client, layout.folder),
        after: cutsOf(after, client, layout.folder)
      }))
      .filter((cuts) => cuts.before.length + cuts.after.length > 0),
    notes: [...remarksOn(site, draft), ...remarksOnOptions(site, draft, hooks)],
    files: changes.map(({path, before, after: entry}) => ({
      path,
      action: entry.type === 'link' ? 'link' : before ? 'update' : 'create'
    }))
  }
}
