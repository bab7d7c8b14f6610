import {words} from '../text.js'

// Nouns are listed in the singular, which is how `stem` leaves them.

/** Words that name what is being decided about, or only join a sentence together. */
export const fillers = words(`a an the is are was were be been ha has have had it its they their there that which who of
  for on in at by to if when where any all only still item order product purchase customer client return returned
  request requested parcel package shipment cart basket good booking reservation cancellation cancel cancelled canceled
  made placed you we guest come total totaling totalling weighing weigh worth costing valued aged spend spending purchased bought ordered
  delivered received reported submitted filed booked`)

/** Fillers that stop being so when rules differ in them: "cancelled within 2 days", "returned within 30". */
export const topics = [
  [
    /\breturn/,
    /\bcancel/,
    /\b(?:purchased|bought|ordered|booked|placed)\b/,
    /\b(?:delivered|received)\b/,
    /\b(?:reported|submitted|filed)\b/
  ],
  [/\b(?:item|product)s? (?:is |are )?\D{0,15}[$€£]/, /\b(?:order|cart|basket)s? (?:is |are )?\D{0,15}[$€£]/],
  [/\bwe\b/, /\b(?:customer|guest|client|they)\b/]
]

/** Nouns that say which quantity a comparison is about. */
export const measures = words(`price subtotal amount value cost weight age score height width length depth size distance
  quantity count balance income salary revenue sale temperature duration delay notice tenure usage coverage rate time
  speed volume difference refund expense claim invoice`)

/** Names for "what the customer paid", which one policy may use in turn. */
export const priceWords = words('price total subtotal amount value order purchase paid fare booking ticket sale cart')

/** Words that qualify a case. So does any word that ends in -ed. */
export const qualifiers = words(`member receipt defective faulty broken fragile urgent perishable student senior veteran
  resident subscriber vip premium prime new sale clearance final gift holiday weekend international express prepaid paid
  loyalty warranty hazardous oversize refundable`)

/** Values of which a case has just one. */
export const families = new Map(
  Object.entries({
    destination: 'domestic international local regional overseas',
    service: 'standard express overnight economy priority expedited',
    tier: 'bronze silver gold platinum diamond',
    plan: 'free basic starter standard plus pro premium business enterprise',
    day: 'weekday weekend',
    condition: 'new used refurbished sealed opened'
  }).map(([name, values]) => [name, words(values)])
)

/** A condition that holds one of these says more than the parser can represent. */
export const unreadable = words(`unless except excluding including until or nor either neither than about around roughly
  approximately approx usually typically normally may might maybe per each every first next last additional extra before
  after over under above below within between more less fewer least most up not no never without plus minus then other
  otherwise same am pm half twice once one two three four five six seven eight nine ten dozen hundred thousand million`)

/** What may stand around an amount without changing it. */
export const outcomeWords =
  words(`a an the of is are be will it they we you customer get receive pay charge charged give
  issue apply add offer cost price fee flat rate refund refunded back credit store discount off shipping ship delivery
  postage surcharge penalty late fine restocking cancellation handling service commission bonus deposit voucher
  compensation reimburse reimbursed reimbursement allowance as in for earn owe partial`)

/** Headers of a column that holds a result. */
export const resultHeader =
  /\b(?:fee|cost|price|charge|rate|refund|discount|deposit|credit|bonus|tax|total|amount|limit|min|max|minimum|maximum|penalty|commission)s?\b/i

/** Headers of a column that names each range, as in "Grade: A" for 90-100. */
export const bandHeader = /^(?:grade|tier|band|level|rating|severity|size|label|bracket|class|status|rank)$/i

export const conditionHeader = /^(?:region|zone|destination|country|condition|member|membership|customer type)\??$/i

export const anyCell = /^(?:any|all|either|n\/a|[-–—*])$/i

export const otherwise =
  /^(?:otherwise|else|default|by default|(?:any|every)(?:thing|one|where) else|(?:in |for )?(?:all|any) others?(?: (?:cases?|orders?|items?|returns?|requests?|amounts?|customers?))?|others?)(?:$|,? (?=if |when ))/i

export const thereafter = /^(?:(?:after|beyond|above|over|later than|more than) that|thereafter|later)$/i

export const firstMatch =
  /\bfirst (?:\w+ ){0,3}(?:match|matches|matching|applies|fits|wins)\b|\bin (?:this )?order\b(?! to)|\btop to bottom\b/i

export const cumulative =
  /\b(?:cumulative(?:ly)?|marginal|graduated|progressive(?:ly)?|additive|all that apply|added together|(?:they|these|fees|discounts|charges) (?:stack|add up))\b/i

export const exception = /\b(?:unless|except|provided|if|whichever|as long as|otherwise)\b/i

export const numberWords = new Map([
  ...'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen'
    .split(' ')
    .map((word, value) => [word, value] as const),
  ...Object.entries({eighteen: 18, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, ninety: 90})
])

export const comparators = {
  atMost:
    'up to and including|up to|within(?: the first)?|at most|not? (?:more|later|longer|greater) than|not over|not exceeding|less than or equal to|at or (?:below|under)|≤|<=',
  atLeast: 'at least|not? (?:less|fewer) than|(?:greater|more) than or equal to|at or (?:above|over)|≥|>=',
  under: 'under|below|(?:less|fewer|shorter|younger|lighter|lower|smaller) than|<',
  over: 'over|above|after|beyond|exceeds|exceeding|(?:more|greater|longer|later|older|heavier|higher|larger) than|>',
  orMore: '(?:or|and) (?:more|over|above|up|higher|greater|longer|later|older)',
  orLess: '(?:or|and) (?:less|fewer|under|below|lower|shorter|younger)'
}
