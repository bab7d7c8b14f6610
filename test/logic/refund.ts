import {fixture} from '../support/project.js'

/** A file whose text from line 5 on is the policy. */
export const handbook = `# Shop\n\nBe kind.\n\n${fixture('refund-policy.md')}`

export function row(state, from, to, percent) {
  const days = {'<=': [from, {var: 'days'}, to]}
  const fee = {if: [{'==': [{var: 'member'}, 'yes']}, 0, 7.95]}
  return {
    quote: `| ${state} | ${from}-${to} | ${percent}% of the price |`,
    outcome: `${percent}% of the price`,
    when: JSON.stringify({and: [{'==': [{var: 'condition'}, state.toLowerCase()]}, days]}),
    amount: JSON.stringify({'-': [{'*': [{var: 'price'}, percent / 100]}, fee]})
  }
}

/** The policy in fixtures/refund-policy.md, as an agent would give it. */
export const refund = () => ({
  name: 'refund',
  inputs: [
    {name: 'price', about: 'Price paid', values: []},
    {name: 'days', about: 'Days since delivery', values: []},
    {name: 'condition', about: 'Whether it has been outdoors', values: ['unused', 'used']},
    {name: 'member', about: 'Summit Club member', values: ['yes', 'no']}
  ],
  rules: [
    row('Unused', 0, 30, 100),
    row('Unused', 31, 60, 80),
    row('Used', 0, 30, 50),
    row('Used', 31, 60, 25),
    {quote: 'Any | over 60 | no refund', outcome: 'no refund', when: '{">":[{"var":"days"},60]}', amount: ''}
  ],
  conditions: ['Refunds over $500 need a supervisor'],
  cases: [
    {inputs: ['200', '40', 'unused', 'yes'], amount: '160.00'},
    {inputs: ['200', '40', 'unused', 'no'], amount: '152.05'},
    {inputs: ['180', '21', 'used', 'no'], amount: '82.05'}
  ]
})
