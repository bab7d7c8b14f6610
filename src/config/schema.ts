import * as z from 'zod'
import {bridgeStyles} from '../layout/bridge.js'
import {runtimeIds} from '../runtimes/runtime.js'
import {assumptionMeanings} from './assumptions.js'
import {findingIds, retiredIds, severities} from './severities.js'

/** The content of skillshift.config.json. It is lazy, so that only a project with a config pays for building it. */
export const configSchema = z.lazy(() => {
  const text = z.string().min(1).max(1000)
  const tokens = z.int().positive()
  const agent = z.enum(runtimeIds)
  const flag = (meaning: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(meaning)
  const globs = (meaning: string): z.ZodOptional<z.ZodArray<z.ZodString>> => z.array(text).optional().describe(meaning)
  const budget = z.strictObject({tokens, agent: agent.optional(), package: text.optional()})
  const severityById = Object.fromEntries(
    [...findingIds, ...retiredIds].map((id) => [id, z.enum(severities).optional()])
  )
  const assumptions = Object.entries(assumptionMeanings).map(([name, meaning]) => {
    const value = z.number().min(name === 'requests' ? 1 : 0)
    return [name, value.optional().describe(meaning)] as const
  })
  return z
    .strictObject({
      $schema: z.string().optional(),
      version: z.literal(1),
      bridge: z.enum(bridgeStyles).optional().describe('how CLAUDE.md leads to AGENTS.md'),
      skillsDir: text.optional().describe("the folder for a package's skills, from its own"),
      agents: z.array(agent).optional().describe('the clients to migrate and check for'),
      budget: tokens.optional().describe('the most always-on tokens that a package may have'),
      rules: flag('send a section about one folder or file type to a path-scoped rule'),
      scripts: flag('extract programs and compile decision tables into scripts'),
      hooks: flag('enforce guardrails with a Claude Code hook'),
      deliver: flag("put a skill's text before the model, by a hook, when its trigger fires"),
      canary: flag('end the root with a line that shows whether the client read all of it'),
      include: globs('globs of the package folders that --recursive visits'),
      exclude: globs('globs of the package folders that --recursive skips'),
      keep: globs('globs on a heading, or on "Parent > Child", of sections that stay'),
      move: globs('globs on a heading, or on "Parent > Child", of sections that move'),
      check: z
        .strictObject({
          budgets: z.array(budget).optional().describe('budgets by client and package; the most specific applies'),
          severities: z.strictObject(severityById).optional().describe('the severity of each finding, by its id')
        })
        .optional(),
      cost: z.strictObject(Object.fromEntries(assumptions)).optional(),
      requests: z
        .array(z.strictObject({request: text, skill: text.nullable()}))
        .optional()
        .describe('requests, each with the skill that it should open, or null for none')
    })
    .meta({title: 'skillshift.config.json'})
})

export type Settings = z.infer<typeof configSchema>
export type Budget = NonNullable<NonNullable<Settings['check']>['budgets']>[number]
