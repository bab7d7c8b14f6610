export const severities = ['error', 'warning', 'off'] as const
export type Severity = (typeof severities)[number]

/** Every finding's id, with its severity unless the config sets another. Only what is certain is an error. */
export const defaultSeverities = {
  'over-budget': 'error',
  'cut-by-limit': 'error',
  'damaged-file': 'warning',
  contradiction: 'warning',
  'unloaded-file': 'warning',
  'dead-import': 'error',
  'dead-link': 'warning',
  'dead-index-line': 'error',
  'invalid-skill': 'error',
  'flat-skill': 'error',
  'unindexed-skill': 'warning',
  'unsafe-skill': 'warning',
  'listing-over-budget': 'warning',
  'unread-agents-file': 'warning',
  'misrouted-request': 'error',
  'mistyped-marker': 'warning',
  'unmatched-pattern': 'warning',
  'long-skill': 'warning',
  'cut-description': 'warning',
  'ignored-key': 'warning',
  'unmatched-paths': 'warning',
  'unmatched-trigger': 'warning',
  'stale-hook': 'warning',
  'broken-link': 'warning',
  'broken-import': 'warning',
  'unfollowed-import': 'warning',
  'imported-skill': 'warning',
  'dropped-file': 'warning',
  'needs-trust': 'warning',
  'shadowed-command': 'warning',
  'rejected-skill': 'warning',
  'disabled-skill': 'warning',
  'drifted-skill': 'warning',
  'stale-command': 'warning',
  'stale-path': 'warning',
  'stale-script': 'error',
  'large-root': 'warning'
} as const satisfies Record<string, Severity>

export type FindingId = keyof typeof defaultSeverities
export const findingIds = Object.keys(defaultSeverities) as FindingId[]

/** Findings that no longer exist. A config may still name them. */
export const retiredIds = [
  'duplicate-rule',
  'drifted-copy',
  'vague-rule',
  'volatile-text',
  'overlapping-descriptions',
  'loaded-twice'
]
