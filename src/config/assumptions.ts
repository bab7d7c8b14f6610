/** What a cost is worked out from. */
export const assumptionMeanings = {
  price: 'dollars per million input tokens',
  requests: 'requests in a session',
  sessions: 'sessions per person and day',
  people: 'people who use the project',
  days: 'working days in a month',
  cacheWrite: 'price of a cache write, as a multiple',
  cacheRead: 'price of a cache read, as a multiple',
  overhead: "tokens in a request beside the project's own"
}

export type Assumptions = Record<keyof typeof assumptionMeanings, number>

/** The prices are for a client that has no model of its own: Sonnet's, as Claude Code 2.1.358 reckons them. */
export const defaultAssumptions: Assumptions = {
  price: 2,
  requests: 40,
  sessions: 10,
  people: 1,
  days: 22,
  cacheWrite: 1.25,
  cacheRead: 0.05,
  overhead: 20_000
}
