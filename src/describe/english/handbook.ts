import {groupBy, memoize} from '../../collections.js'
import {audience} from '../../classify/heading-words.js'
import type {Document} from '../../document/document.js'
import {objectsOf, occasionOf, openingOf} from '../authors-words.js'
import {withA, withThe} from '../grammar.js'
import {listOf, type Wording} from '../phrases.js'
import {occasions} from '../words.js'
import {doing, withParts, type Material, type Task} from './material.js'
import {asked} from './task.js'

/** "a guest", in a handbook that mostly speaks of guests. */
const audienceOf = memoize(({text}: Document): string => {
  const people = groupBy(text.toLowerCase().match(new RegExp(audience, 'g')) ?? [], (word) => word.replace(/s$/, ''))
  const [person] = [...people].sort((a, b) => b[1].length - a[1].length)[0] ?? []
  return person ? withA(person) : 'someone'
})

export function asHandbookTask(material: Material, task: Task): Wording {
  const objects = objectsOf(material.subject, task.verb)
  const start = `Gives the rules for ${doing(task)}`
  return {
    what: objects.length > 1 ? `${start}: its ${listOf(objects, ' or ')}.` : withParts(start, material, 110),
    when: `Use when ${audienceOf(material.subject.document)} wants to ${asked(task)}.`,
    trigger: doing(task)
  }
}

/** The author's occasion is one among several, so it never stands alone. */
function occasionFor({subject, title}: Material): string | undefined {
  const changed = /^(\w+) changes$/.exec(title)?.[1]
  const usual = changed
    ? `wants to change or update ${withA(changed)}`
    : occasions.find(([heading]) => heading.test(title))?.[1]
  const own = occasionOf(subject)
  return own ? `${own}, or ${usual ?? 'has another question on this subject'}` : usual
}

function whatOf(material: Material, hasOccasion: boolean): string {
  const start = `Gives the policy on ${withThe(material.title)}`
  if (material.topics.length > 1) return withParts(start, material, 70)
  if (hasOccasion) return `${start} and how to apply it.`
  const opening = openingOf(material.subject)
  return opening ? `${start}. ${opening}` : withParts(start, material, 70)
}

export function asHandbookTopic(material: Material): Wording {
  const {subject, title} = material
  const occasion = occasionFor(material)
  const when = `Use when ${audienceOf(subject.document)} ${occasion ?? `asks about ${withThe(title)}`}.`
  return {what: whatOf(material, occasion !== undefined), when, trigger: title}
}
