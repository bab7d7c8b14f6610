import {sum} from '../collections.js'
import {generatedBlocks, type Document} from '../document/document.js'
import type {Verdict} from './classify.js'
import {isHandbook} from './measure.js'
import {countTokens} from '../tokens/count.js'
import {decides} from './signals.js'
import {enough} from './weights.js'

/**
 * Doubt means stay: a close call moves only while the root is still too large without it, the clearest first.
 * A root that has an index has had its close calls, which also keeps a second run from making them again.
 */
export function holdCloseCalls(document: Document, verdicts: Verdict[]): Verdict[] {
  if (isHandbook(document)) return verdicts
  const isClose = ({moves, isRuled, kind, score, members}: Verdict): boolean =>
    moves && !isRuled && !decides({members}) && score < (kind === 'procedure' ? enough.procedureScore : enough.score)
  const total = sum(document.blocks.map(({text}) => countTokens(text)))
  const goal = generatedBlocks(document, 'index').length > 0 ? Infinity : Math.min(total * enough.share, enough.tokens)
  let left = total - sum(verdicts.filter((verdict) => verdict.moves && !isClose(verdict)).map(({saving}) => saving))
  const held = new Set<Verdict>()
  for (const verdict of verdicts.filter(isClose).sort((a, b) => b.score - a.score)) {
    if (left <= goal) held.add(verdict)
    else left -= verdict.saving
  }
  const stays = {
    moves: false,
    kind: 'always-on' as const,
    confidence: 0.5,
    reasons: ['is a close call, and enough moves without it']
  }
  return verdicts.map((verdict) => (held.has(verdict) ? {...verdict, ...stays} : verdict))
}
