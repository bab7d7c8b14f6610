import {normalize} from '../document/endings.js'
import type {Place, Runtime} from '../runtimes/runtime.js'
import {readFileText} from '../runtimes/settings.js'
import {listPages} from '../runtimes/skills.js'
import {readServedText} from '../served.js'
import type {TestRequest} from './requests.js'

const noSkill = 'none'
const question = `You are choosing which skill to open for a request.

The project's instructions:
{{instructions}}

The skills:
{{skills}}
The request: {{request}}

Answer with the name of one skill and nothing else, or with "${noSkill}" if the instructions are enough.`
const metadata = {generator: 'skillshift', version: 1}

/** promptfoo renders variables as templates too, and skips one that names an unknown variable, even in a raw block. */
function escapeTemplate(text: string): string {
  return text.replace(/\{(?=[{%#])/g, '{{ "{" }}')
}

function readInstructions(client: Runtime, place: Place): string {
  return escapeTemplate(
    client
      .load(place)
      .map(({text}) => client.stripUnsent?.(text) ?? normalize(text))
      .join('\n')
  )
}

/** Writes a config that shows a model what the client would, and asks it to route each request. */
export function writeRoutingConfig(
  client: Runtime,
  place: Place,
  requests: TestRequest[],
  providers: string[]
): object {
  const skills = client.listSkills(place).map((skill) => client.writeEntry(skill, place))
  return {
    description: 'Does each request open the right skill?',
    metadata,
    prompts: [question],
    providers,
    defaultTest: {
      vars: {instructions: readInstructions(client, place), skills: escapeTemplate(skills.join(''))},
      options: {transform: "output.toLowerCase().replace(/^\\W+|\\W+$/g, '')"}
    },
    tests: requests.map(({request, skill}) => ({
      description: request,
      vars: {request: escapeTemplate(request)},
      assert: [{type: 'equals', value: skill ?? noSkill}]
    }))
  }
}

/** Writes a config that has a model answer each request twice: as the instructions were, and as they are with its skill open. */
export function writeComparisonConfig(
  client: Runtime,
  [before, after]: [Place, Place],
  requests: TestRequest[],
  providers: string[]
): object {
  const readSkill = (place: Place, name: string | null): string => {
    const pages = client
      .listSkills(place)
      .flatMap((skill) => (skill.name === name ? listPages(place.snapshot, skill) : []))
    return escapeTemplate(
      pages.map((path) => readServedText(readFileText(place.snapshot, path) ?? '', true)).join('\n\n')
    )
  }
  return {
    description: 'Does each reply still hold what is expected?',
    metadata,
    prompts: ['before', 'after'].map((side) => ({
      label: side,
      raw: `{{${side}}}\n\n{{${side}Skill}}\n\nThe request: {{request}}`
    })),
    providers,
    defaultTest: {vars: {before: readInstructions(client, before), after: readInstructions(client, after)}},
    tests: requests.map(({request, skill, expect}) => ({
      description: request,
      vars: {
        request: escapeTemplate(request),
        beforeSkill: readSkill(before, skill),
        afterSkill: readSkill(after, skill)
      },
      assert: expect ? [{type: 'icontains', value: escapeTemplate(expect)}] : []
    }))
  }
}
