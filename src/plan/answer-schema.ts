import * as z from 'zod'
import {validate} from '../config/validate.js'
import {longestTrigger} from '../describe/describe.js'
import {longestDescription} from '../runtimes/skill-spec.js'
import type {Answer} from './answer.js'
import {oneLine} from './schema.js'

const lineNumber = z.int().min(1)

export const answerSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1),
    hash: z.string().optional().describe('As the brief gives it. An answer to other text is refused.'),
    skills: z.array(
      z.strictObject({
        name: z.string().max(200).describe('Adjusted if it is invalid or taken.'),
        trigger: oneLine(longestTrigger).optional().describe('The text of its index line. Generated if left out.'),
        description: oneLine(longestDescription).optional().describe('Generated if left out.'),
        lines: z
          .array(z.tuple([lineNumber, lineNumber]))
          .min(1)
          .describe('First and last lines, as the brief numbers them.')
      })
    ),
    rules: z.array(lineNumber).default([]).describe('Lines that must stay always-on.'),
    loose: z
      .array(lineNumber)
      .optional()
      .describe('Lines of headings that say nothing of the subsections that move from under them.')
  })
  .meta({title: 'skillshift answer'})

export function readAnswer(text: string, fileName: string): Answer {
  return validate(answerSchema, text, fileName)
}
