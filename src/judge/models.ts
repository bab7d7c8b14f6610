import {createRequire} from 'node:module'
import type {Model} from './model.js'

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

/** The file is not bundled, so that the command and the library share one copy. */
export const shippedModels = unpackModels(createRequire(import.meta.url)('./models.json') as StoredModels)
