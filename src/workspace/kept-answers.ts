// An agent's answers, in the user's cache folder. A key is the hash of who was asked and what.
import fs from 'node:fs'
import path from 'node:path'
import envPaths from 'env-paths'
import {ifPossible} from './atomic.js'

const pathOf = (key: string): string => path.join(envPaths('skillshift', {suffix: ''}).cache, 'answers', `${key}.json`)

export function keptAnswer(key: string): string | undefined {
  let text: string | undefined
  ifPossible(() => (text = fs.readFileSync(pathOf(key), 'utf8')))
  return text
}

/** Whether it could be kept. */
export function keepAnswer(key: string, text: string): boolean {
  ifPossible(() => {
    fs.mkdirSync(path.dirname(pathOf(key)), {recursive: true, mode: 0o700})
    fs.writeFileSync(pathOf(key), text)
  })
  return keptAnswer(key) === text
}
