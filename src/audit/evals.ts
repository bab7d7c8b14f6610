import type {RoutingRequest} from '../config/schema.js'
import {normalize} from '../document/endings.js'
import type {Place} from '../runtimes/runtime.js'
import {claudeCode} from '../runtimes/runtimes.js'

const noSkill = 'none'
const question = `You are choosing which skill to open for a request.

The project's instructions:
{{instructions}}

The skills:
{{skills}}
The request: {{request}}

Answer with the name of one skill and nothing else, or with "${noSkill}" if the instructions are enough.`

/** promptfoo renders variables as templates too, and skips one that names an unknown variable, even in a raw block. */
function literal(text: string): string {
  return text.replace(/\{(?=[{%#])/g, '{{ "{" }}')
}

/** A promptfoo config that shows a model what Claude Code would, and asks it to route each request. */
export function evalsOf(place: Place, requests: RoutingRequest[], providers: string[]): object {
  const instructions = claudeCode.load(place).map(({text}) => claudeCode.sends?.(text) ?? normalize(text))
  const skills = claudeCode.skills(place).map((skill) => claudeCode.entry(skill, place))
  return {
    description: 'Does each request open the right skill?',
    metadata: {generator: 'skillshift', version: 1},
    prompts: [question],
    providers,
    defaultTest: {
      vars: {instructions: literal(instructions.join('\n')), skills: literal(skills.join(''))},
      options: {transform: "output.toLowerCase().replace(/^\\W+|\\W+$/g, '')"}
    },
    tests: requests.map(({request, skill}) => ({
      description: request,
      vars: {request: literal(request)},
      assert: [{type: 'equals', value: skill ?? noSkill}]
    }))
  }
}
