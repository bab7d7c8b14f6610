import {unique} from '../collections.js'
import {wordsOf} from '../classify/headings.js'
import {tokensOf} from '../classify/measure.js'
import type {Source} from '../layout/sources.js'
import {hashOf} from '../plan/plan.js'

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

function sampleOf(words: string[]): number[] {
  const hashes = new Set<number>()
  for (let at = 2; at < words.length; at++) {
    const run = `${words[at - 2]} ${words[at - 1]} ${words[at]}`
    let hash = 0x811c9dc5
    for (let index = 0; index < run.length; index++) hash = Math.imul(hash ^ run.charCodeAt(index), 0x01000193)
    hashes.add(Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d))
  }
  return [...Int32Array.from(hashes).sort().subarray(0, sampleSize)]
}

export function sketchesOf(source: Source): Sketch[] {
  return source.document.sections.flatMap(({title, heading, blocks}) => {
    const body = blocks.filter((block) => block !== heading && block.pin !== 'generated').map(({text}) => text)
    const words = wordsOf(body.join(' '))
    if (words.length < fewestWords) return []
    const tokens = body.reduce((total, text) => total + tokensOf(text), 0)
    return [
      {...source.locate(heading.line), heading: title, tokens, hash: hashOf(body.join('\n')), sample: sampleOf(words)}
    ]
  })
}

function similarity(a: number[], b: number[]): number {
  const [inA, inB] = [new Set(a), new Set(b)]
  const smallest = unique([...a, ...b])
    .sort((x, y) => x - y)
    .slice(0, sampleSize)
  return smallest.filter((hash) => inA.has(hash) && inB.has(hash)).length / smallest.length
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
