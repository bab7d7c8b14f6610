import {createHash} from 'node:crypto'
import {drivers, sendRequest, type AskSettings} from '../assist/agent.js'
import {tryParseJson, type ClientId} from '../assist/client.js'
import {unique} from '../collections.js'
import {findRuntime} from '../layout/clients.js'
import type {Place} from '../runtimes/runtime.js'
import {readFileText} from '../runtimes/settings.js'
import {listPages, type Skill} from '../runtimes/skills.js'
import {readServedText} from '../served.js'
import {keepAnswer, keptAnswer} from '../workspace/kept-answers.js'
import {folderOf, join, nameOf, relative} from '../workspace/paths.js'
import {fileAt} from '../workspace/snapshot.js'
import type {TestRequest} from './requests.js'
import {isCalledFor, isDelivering} from './skills.js'

/** One version of the instructions, as one client would meet it. */
export interface Side extends Place {
  id: ClientId
  skills: Skill[]
  files: Record<string, string>
}

/** What came of sending a request once. */
export interface Trial {
  opened: string[]
  delivered: string[]
  text: string
  tokens: number
}

export interface PlannedRun {
  /** An earlier run of the same request gave this. */
  kept?: Trial
  run(): Promise<Trial>
}

const rootNames = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md']
/** The copy has no code to work on, so the reply has to show what the instructions taught. */
const askForPlan = 'Change nothing yet. Say briefly what you would do, with the exact commands and files.'

/** Gathers the instruction files and the skills. It leaves out the settings, so that no hook or MCP server starts. */
export function prepareSide(id: ClientId, {snapshot, folder}: Place): Side {
  const runtime = findRuntime(id)
  const [loaded, skills] = [runtime.load({snapshot, folder}), runtime.listSkills({snapshot, folder})]
  // A link is written as the file that it leads to.
  const linked = rootNames
    .map((name) => join(folder, name))
    .filter((path) => loaded.some((file) => file.path === fileAt(snapshot, path)?.path))
  const pages = skills.flatMap((skill) =>
    listPages(snapshot, skill).flatMap((page) => {
      const listed = join(folder, runtime.skillFolders[0] ?? '', skill.name, relative(folderOf(skill.path), page))
      return [page, listed].map((to) => ({from: page, to}))
    })
  )
  const texts = [...[...loaded.map(({path}) => path), ...linked].map((path) => ({from: path, to: path})), ...pages]
    .filter(({to}) => !to.startsWith('..'))
    .map(({from, to}) => [to, readFileText(snapshot, from) ?? ''])
  const names = unique(loaded.filter(({importedBy}) => !importedBy).map(({path}) => nameOf(path)))
  const own = Object.entries({'.gitkeep': '', ...drivers[id].writeTaskFiles?.(names)})
  // Clients look for instructions as far up as the repository's root.
  const files = [
    ...texts,
    ...own.map(([path, text]) => [join(folder, path), text]),
    ['.git/HEAD', 'ref: refs/heads/main\n']
  ]
  return {id, snapshot, folder, skills, files: Object.fromEntries(files) as Side['files']}
}

/** No hook may run in the copy, so the prompt gets what the project's would hand over for its words and files. */
function writePrompt(side: Side, {request, files}: TestRequest): {prompt: string; delivered: string[]} {
  const hasHook = isDelivering(side, side.id)
  const due = hasHook ? side.skills.filter((skill) => isCalledFor(side.snapshot, skill, {request, files})) : []
  const texts = due.map(({path}) => {
    const text = readServedText(readFileText(side.snapshot, path) ?? '', true)
    return `This project's instructions in ${path} apply here. You need not open that file.\n\n${text}`
  })
  return {prompt: [request, askForPlan, ...texts].join('\n\n'), delivered: due.map(({name}) => name)}
}

/** With `stopsEarly`, the client is ended once it opens a skill, and the trial has no reply. */
export async function runTrial(
  side: Side,
  settings: AskSettings,
  request: TestRequest,
  stopsEarly = false
): Promise<Trial> {
  const {prompt, delivered} = writePrompt(side, request)
  const task = {prompt, start: side.folder, stopsEarly}
  const {opened, text, usage} = await sendRequest(side.id, settings, side.files, task)
  const tokens = usage ? usage.inputTokens + usage.outputTokens : 0
  return {opened: unique(opened), delivered, text, tokens}
}

/** Each run is kept in the cache folder, so that a comparison that was stopped goes on where it was. */
export function planRun(side: Side, settings: AskSettings, request: TestRequest, round: string): PlannedRun {
  const asked = JSON.stringify([side.id, settings.model, side.files, writePrompt(side, request), round])
  const key = `trial-${createHash('sha256').update(asked).digest('hex')}`
  return {
    kept: tryParseJson<Trial>(keptAnswer(key) ?? ''),
    async run() {
      const trial = await runTrial(side, settings, request)
      keepAnswer(key, JSON.stringify(trial))
      return trial
    }
  }
}

export function holdsExpected({text}: Trial, expected: string): boolean {
  const flatten = (words: string): string => words.toLowerCase().replace(/[`*]/g, '').replace(/\s+/g, ' ')
  return flatten(text).includes(flatten(expected))
}
