import {expect, test} from 'vitest'
import {computeCost, computePayoff} from '../../src/audit/cost.js'
import {pickAssumptions} from '../../src/cli/flags.js'
import {defaultAssumptions} from '../../src/config/assumptions.js'

test('cost per request, session and month', () => {
  const {uncached, cached} = computeCost(15_000, {...defaultAssumptions, people: 20, price: 3, cacheRead: 0.1})
  expect(uncached).toEqual({request: 0.045, session: 1.8, month: 7920})
  expect(cached.session).toBeCloseTo(0.045 * 1.25 + 39 * 0.0045, 10)
})

test('a flag wins over the config', () => {
  expect(pickAssumptions({price: 0}, {price: 5, days: 20})).toEqual({price: 0, days: 20})
})

test('a migration stops paying when enough skills are open', () => {
  const payoff = computePayoff({before: 10_000, after: 3000}, Array(8).fill(1000))
  // Opening takes 23,000 tokens once and 1,000 in each request, of the 7,000 that each request saves.
  expect(payoff).toMatchObject({withSkill: 4000, extraRequest: 23_000, outweighsOneRequest: true, breakEvenRequests: 4})
  // Four skills take 258,000 of a session's 280,000; five take 325,000.
  expect(payoff.mostSkills).toBe(4)
})

test('a skill as large as the saving never pays', () => {
  const payoff = computePayoff({before: 2000, after: 1200}, [900])
  expect(payoff).toMatchObject({breakEvenRequests: null, mostSkills: 0})
})
