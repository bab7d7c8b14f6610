import type {z} from 'zod'
import {nearest} from '../nearest.js'
import {describeError, Refusal, refuseAll} from '../refusal.js'

/** `sections[2].name` */
function fieldName(path: readonly PropertyKey[]): string {
  return path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at ? '.' : ''}${String(key)}`)).join('')
}

/** Words the message for unknown keys as the names that were meant, one to a line. Only here does zod show the schema. */
function suggestKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'unrecognized_keys') return undefined
  const known = Object.keys((issue.inst as z.ZodObject).shape)
  return issue.keys.map((key) => nearest(key, known)).join('\n')
}

function describeIssue(issue: z.core.$ZodIssue, fileName: string): Refusal | Refusal[] {
  const subject = (path: readonly PropertyKey[]): string => [fileName, fieldName(path)].filter(Boolean).join(': ')
  if (issue.code === 'unrecognized_keys') {
    const fixes = issue.message.split('\n').map((meant) => `Did you mean "${meant}"?`)
    return issue.keys.map((key, at) => new Refusal(subject([...issue.path, key]), 'unknown key', fixes[at] ?? ''))
  }
  const reason = issue.message
    .replace(/^Invalid (?:input|option): /, '')
    .replace(/^[A-Z](?=[a-z])/, (c) => c.toLowerCase())
  return new Refusal(subject(issue.path), reason.replace(/\.$/, ''), 'Correct it and run the command again.')
}

function parseJson(text: string, fileName: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    const message = describeError(error)
    const position = /at position (\d+)/.exec(message)?.[1]
    const line = position ? `:${text.slice(0, Number(position)).split('\n').length}` : ''
    const cause = message.replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".*/s, '')
    throw new Refusal(fileName + line, `it is not valid JSON (${cause})`, 'Correct it and run the command again.')
  }
}

/** The value of a JSON file that a person may have edited, or a Refusal that names each field at fault. */
export function validate<Schema extends z.ZodType>(schema: Schema, text: string, fileName: string): z.output<Schema> {
  const value = parseJson(text.replace(/^\uFEFF/, ''), fileName)
  const version = (value as {version?: unknown} | null)?.version
  if (typeof version === 'number' && version > 1) {
    throw new Refusal(`${fileName}: version`, `${version} is newer than this skillshift reads`, 'Upgrade skillshift.')
  }
  const result = schema.safeParse(value, {error: suggestKeys})
  // A mistyped key also makes a required one missing, and is the better thing to name first.
  const isUnknownKey = ({code}: z.core.$ZodIssue): number => Number(code === 'unrecognized_keys')
  const issues = result.error?.issues.toSorted((a, b) => isUnknownKey(b) - isUnknownKey(a)) ?? []
  refuseAll(issues.flatMap((issue) => describeIssue(issue, fileName)))
  return result.data as z.output<Schema>
}
