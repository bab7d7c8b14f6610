import {sum, uniqueBy} from '../collections.js'
import {isDelivering} from '../evals/skills.js'
import {Refusal} from '../refusal.js'
import type {Place} from '../runtimes/runtime.js'
import {runtimes} from '../runtimes/runtimes.js'
import {listTranscripts} from '../workspace/transcripts.js'
import {readSession, type Session} from './sessions.js'

/** Each figure counts sessions, and no session is in more than one of the last three. */
export interface SkillUsage {
  name: string
  /** These are the sessions that had this skill. */
  sessions: number
  opened: number
  delivered: number
  /** Its trigger fired, and its text never came. */
  missed: number
  next?: string
}

/** What `usage --json` prints. `requests` and `tokens` are the means of a session. */
export interface UsageReport {
  version: 1
  sessions: number
  clients: {id: string; name: string; sessions: number; requests: number; tokens: number}[]
  skills: SkillUsage[]
}

export const fewestSessions = 10

function advise({name, sessions, opened, delivered, missed}: SkillUsage, place: Place): string | undefined {
  const [needed, where] = [opened + delivered + missed, place.folder && ` ${place.folder}`]
  if (sessions < fewestSessions) return undefined
  if (needed >= 0.8 * sessions)
    return `Nearly every session needs it. Put it back with \`skillshift restore ${name}${where}\`.`
  if (needed === 0) return 'No session needed it. Check its description and its triggers, or delete it.'
  if (missed < 2 || missed < 0.2 * needed) return undefined
  return isDelivering(place)
    ? 'It is missed in spite of the hook. Check that the client trusts the hook, or reword the description.'
    : `It is often missed. Deliver it with \`skillshift migrate${where} --deliver\`, or reword its description.`
}

/** Reads the project's transcripts on this machine. */
export function measureUsage(place: Place): UsageReport {
  const clients = runtimes.filter(({id}) => ['claude', 'codex', 'gemini'].includes(id))
  const listed = clients.flatMap((client) => client.listSkills(place))
  const skills = uniqueBy(listed, ({name}) => name)
  if (skills.length === 0) throw new Refusal(place.folder || '.', 'it has no skills', 'Run `skillshift migrate` first.')
  const all = listTranscripts(place.snapshot.root).flatMap((one) => readSession(place.snapshot, skills, one) ?? [])
  const roots = clients.flatMap((client) => client.load(place)).map(({text}) => text)

  const count = (name: string): SkillUsage => {
    // Before the migration, the text was always there. Gemini CLI records only the root, so there the index tells.
    const isIndexed = roots.some((text) => text.includes(`/${name}/SKILL.md`))
    const hadSkill = ({client, offered, opened, delivered}: Session): boolean =>
      !offered || [offered, opened, delivered].some((names) => names.has(name)) || (client === 'gemini' && !isIndexed)
    const sessions = all.filter(hadSkill)
    const kinds = sessions.map((session) =>
      (['delivered', 'opened', 'fired'] as const).find((it) => session[it].has(name))
    )
    const [opened = 0, delivered = 0, missed = 0] = ['opened', 'delivered', 'fired'].map(
      (kind) => kinds.filter((other) => other === kind).length
    )
    const usage = {name, sessions: sessions.length, opened, delivered, missed}
    return {...usage, next: advise(usage, place)}
  }
  return {
    version: 1,
    sessions: all.length,
    clients: clients.flatMap(({id, name}) => {
      const own = all.filter(({client}) => client === id)
      const average = (key: 'requests' | 'tokens'): number => Math.round(sum(own.map((it) => it[key])) / own.length)
      return own.length > 0
        ? {id, name, sessions: own.length, requests: average('requests'), tokens: average('tokens')}
        : []
    }),
    skills: skills.map(({name}) => count(name))
  }
}
