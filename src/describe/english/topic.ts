import {isGeneric, plainTitle, wordsOf} from '../../classify/headings.js'
import {withA, withThe} from '../grammar.js'
import {echoesTitle} from '../mentions.js'
import {listOf, within, type Wording} from '../phrases.js'
import {activities, textKind, verbsOfNouns} from '../words.js'
import {doing, withParts, type Material} from './material.js'
import {asked, triggerFor} from './task.js'

/** "Documentation review" is about reviewing documentation. */
function activityOf(title: string): string | undefined {
  const [, object = '', noun = ''] = /^((?!.* and ).+(?:[^s]s|tion|code|data)) (\w+)$/.exec(title) ?? []
  const verb = verbsOfNouns.get(noun)
  return activities.find(([heading]) => heading.test(title.toLowerCase()))?.[1] ?? (verb && doing({verb, object}))
}

/** "Logging guidelines" are about logging, but the "provider pattern" is not about "provider". */
function areaOf(title: string): string {
  if (title.startsWith('"')) return 'something that this concerns'
  const bare = title.replace(textKind, '')
  return withThe(bare.includes(' ') || (bare && withA(bare) === bare) ? bare : title)
}

function useWhen(activity: string, mentions: string[]): string {
  const code = listOf(within(mentions, 56), ' or ')
  return code ? `Use when ${activity}, or when a task involves ${code}.` : `Use when ${activity}.`
}

/** What goes in brackets after the title in the index. One topic alone would seem to narrow it. */
function hintOf({subject, title, topics, mentions}: Material): string | undefined {
  if (isGeneric(title)) return within(topics, 60).join(', ')
  const aside = /\((?=.*[/,])([^()`_]{3,30})\)$/.exec(plainTitle(subject.head?.title ?? ''))?.[1]
  const isSourcePath = (text: string): boolean =>
    text.includes('/') && !/^docs\/|__|\.md$/.test(text) && text.length < 32
  const path = mentions.find((text) => isSourcePath(text) && echoesTitle(subject, text))
  const bare = topics.map((topic) => topic.replace(/^the /, ''))
  const parts = within(bare, 64)
  return aside ?? path ?? (wordsOf(title).length < 4 && parts.length > 1 ? parts.join(', ') : undefined)
}

/** Several sections with no subject above them. */
function asMixture({title, topics, mentions}: Material): Wording {
  return {
    what: `Covers ${listOf(within(topics, 160)) || title}.`,
    when: useWhen(`working on ${topics.length > 1 ? 'one of them' : (topics[0] ?? areaOf(title))}`, mentions),
    trigger: listOf(within(topics, 80)) || title
  }
}

export function asTopic(material: Material): Wording {
  const {subject, title, topics, mentions, summary} = material
  if (summary?.task)
    return {
      what: summary.sentence,
      when: `Use when asked to ${asked(summary.task)}.`,
      trigger: triggerFor(material, title)
    }
  if (!subject.head || (isGeneric(title) && subject.tops.length > 1)) return asMixture(material)
  const start = `Covers ${withThe(title)}`
  const activity = activityOf(title)
  if (activity) {
    const what = summary?.sentence ?? withParts(start, material, 120)
    return {what, when: useWhen(activity, topics.length < 2 ? mentions : []), trigger: activity}
  }
  // Under a generic heading it is the topics that say when.
  const byTopics = isGeneric(title) && topics.length > 0
  const area = byTopics ? listOf(within(topics, 120), ' or ') : areaOf(title)
  const hint = hintOf(material)
  return {
    what: summary?.sentence ?? (byTopics && topics.length > 1 ? `${start}.` : withParts(start, material, 120)),
    when: useWhen(area.startsWith('using ') ? area : `working on ${area}`, mentions),
    trigger: hint ? `${title} (${hint})` : title
  }
}

export function asManual({subject: {manual, document}, topics}: Material): Wording {
  const pattern = manual?.name && new RegExp(`\\b${manual.name.replace(/\W/g, '[- ]')}\\b`, 'i')
  const name = (pattern && pattern.exec(document.text)?.[0]) ?? manual?.name ?? manual?.site ?? 'the pasted manual'
  return {
    what: `Holds the documentation of ${name}, with pages on ${listOf(within(topics, 220))}.`,
    when: `Use when writing code with ${name} or looking up its API or options.`,
    trigger: `Looking up the documentation of ${name}`
  }
}
