import {expect, test} from 'vitest'
import {checkDecision, joinChoices} from '../../src/logic/decision/check.js'

test('an input named with an underscore, and a choice of two words, are taken as a model writes them', () => {
  const quote = 'A late notice costs $20.'
  const decision = joinChoices({
    name: 'fee',
    inputs: [{name: 'notice_given', about: 'When', values: ['in time', 'too late']}],
    rules: [{quote, outcome: '$20', when: '{"==":[{"var":"notice_given"},"too late"]}', amount: '20'}],
    conditions: [],
    cases: [{inputs: ['too late'], amount: '20'}]
  })
  expect(decision.inputs[0].values).toEqual(['in-time', 'too-late'])
  expect(checkDecision(decision, quote)).toEqual([])
})
