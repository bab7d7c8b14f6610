import * as z from 'zod'
import type {When} from './when.js'

const makeListSchema = (description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().trim().min(1).max(200)).default([]).describe(description)

export const whenSchema = z.strictObject({
  paths: makeListSchema('Globs of the files that call for the skill, from the folder of the instruction file.'),
  commands: makeListSchema('Commands that call for it, such as "prisma migrate".'),
  words: makeListSchema('Words or phrases of a request that call for it.')
}) satisfies z.ZodType<When>
