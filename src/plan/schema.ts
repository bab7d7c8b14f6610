import * as z from 'zod'
import {validate} from '../config/validate.js'
import {longestTrigger} from '../describe/describe.js'
import {bridgeStyles} from '../layout/bridge.js'
import {decisionSchema} from '../logic/decision/schema.js'
import {requestSchema} from '../runtimes/requests-schema.js'
import {whenSchema} from '../triggers/schema.js'
import {Refusal} from '../refusal.js'
import {runtimeIds} from '../runtimes/runtime.js'
import {longestDescription, longestName, namePattern} from '../runtimes/skill-spec.js'
import {leavesProject} from '../workspace/paths.js'
import {destinations, sectionKinds, type Plan} from './plan.js'

export const oneLine = (most: number): z.ZodString =>
  z
    .string()
    .max(most)
    .regex(/^[^\x00-\x1f\x7f]*[^\s\x00-\x1f\x7f][^\x00-\x1f\x7f]*$/, 'must be one line of text') // eslint-disable-line no-control-regex
const shown = 'For the reader; ignored when the plan is applied.'

export const lineNumber = z.int().min(1)
export const lineRange = z.tuple([lineNumber, lineNumber])
export const tidyWords = {
  text: z.string().max(4000).optional().describe('What replaces the lines. Without it they are deleted.'),
  why: oneLine(400)
}
export const skillWords = {
  description: oneLine(longestDescription)
    .optional()
    .describe('What the skill does and when to use it. Generated if left out.'),
  trigger: oneLine(longestTrigger).optional().describe('The text of its index line. Generated if left out.'),
  when: whenSchema.optional().describe('What calls for the skill. Generated if left out.'),
  reminders: z
    .array(z.strictObject({line: lineNumber, text: oneLine(400)}))
    .optional()
    .describe('The rule at each line, as one sentence for the index.'),
  requests: z.array(requestSchema).optional().describe('Test requests for `skillshift evals`.'),
  decisions: z
    .array(decisionSchema)
    .optional()
    .describe('Rules of its text as data, from which skillshift writes a script.')
}

const section = z.strictObject({
  file: z.string().describe("The section's file, from the project's root."),
  heading: z
    .array(z.string())
    .describe('The titles from the top-level section down. The entry also covers subsections that have none.'),
  occurrence: z.int().min(1).optional().describe('Which of the sections with this heading path, from 1.'),
  lines: lineRange
    .optional()
    .describe("Limits the entry to the passages of the section's own text that start within these lines."),
  line: z.int().optional().describe(shown),
  tokens: z.int().optional().describe(shown),
  kind: z.enum(sectionKinds).optional().describe(shown),
  confidence: z.number().min(0).max(1).optional().describe(shown),
  reasons: z.array(z.string()).optional().describe(shown),
  destination: z.enum(destinations),
  name: z
    .string()
    .max(longestName)
    .regex(namePattern, 'must be lower-case letters and digits with single hyphens between them')
    .optional()
    .describe(
      'Entries with the same name share a skill, and the name of one that exists adds to it. Generated if left out.'
    ),
  alsoIn: z.array(z.string()).optional().describe('The names of other skills of this plan that need the text too.'),
  ...skillWords,
  paths: z.array(oneLine(300)).optional().describe('The globs on which a rule loads.')
})

export const planSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1),
    target: z.string().describe("The folder or file to migrate, from the project's root."),
    options: z
      .strictObject({
        bridge: z.enum(bridgeStyles).optional(),
        skillsDir: z.string().optional(),
        for: z.enum(['files', 'api']).optional(),
        unify: z.boolean().optional(),
        agents: z.array(z.enum(runtimeIds)).optional(),
        scripts: z.boolean().optional(),
        hooks: z.boolean().optional(),
        deliver: z.boolean().optional(),
        templates: z.boolean().optional(),
        tidy: z.boolean().optional(),
        canary: z.boolean().optional()
      })
      .default({}),
    sources: z.array(z.strictObject({path: z.string(), hash: z.string().describe('SHA-256 of the file, in hex.')})),
    sections: z.array(section),
    imports: z
      .array(
        z.strictObject({
          path: z.string(),
          tokens: z.int().optional().describe(shown),
          destination: z.enum(['root', 'index']).describe('"index" replaces the import with an index line.'),
          trigger: oneLine(1000)
        })
      )
      .default([]),
    waivers: z.array(z.string()).default([]).describe('Rule sentences that may leave the root with their section.'),
    rules: z
      .array(z.strictObject({file: z.string(), line: z.int().min(1), waived: z.boolean().optional()}))
      .optional()
      .describe('Passages that stay although their section moves or, if waived, that go although they are rules.'),
    loose: z
      .array(z.strictObject({file: z.string(), line: z.int().min(1)}))
      .optional()
      .describe('Headings whose opening text the skills made from their subsections do not repeat.'),
    tidy: z
      .array(z.strictObject({file: z.string(), lines: lineRange, ...tidyWords}))
      .optional()
      .describe('Text to delete or replace, under `--tidy`.'),
    notes: z
      .array(z.strictObject({file: z.string(), line: lineNumber, text: oneLine(400)}))
      .optional()
      .describe('For the report.'),
    judge: oneLine(100)
      .optional()
      .describe("The agent whose answer the plan was made from. Its rules replace the offline judge's.")
  })
  .meta({title: 'skillshift plan'})

export function readPlan(text: string, fileName: string): Plan {
  const plan = validate(planSchema, text, fileName)
  if (leavesProject(plan.target))
    throw new Refusal(
      `${fileName}: target`,
      `${plan.target} lies outside the project`,
      'Make a new plan with `skillshift plan`.'
    )
  return plan
}
