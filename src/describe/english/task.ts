import {taskVerbs} from '../../classify/heading-words.js'
import {keyWordsOf, plainTitle, stemOf, taskOf, wordsOf} from '../../classify/headings.js'
import {openingOf} from '../authors-words.js'
import {inSentence} from '../grammar.js'
import {listOf, type Wording} from '../phrases.js'
import type {Subject} from '../subject.js'
import {synonyms} from '../words.js'
import {doing, withParts, type Material, type Task} from './material.js'

/** "add or create a page", in the words that a request may have. */
export function asked({verb, object}: Task): string {
  const others = /^(?:up|back|out|down|off|with|to|on|in|via)\b/.test(object) ? [] : (synonyms[verb] ?? [])
  return `${listOf([verb, ...others], ' or ')} ${object.replace(/\bPR\b/, 'pull request (PR)')}`.trim()
}

/** Subheadings such as "When you open the PR", and a lone one that is a task, say when the section applies. */
function momentsOf({head, document}: Subject): string[] {
  return (head?.children ?? []).flatMap(({title}) => {
    const task = head?.children.length === 1 ? taskOf(title) : undefined
    if (task?.object) return [doing({verb: task.verb, object: inSentence(task.object, document)})]
    const [, verb = '', object = ''] = /^when you (\w+) ([^:(—]{3,30})(?:$|[:(—])/i.exec(plainTitle(title)) ?? []
    return taskVerbs.has(verb) ? [doing({verb, object: object.trim()})] : []
  })
}

/** The author's first sentence often says the task in fuller words than the heading. */
export function triggerFor({title, summary}: Material, heading: string): string {
  if (!summary?.task) return heading
  const fuller = doing(summary.task)
  const said = new Set(wordsOf(fuller.replace(/pull request/i, 'pr')).map(stemOf))
  const keys = keyWordsOf(title)
  const saysMost = keys.filter((stem) => !said.has(stem)).length < keys.length / 2
  return saysMost || taskOf(title) ? fuller : `${heading} (${fuller})`
}

function whatOf(material: Material, task: Task): string {
  const {subject, topics, mentions, summary} = material
  if (summary) return summary.sentence
  const start = `Explains how to ${task.verb} ${task.object}`.trim()
  const hasOnlyMentions = mentions.length > 0 && topics.length < 2 && !openingOf(subject)
  return hasOnlyMentions ? `${start}, using ${listOf(mentions.slice(0, 2))}.` : withParts(start, material, 100)
}

export function asTask(material: Material, task: Task): Wording {
  // Nobody asks for "working with" something; it comes up within another task.
  const when = /^(?:work|use|handle|manage|maintain|track)$/.test(task.verb) ? doing(task) : `asked to ${asked(task)}`
  const moments = momentsOf(material.subject).slice(0, 2)
  const also = moments.length > 0 ? `, or when ${listOf(moments, ' or ')}` : ''
  return {
    what: whatOf(material, task),
    when: `Use when ${when}${also}.`,
    trigger: listOf([triggerFor(material, doing(task)), ...moments], ' or ')
  }
}
