import * as z from 'zod'

// Every key is required and JsonLogic travels as a string, since a client's strict mode allows nothing else.
const text = z.string().max(2000)

const input = z.strictObject({
  name: text.describe('The flag, in lower-case words with hyphens.'),
  about: text.describe("What it is, with its unit, in the text's words."),
  values: z.array(text).max(40).describe('The choices. Empty for a number.')
})

const rule = z.strictObject({
  quote: text.describe('The row or sentence that states the rule.'),
  outcome: text.describe('The part of the quote that says what follows.'),
  when: text.describe('A condition in JsonLogic.'),
  amount: text.describe('A calculation in JsonLogic, or empty.')
})

const example = z.strictObject({
  inputs: z.array(text).max(12).describe('A value for each input, in their order.'),
  amount: text.describe('What the text says comes out, such as 82.05. Empty if that is no amount.')
})

export const decisionSchema: z.ZodType<Decision> = z.strictObject({
  name: text.describe("The script's name. Adjusted if it is invalid or taken."),
  inputs: z.array(input).min(1).max(12),
  rules: z.array(rule).min(1).max(80).describe('The first that matches decides.'),
  conditions: z.array(text).max(40).describe('Sentences of the text that limit the answer, printed with it.'),
  cases: z.array(example).max(200).describe("The text's worked examples.")
})

/** A policy as data. skillshift writes the script, so no model's code is ever run. */
export interface Decision {
  name: string
  inputs: {name: string; about: string; values: string[]}[]
  rules: {quote: string; outcome: string; when: string; amount: string}[]
  conditions: string[]
  cases: {inputs: string[]; amount: string}[]
}
export type Input = Decision['inputs'][number]
export type Rule = Decision['rules'][number]

/** Teaches a model the format. It goes into the brief. */
export const decisionGuide = `If a skill's text fully states how to work out an amount, add "decisions":
[{"name":"fee","inputs":[{"name":"price","about":"Price paid","values":[]},{"name":"member","about":"In the club","values":["yes","no"]}],"rules":[{"quote":"Members pay 5% of the price","outcome":"5% of the price","when":"{\\"==\\":[{\\"var\\":\\"member\\"},\\"yes\\"]}","amount":"{\\"*\\":[{\\"var\\":\\"price\\"},0.05]}"}],"conditions":["Fees over $90 need approval."],"cases":[{"inputs":["200","yes"],"amount":"10"}]}]
when and amount are JsonLogic strings (var == != < <= > >= in and or ! if + - * / min max); amount includes every fee and cap, or is "". The first matching rule decides. Copy quote (a row or sentence), outcome (part of it) and conditions (sentences that limit the answer) exactly. Give every worked example, dialogues too, as a case. Use only the text's numbers, and put each of its amounts in a rule, case or condition.`
