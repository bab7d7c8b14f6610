import * as z from 'zod'
import type {StoredRequest} from './requests.js'

export const requestSchema = z.strictObject({
  request: z.string().trim().min(1).max(1000).describe('What someone would really ask.'),
  expect: z.string().max(1000).optional().describe('Text that a right reply holds. Empty for none.'),
  opens: z.boolean().optional().describe('False for a near miss, which should open no skill.')
}) satisfies z.ZodType<StoredRequest>

export const requestsFileSchema = z.strictObject({version: z.literal(1), requests: z.array(requestSchema)})
