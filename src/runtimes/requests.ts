// The test requests that are kept with a skill, for `evals`.
import * as z from 'zod'

/** From the skill's folder. */
export const requestsFile = 'evals/requests.json'

export const requestSchema = z.strictObject({
  request: z.string().trim().min(1).max(1000).describe('What someone would really ask.'),
  expect: z.string().max(1000).optional().describe('Text that a right reply holds. Empty for none.'),
  opens: z.boolean().optional().describe('False for a near miss, which should open no skill.')
})

export type StoredRequest = z.infer<typeof requestSchema>

export const requestsFileSchema = z.strictObject({version: z.literal(1), requests: z.array(requestSchema)})

/** The text of a skill's requests file. A client's strict mode fills in every key, so defaults are left out. */
export function writeRequests(stored: readonly StoredRequest[]): string {
  const requests = stored.map(({request, expect, opens}) => ({
    request,
    ...(expect ? {expect} : {}),
    ...(opens === false ? {opens} : {})
  }))
  return `${JSON.stringify({version: 1, requests}, null, 2)}\n`
}
