import pLimit from 'p-limit'
import {mostAtOnce} from '../../assist/ask.js'
import {showProgress} from '../terminal.js'

/** Runs a few at a time, and starts no more once one has failed. */
export function runAll<T, R>(items: T[], run: (item: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(mostAtOnce)
  let done = 0
  showProgress(done, items.length, 'runs')
  const runOne = (item: T): Promise<R> => run(item).finally(() => showProgress(++done, items.length, 'runs'))
  return Promise.all(items.map((item) => limit(runOne, item))).finally(limit.clearQueue)
}
