import nodePath from 'node:path'
import {tryParseJson} from '../assist/client.js'
import {sum} from '../collections.js'
import {isCalledFor} from '../evals/skills.js'
import type {Skill} from '../runtimes/skills.js'
import {listShownFiles} from '../triggers/shell.mjs'
import {leavesProject} from '../workspace/paths.js'
import {toSlashes} from '../workspace/project.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {readLines, type Transcript} from '../workspace/transcripts.js'
import {readRow, type Event} from './formats.js'

/** What happened in one session. Skills go by name, and nothing that anyone wrote is kept. */
export interface Session {
  client: Transcript['client']
  /** It is undefined if the transcript does not say. */
  offered?: Set<string>
  fired: Set<string>
  opened: Set<string>
  delivered: Set<string>
  requests: number
  tokens: number
}

/** The words with which the hook hands over a skill. Each client wraps them in a row of another kind. */
const delivery = /instructions in [^"\n]{0,300}?([\w.-]+)\/SKILL\.md apply here/g

/** It gives nothing for a session of another project, or one in which no model was asked. */
export function readSession(
  snapshot: Snapshot,
  skills: Skill[],
  {client, files, folder}: Transcript
): Session | undefined {
  const [fired, delivered] = [new Set<string>(), new Set<string>()]
  const [opened, tokens] = [new Map<unknown, string[]>(), new Map<unknown, number>()]
  let [cwd, offered]: [string | undefined, Set<string> | undefined] = [folder, undefined]
  const locate = (path: string): string =>
    toSlashes(nodePath.relative(snapshot.root, nodePath.resolve(cwd ?? '', path)))
  const note = (event: Event): void => {
    const {id = Symbol(), request, command, read, edited, skill, rule} = event
    const shown = (read ? [read] : listShownFiles(command ?? '').filter((word) => !word.startsWith('-'))).map(locate)
    const activity = {request, command, files: edited ? [locate(edited)] : shown}
    const names = shown.flatMap((path) => /([^/]+)\/SKILL\.md$/.exec(path)?.[1] ?? []).concat(skill ?? [])
    if (event.hasFailed) opened.delete(id)
    else if (names.length > 0) opened.set(id, names)
    if (event.tokens) tokens.set(id, event.tokens)
    if (rule) delivered.add(/([^/\\]+?)(?:[/\\]SKILL)?\.md$/.exec(rule)?.[1] ?? '')
    if (event.offered !== undefined) offered ??= new Set()
    const isActivity = request || command || activity.files.length > 0
    for (const one of skills) {
      if (event.offered?.includes(`/${one.name}/SKILL.md`)) offered?.add(one.name)
      if (isActivity && !fired.has(one.name) && isCalledFor(snapshot, one, activity)) fired.add(one.name)
    }
  }
  if (cwd && leavesProject(locate('.'))) return undefined
  for (const file of files) {
    for (const line of readLines(file)) {
      for (const event of readRow[client](tryParseJson(line))) {
        if (!cwd && event.cwd && leavesProject(locate(event.cwd))) return undefined
        cwd = event.cwd ?? cwd
        note(event)
      }
      for (const [, name = ''] of line.matchAll(delivery)) delivered.add(name)
    }
  }
  if (!cwd || tokens.size === 0) return undefined
  const counts = {requests: tokens.size, tokens: sum(tokens.values())}
  return {client, offered, fired, opened: new Set([...opened.values()].flat()), delivered, ...counts}
}
