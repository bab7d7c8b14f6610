import fs from 'node:fs'
import path from 'node:path'
import {parseArgs} from 'node:util'
import {groupBy} from '../src/collections.js'
import {unpackModels} from '../src/judge/models.js'
import {sampleOf} from './examples.js'
import {figuresOf, scoreOf} from './figures.js'
import {readLines, type PublicFile} from './labels.js'
import {foldOf, trainModels} from './models.js'
import {publicTexts, writtenTexts} from './texts.js'

const folds = 5
const {values: options} = parseArgs({
  options: {texts: {type: 'string', multiple: true}, folds: {type: 'string'}, partial: {type: 'boolean'}}
})

const files = readLines<PublicFile>('training/files.jsonl')
const texts = options.texts
  ? publicTexts(files, options.texts)
  : publicTexts(files, ['node_modules/.cache/skillshift/texts'], 'https://github.com')
console.log(`${texts.length} of ${files.length} public files are at hand.`)
if (texts.length < files.length * 0.9 && !options.partial) {
  console.error('That is too few to train on. Name the folders that hold them with --texts, or add --partial.')
  process.exit(2)
}

const {handbooks, sentences} = writtenTexts()
const [samples, extra] = [[...texts, ...handbooks].map(sampleOf), sentences.map(sampleOf)]
const scores = Array.from({length: folds}, (_, fold) => {
  const heldOut = samples.filter((sample) => foldOf(sample, folds, 'outer') === fold)
  const stored = trainModels([...samples.filter((sample) => !heldOut.includes(sample)), ...extra])
  if (options.folds) {
    fs.mkdirSync(options.folds, {recursive: true})
    fs.writeFileSync(
      path.join(options.folds, `${fold}.json`),
      JSON.stringify({...stored, heldOut: heldOut.map(({labelled}) => labelled.repo)})
    )
  }
  const models = unpackModels(stored)
  return heldOut.map(({labelled}) => scoreOf(labelled, models))
}).flat()

console.log(`Each file was migrated with models that had seen nothing of its repository, in ${folds} folds:`)
console.table(Object.fromEntries([...groupBy(scores, ({set}) => set)].map(([set, some]) => [set, figuresOf(some)])))
fs.writeFileSync('src/judge/models.json', `${JSON.stringify(trainModels([...samples, ...extra]), undefined, 2)}\n`)
console.log('Wrote src/judge/models.json, trained on all of them.')
