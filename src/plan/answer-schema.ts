import * as z from 'zod'
import {validate} from '../config/validate.js'
import type {Answer} from './answer.js'
import {lineNumber, lineRange, oneLine, skillWords, tidyWords} from './schema.js'

const version = z.literal(1)

export const answerSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version,
    hash: z.string().optional().describe('As the brief gives it. An answer to other text is refused.'),
    skills: z.array(
      z.strictObject({
        name: z.string().max(200).describe('Adjusted if it is invalid or taken.'),
        lines: z.array(lineRange).min(1).describe('First and last lines, as the brief numbers them.'),
        ...skillWords
      })
    ),
    rules: z.array(lineNumber).default([]).describe('Lines that must stay always-on, in their own words.'),
    loose: z
      .array(lineNumber)
      .optional()
      .describe('Lines of headings whose opening text says nothing of their subsections.'),
    tidy: z
      .array(z.strictObject({lines: lineRange, ...tidyWords}))
      .optional()
      .describe('Text to delete or replace. It is only proposed, until `--tidy` or the wizard accepts it.'),
    notes: z
      .array(z.strictObject({line: lineNumber, text: oneLine(400)}))
      .optional()
      .describe('What a person must decide, for the report.')
  })
  .meta({title: 'skillshift answer'})

/** An answer for each package of a batch, by its folder. */
const batchSchema = z.strictObject({version, packages: z.record(z.string(), answerSchema)})

/** Models put a fence or a sentence around their JSON, and some think aloud first. */
export function findJson(reply: string): string {
  const said = reply.replace(/^.*<\/think>/s, '')
  const [, fenced] = [...said.matchAll(/^```(?:json)?\s*(\{[^]*?\})\s*^```/gm)].at(-1) ?? []
  const start = said.search(/\{\s*"/)
  return /^\W?\s*\{/.test(said) && said.trimEnd().endsWith('}')
    ? said
    : (fenced ?? (start < 0 ? said : said.slice(start, said.lastIndexOf('}') + 1)))
}

export function readAnswer(text: string, fileName: string): Answer {
  return validate(answerSchema, findJson(text), fileName)
}

export function readBatchAnswer(text: string, fileName: string): Record<string, Answer> {
  return validate(batchSchema, findJson(text), fileName).packages
}
