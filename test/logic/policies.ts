import {list, table} from './scripts.js'

/** For each command line: the amount, else the outcome, worked out from the prose; null where it gives no answer. */
export const policies: Record<string, [markdown: string, answers: Record<string, string | null>]> = {
  'upper limits with a default': [
    list('Within 7 days of purchase: full refund', 'Within 30 days: 75% refund', 'After that: no refund'),
    {'--price 19.99 --days 7': '19.99', '--price 19.99 --days 8': '14.99', '--price 19.99 --days 31': '0.00'}
  ],
  'if sentences': [
    list('If the order total is $50 or more, shipping is free.', 'If the order total is under $50, charge $4.95.'),
    {'--total 50': '0.00', '--total 49.99': '4.95'}
  ],
  'plain sentences': [
    list(
      'Orders over $1,000 get 12.5% off.',
      'Orders between $200 and $1,000 get 5% off.',
      'All other orders pay full price.'
    ),
    {'--amount 1000.04': '125.01', '--amount 1000': '50.00', '--amount 199.99': 'pay full price'}
  ],
  'the outcome first': [
    list(
      'Full refund if cancelled at least 48 hours before check-in',
      '50% refund if cancelled 24 to under 48 hours before check-in',
      'No refund otherwise'
    ),
    {'--price 2.01 --hours 48': '2.01', '--price 2.01 --hours 24': '1.01', '--price 2.01 --hours 23.5': '0.00'}
  ],
  'signs and arrows': [
    list('Score ≥ 90 → A', '80–89 → B', '< 80 → fail'),
    {'--score 90': 'A', '--score 89': 'B', '--score 79': 'fail'}
  ],
  'rising thresholds': [
    list('Over £50: 5% off', 'Over £100: 10% off', 'Otherwise: no discount'),
    {'--amount 50': '0.00', '--amount 100': '5.00', '--amount 100.05': '10.01'}
  ],
  'a rate per unit': [
    table('Quantity | Price', '1-9 | $4.10 per unit', '10-99 | $3.75 per unit', '100+ | $0.035 per unit'),
    {'--quantity 9': '36.90', '--quantity 10': '37.50', '--quantity 101': '3.54', '--quantity 0': null}
  ],
  'a base and a rate past a threshold': [
    list(
      'Up to 2 kg: €4.90',
      'Over 2 kg and up to 20 kg: €4.90 plus €1.15 per kg over 2 kg',
      'Heavier than 20 kg: ask for a quote'
    ),
    {'--weight 2': '4.90', '--weight 3.3': '6.40', '--weight 20.1': 'ask for a quote'}
  ],
  'a capped rate': [
    list('3 days late or less: no fee', 'More than 3 days late: $1.50 per day, up to $20'),
    {'--days 3': '0.00', '--days 4': '6.00', '--days 14': '20.00'}
  ],
  'mixed units': [
    list('Less than 12 hours: 100% fee', '12 hours to 2 days: 50% of the fare', 'More than two days: free'),
    {'--fare 80 --hours 11': '80.00', '--fare 80 --hours 48': '40.00', '--fare 80 --hours 49': '0.00'}
  ],
  'ranges down a two-way table': [
    table('Weight (kg) | Domestic | International', 'Up to 1 | $5 | $15', 'Over 1 to 5 | $9 | $28', 'Over 5 | $14 | -'),
    {
      '--weight 1 --destination international': '15.00',
      '--weight 5 --destination domestic': '9.00',
      '--weight 6 --destination international': null
    }
  ],
  'ranges across a two-way table': [
    table('Plan | Under 2 years | 2 years or more', 'Part time | 10 days | 12 days', 'Full time | 20 days | 25 days'),
    {'--plan part-time --years 2': '12 days', '--plan full-time --years 1.5': '20 days'}
  ],
  'yes, no and any in a table': [
    table('Member | Order total | Shipping', 'Yes | Any | Free', 'No | $35 and up | Free', 'No | Below $35 | $5.99'),
    {
      '--member yes --order-total 1': '0.00',
      '--member no --order-total 34.99': '5.99',
      '--member no --order-total 35': '0.00'
    }
  ],
  'a nested list': [
    list(
      'Domestic:',
      '  Under $60: $6',
      '  Otherwise: free',
      'International:',
      '  Under $150: $25',
      '  Otherwise: $10'
    ),
    {
      '--destination domestic --amount 60': '0.00',
      '--destination international --amount 60': '25.00',
      '--destination international --amount 150': '10.00'
    }
  ],
  'enumerated conditions': [
    list('Gold members within 60 days: refund', 'Silver members within 45 days: exchange', 'Anyone else: decline'),
    {'--tier gold --days 60': 'refund', '--tier silver --days 46': 'decline', '--tier other --days 1': 'decline'}
  ],
  'first match, stated': [
    'Use the first rule that matches.\n\n1. Damaged: full refund\n2. Within 14 days with a receipt: full refund minus a 15% restocking fee\n3. Within 30 days: store credit',
    {
      '--price 10.10 --days 99 --damaged yes --receipt no': '10.10',
      '--price 10.10 --days 14 --damaged no --receipt yes': '8.59',
      '--price 10.10 --days 14 --damaged no --receipt no': 'store credit',
      '--price 10.10 --days 31 --damaged no --receipt yes': null
    }
  ],
  'two numbers': [
    list(
      'Under $100 and within 30 days: approve',
      '$100 or more and within 30 days: ask a supervisor',
      'Older than 30 days: decline'
    ),
    {
      '--amount 99.99 --days 30': 'approve',
      '--amount 100 --days 30': 'ask a supervisor',
      '--amount 1 --days 31': 'decline'
    }
  ],
  alternatives: [
    list('Opened or after 30 days: decline', 'Otherwise: accept'),
    {'--days 1 --opened yes': 'decline', '--days 31 --opened no': 'decline', '--days 30 --opened no': 'accept'}
  ],
  'named bands': [
    table(
      'Tier | Annual spend | Discount',
      'Bronze | Under $500 | 0%',
      'Silver | $500 - $1,999.99 | 5%',
      'Gold | $2k+ | 10%'
    ),
    {'--annual-spend 1999.99': 'Tier: Silver; Discount: 5%', '--annual-spend 2000': 'Tier: Gold; Discount: 10%'}
  ],
  'negative numbers': [
    list('Below -5°C: close the site', '-5 to 30°C: work as usual', 'Above 30°C: add breaks'),
    {'--temperature -5.1': 'close the site', '--temperature -5': 'work as usual', '--temperature 30.5': 'add breaks'}
  ],
  'single counts': [
    list('1 guest: $80', '2 guests: $110', '3 or more guests: $45 per guest'),
    {'--guests 2': '110.00', '--guests 4': '180.00'}
  ],
  'a rule for one kind of thing': [
    list('Laptops over $500: insure', 'Otherwise: send as usual'),
    {'--amount 501 --laptop yes': 'insure', '--amount 501 --laptop no': 'send as usual'}
  ],
  'a free cancellation among refunds': [
    list('7+ days before arrival: free cancellation', 'Under 7 days: 40% refund'),
    {'--price 100 --days 7': 'free cancellation', '--price 100 --days 6': '40.00'}
  ],
  'a rate named in the header': [
    table('Weight (kg) | Rate per kg', 'Up to 5 | $2', 'Over 5 | $1.50'),
    {'--weight 2.5': '5.00', '--weight 7': '10.50'}
  ],
  'categories under a limit': [
    list(
      'Within 30 days:',
      '  Electronics: 85% of the price',
      '  Clothing: full refund',
      'In all other cases, no refund.'
    ),
    {'--price 10 --days 30 --category electronics': '8.50', '--price 10 --days 30 --category other': '0.00'}
  ],
  'two numeric columns': [
    table('Amount | Days | Approver', 'Under $100 | Within 30 | Agent', '$100+ | Over 30 | Manager'),
    {'--amount 5 --days 30': 'Agent', '--amount 5 --days 31': null}
  ],
  'a shared boundary': [
    list('0-5 kg: $4', '5-10 kg: $7'),
    {'--weight 4.9': '4.00', '--weight 5': null, '--weight 10': '7.00', '--weight 10.1': null}
  ],
  'cents that the ranges skip': [
    list('$0-$50: $5', '$51-$100: $3', 'Otherwise: free'),
    {'--amount 50': '5.00', '--amount 50.50': null, '--amount 100.01': '0.00'}
  ],
  'an exception stated last': [
    list('Within 30 days: accept', 'Clearance items: decline', 'Otherwise: store credit'),
    {'--days 5 --clearance no': 'accept', '--days 5 --clearance yes': null, '--days 31 --clearance yes': 'decline'}
  ]
}
