// The test requests that are kept with a skill, for `evals`.

/** The path starts at the skill's folder. */
export const requestsFile = 'evals/requests.json'

export interface StoredRequest {
  request: string
  expect?: string
  opens?: boolean
}

/** Writes a skill's requests file. A client's strict mode fills in every key, so defaults are left out. */
export function writeRequests(stored: readonly StoredRequest[]): string {
  const requests = stored.map(({request, expect, opens}) => ({
    request,
    ...(expect ? {expect} : {}),
    ...(opens === false ? {opens} : {})
  }))
  return `${JSON.stringify({version: 1, requests}, null, 2)}\n`
}
