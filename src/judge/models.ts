import type {Model} from './model.js'
import stored from './models.json' with {type: 'json'}

/**
 * `moves` reads a section alone, and `movesInFile` weighs that against its place and its neighbours.
 * `topic` does the work of both for a bot's prompt.
 */
export type Models = Record<'moves' | 'movesInFile' | 'topic' | 'mixed' | 'guardrail' | 'standing', Model>

/** Each weight is one signed byte, in base64. */
export type StoredModels = {version: number; models: Record<keyof Models, Omit<Model, 'weights'> & {weights: string}>}

export function unpackModels({models}: StoredModels): Models {
  const entries = Object.entries(models).map(([name, model]) => [
    name,
    {...model, weights: new Int8Array(Buffer.from(model.weights, 'base64'))}
  ])
  return Object.fromEntries(entries) as Models
}

export const shippedModels = unpackModels(stored)
