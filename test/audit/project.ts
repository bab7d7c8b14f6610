import {defaultAssumptions} from '../../src/config/assumptions.js'
import type {Finding} from '../../src/audit/finding.js'
import {inspect, type Inspection} from '../../src/audit/inspect.js'
import {emptySnapshot, withChanges, type Entry, type Snapshot} from '../../src/workspace/snapshot.js'

export type Files = Record<string, string | Entry>

export function link(target: string): Entry {
  return {type: 'link', target}
}

export function snapshotOf(files: Files): Snapshot {
  const changes = Object.entries(files).map(([path, text]) => ({
    path,
    after: typeof text === 'string' ? ({type: 'file', text, mode: 0o644} as const) : text
  }))
  return {...withChanges(emptySnapshot(), changes), base: undefined}
}

export function skill(name: string, description: string, body = 'Body.', store = '.claude/skills'): Files {
  return {[`${store}/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`}
}

export function config(settings: object): Files {
  return {'skillshift.config.json': JSON.stringify({version: 1, ...settings}, undefined, 2)}
}

export function findingsOf(files: Files, options: Partial<Inspection> = {}): Finding[] {
  const usual = {folders: [''], extraFiles: [], budgets: [], assumptions: defaultAssumptions, everyClient: false}
  return inspect(snapshotOf(files), {...usual, ...options}).findings
}

/** Each finding as "id file:line". */
export function placesOf(files: Files, options?: Partial<Inspection>): string[] {
  return findingsOf(files, options).map(({id, file, line}) => `${id} ${file}:${line}`)
}
