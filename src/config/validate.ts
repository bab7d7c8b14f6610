import type {z} from 'zod'
import {describeError, Refusal, refuseAll} from '../refusal.js'
import {nearest} from '../nearest.js'

/** The parts of a zod definition that lead to other schemas. */
interface Definition {
  shape?: Record<string, z.ZodType>
  element?: z.ZodType
  innerType?: z.ZodType
  in?: z.ZodType
  options?: z.ZodType[]
  valueType?: z.ZodType
  values?: unknown[]
  getter?: () => z.ZodType
}

/** The definitions that can apply at a path, seen through optionals and unions. */
function findSchemaDefinitions(schema: z.ZodType, path: readonly PropertyKey[]): Definition[] {
  const definition = schema.def as Definition
  const wrapped = definition.options ?? [definition.innerType ?? definition.in ?? definition.getter?.() ?? []].flat()
  if (wrapped.length > 0) return wrapped.flatMap((inner) => findSchemaDefinitions(inner, path))
  const [key, ...rest] = path
  if (key === undefined) return [definition]
  const child = definition.shape?.[String(key)] ?? definition.element ?? definition.valueType
  return child ? findSchemaDefinitions(child, rest) : []
}

/** `sections[2].name` */
function fieldName(path: readonly PropertyKey[]): string {
  return path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at ? '.' : ''}${String(key)}`)).join('')
}

function describeIssue(issue: z.core.$ZodIssue, schema: z.ZodType, fileName: string): Refusal | Refusal[] {
  const subject = (path: readonly PropertyKey[]): string => [fileName, fieldName(path)].filter(Boolean).join(': ')
  if (issue.code === 'unrecognized_keys') {
    const known = findSchemaDefinitions(schema, issue.path).flatMap(({shape}) => Object.keys(shape ?? {}))
    return issue.keys.map((key) => {
      const meant = nearest(key, known)
      return new Refusal(
        subject([...issue.path, key]),
        'unknown key',
        meant ? `Did you mean "${meant}"?` : 'Remove it.'
      )
    })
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
  const known = findSchemaDefinitions(schema, ['version']).flatMap(({values}) => values ?? [])
  if (typeof version === 'number' && known.length > 0 && known.every((other) => version > Number(other))) {
    throw new Refusal(`${fileName}: version`, `${version} is newer than this skillshift reads`, 'Upgrade skillshift.')
  }
  const result = schema.safeParse(value)
  // A mistyped key also makes a required one missing, and is the better thing to name first.
  const isUnknownKey = ({code}: z.core.$ZodIssue): number => Number(code === 'unrecognized_keys')
  const issues = result.error?.issues.toSorted((a, b) => isUnknownKey(b) - isUnknownKey(a)) ?? []
  refuseAll(issues.flatMap((issue) => describeIssue(issue, schema, fileName)))
  return result.data as z.output<Schema>
}
