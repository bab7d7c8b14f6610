import {unique} from '../collections.js'
import {listWords} from '../document/titles.js'
import {hashOn} from '../judge/model.js'
import {countTokens} from '../tokens/count.js'
import type {Source} from '../layout/sources.js'
import {hashText} from '../plan/plan.js'

/** A section, small enough to send between threads and to compare with thousands of others. */
export interface Sketch {
  file: string
  line: number
  heading: string
  tokens: number
  hash: string
  /** The smallest hashes of its runs of three words. */
  sample: number[]
}

export interface Repeat {
  heading: string
  tokens: number
  exact: boolean
  places: {file: string; line: number}[]
}

const sampleSize = 48
const fewestWords = 15
const leastSimilarity = 0.6
/** How many of its smallest hashes a section is looked up by, and how many candidates each may give. */
const probes = 6

function takeSample(words: string[]): number[] {
  const mix = (hash: number, word: number = 0): number => Math.imul(hash ^ (hash >>> 15) ^ word, 0x2c1b3c6d)
  const hashes = new Int32Array(words.map((word) => hashOn(word)))
  const runs = hashes.subarray(2).map((third, at) => mix(mix(mix(mix(0, hashes[at]), hashes[at + 1]), third)))
  return unique(runs.sort().subarray(0, 2 * sampleSize)).slice(0, sampleSize)
}

export function makeSketches(source: Source): Sketch[] {
  return source.document.sections.flatMap(({title, heading, blocks}) => {
    const body = blocks.filter((block) => block !== heading && block.pin !== 'generated').map(({text}) => text)
    const words = listWords(body.join(' '))
    if (words.length < fewestWords) return []
    const tokens = body.reduce((total, text) => total + countTokens(text), 0)
    return [
      {
        ...source.locate(heading.line),
        heading: title,
        tokens,
        hash: hashText(body.join('\n')),
        sample: takeSample(words)
      }
    ]
  })
}

function similarity(a: number[], b: number[]): number {
  // Both are sorted, so this walks the smallest hashes of the two together.
  let [inA, inB, seen, shared] = [0, 0, 0, 0]
  for (; seen < sampleSize && (inA < a.length || inB < b.length); seen++) {
    const [x = Infinity, y = Infinity] = [a[inA], b[inB]]
    if (x === y) shared++
    if (x <= y) inA++
    if (y <= x) inB++
  }
  return shared / seen
}

/** Sections that several packages hold, exactly or nearly, the costliest first. Each list is one package's. */
export function findRepeats(packages: Sketch[][]): Repeat[] {
  type Cluster = {first: Sketch; members: Sketch[]; packages: Set<number>}
  const clusters: Cluster[] = []
  const byHash = new Map<number | string, Cluster[]>()
  packages.forEach((sketches, at) => {
    for (const sketch of sketches) {
      const keys = [sketch.hash, ...sketch.sample.slice(0, probes)]
      const isAlike = ({first}: Cluster): boolean =>
        first.hash === sketch.hash || similarity(first.sample, sketch.sample) >= leastSimilarity
      let cluster = unique(keys.flatMap((key) => byHash.get(key) ?? [])).find(isAlike)
      if (!cluster) {
        clusters.push((cluster = {first: sketch, members: [], packages: new Set()}))
        for (const key of keys) byHash.set(key, [...(byHash.get(key) ?? []), cluster].slice(0, probes))
      }
      cluster.members.push(sketch)
      cluster.packages.add(at)
    }
  })
  return clusters
    .filter((cluster) => cluster.packages.size > 1)
    .map(({first, members}) => ({
      heading: first.heading,
      tokens: first.tokens,
      exact: members.every(({hash}) => hash === first.hash),
      places: members.map(({file, line}) => ({file, line}))
    }))
    .sort((a, b) => b.tokens * b.places.length - a.tokens * a.places.length)
}
