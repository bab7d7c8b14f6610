import {groupBy, sum} from '../src/collections.js'
import {toChance, hashName, type Model} from '../src/judge/model.js'
import type {Models, StoredModels} from '../src/judge/models.js'
import {featuresInFile, type FirstLook} from '../src/judge/section-features.js'
import {recipes, type Sample} from './examples.js'
import {calibration, exampleOf, fit, oddsOf, rounded, type Example} from './fit.js'

const innerFolds = 3

/** `salt` makes the folds of one level independent of another's. */
export function foldOf({labelled}: Sample, folds: number, salt: string): number {
  return (hashName(salt + labelled.repo.toLowerCase()) % 2 ** 20) % folds
}

/** A calibrated model, and for each sample one that was fitted without it. */
function fitCalibrated(
  samples: Sample[],
  name: keyof Sample['examples']
): {model: Model; without(sample: Sample): Model} {
  const examplesOf = (some: Sample[]): Example[] =>
    some.flatMap(({examples}) => examples[name]).filter(({weight}) => weight > 0)
  const inner = Array.from({length: innerFolds}, (_, fold) =>
    fit(examplesOf(samples.filter((one) => foldOf(one, innerFolds, 'inner') !== fold)), recipes[name])
  )
  const without = (sample: Sample): Model => inner[foldOf(sample, innerFolds, 'inner')] as Model
  const real = samples.filter(({labelled}) => labelled.set !== 'written')
  const calibrate = calibration(
    real.flatMap((sample) =>
      examplesOf([sample]).map((example) => ({...example, odds: oddsOf(without(sample), example)}))
    )
  )
  return {model: calibrate(fit(examplesOf(samples), recipes[name])), without: (sample) => calibrate(without(sample))}
}

export function trainModels(samples: Sample[]): StoredModels {
  const [moves, guardrail, standing] = [
    fitCalibrated(samples, 'moves'),
    fitCalibrated(samples, 'guardrail'),
    fitCalibrated(samples, 'standing')
  ]
  // The second model learns how far to trust the first ones from what they say of files that they have not seen.
  const inFile = samples.flatMap((sample) => {
    const {document, examples, statements, tokens} = sample
    const places = groupBy(statements.keys(), (at) => statements[at]?.section)
    const looks = document.sections.map((section, at): [typeof section, FirstLook] => {
      const own = places.get(section) ?? []
      const share = (model: Model): number =>
        sum(own.map((one) => toChance(oddsOf(model, examples.guardrail[one] as Example)))) / (own.length + 1)
      const odds = oddsOf(moves.without(sample), examples.moves[at] as Example)
      return [
        section,
        {
          odds,
          tokens: tokens.get(section) ?? 0,
          guardrails: share(guardrail.without(sample)),
          standing: share(standing.without(sample))
        }
      ]
    })
    return featuresInFile(new Map(looks)).map((features, at) => {
      const {label, weight} = examples.moves[at] as Example
      return exampleOf(features, recipes.movesInFile, label, weight)
    })
  })
  const models: Models = {
    moves: moves.model,
    movesInFile: fit(
      inFile.filter(({weight}) => weight > 0),
      recipes.movesInFile
    ),
    topic: fit(
      samples.flatMap(({examples}) => examples.topic),
      recipes.topic
    ),
    mixed: fitCalibrated(samples, 'mixed').model,
    guardrail: guardrail.model,
    standing: standing.model
  }
  const stored = Object.entries(models).map(([name, model]) => {
    const {weights, ...rest} = rounded(model)
    return [name, {...rest, weights: Buffer.from(weights.buffer).toString('base64')}]
  })
  return {version: 1, models: Object.fromEntries(stored) as StoredModels['models']}
}
