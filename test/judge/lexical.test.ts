import {expect, test} from 'vitest'
import {findOverlaps, route} from '../../src/judge/lexical.js'

const skills = [
  {name: 'release-process', description: 'Tags and publishes a version. Use when releasing.'},
  {name: 'database-migrations', description: 'Writes a schema migration. Use when changing a table.'},
  {name: 'refunds', description: '返金の手続きを行う'}
]

test.each([
  ['please cut a release', 'release-process'],
  ['add a column to two tables', 'database-migrations'],
  ['返金したい', 'refunds'],
  ['can you help me with this?', undefined]
])('routes %j', (request, name) => expect(route(request, skills)[0]?.name).toBe(name))

test('reworded descriptions overlap, and siblings do not', () => {
  const more = [
    {name: 'publishing', description: 'Use when you release: tag and publish versions.'},
    {name: 'cancel', description: 'Cancels a pending order. Use when a customer asks to cancel.'},
    {name: 'modify', description: 'Modifies a pending order. Use when a customer asks to modify.'}
  ]
  expect(findOverlaps([...skills, ...more])).toEqual([['release-process', 'publishing']])
})

test('thousands of equal descriptions give one pair each', () => {
  const same = Array.from({length: 3000}, (_, at) => ({name: `s${at}`, description: 'Deploys the service.'}))
  expect(findOverlaps(same)).toHaveLength(2999)
})
