import {isHandbook} from '../../classify/measure.js'
import {capitalised} from '../grammar.js'
import type {Wording} from '../phrases.js'
import type {Subject} from '../subject.js'
import {authorsTrigger, shortTrigger} from '../triggers.js'
import {asHandbookTask, asHandbookTopic} from './handbook.js'
import {materialOf, type Material} from './material.js'
import {asTask} from './task.js'
import {asManual, asTopic} from './topic.js'

function wordingOf(material: Material): Wording {
  const {subject, task} = material
  if (subject.manual) return asManual(material)
  if (subject.head && isHandbook(subject.document))
    return task ? asHandbookTask(material, task) : asHandbookTopic(material)
  return task ? asTask(material, task) : asTopic(material)
}

export function inEnglish(subject: Subject): Wording {
  const material = materialOf(subject)
  const {what, when, trigger} = wordingOf(material)
  const bare = trigger.replace(/^the |^"(.*)"/, '$1')
  // A bare heading says what a skill is; the author's own clause says when it is needed.
  const stated = !material.task && !bare.includes('(') && shortTrigger(subject)
  return {
    what,
    when: authorsTrigger(subject, when) ?? when,
    trigger: capitalised(stated ? `${bare} (${stated})` : bare)
  }
}
