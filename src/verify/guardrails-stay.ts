import {findGuardrails} from '../classify/guardrails.js'
import {readDocument} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {proseOf} from '../document/sentences.js'
import type {Note} from '../note.js'
import type {Leaf} from './leaves.js'

/** Letters and digits only. A character reference reads differently in the source and in the tree, so it is left out. */
function lettersOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/^\[(?:[ x]|!\w+)\]|&#?\w+;|(?<=^|\s)@(?:\.{1,2}\/|\.claude\/)+/g, '')
    .replace(/[^a-z\d\u0370-\u1fff\u3040-\ud7ff]+/g, '')
}

/** Promise 2 for one source. */
export function findMovedGuardrails(file: string, saved: string, alwaysOn: Leaf[], waivers: readonly string[]): Note[] {
  const guardrails = findGuardrails(readDocument(normalize(saved)))
  if (guardrails.length === 0) return []
  const texts = alwaysOn.map(({node}) => lettersOf(proseOf(node)))
  const [whole, sent] = [new Set([...texts, ...waivers.map(lettersOf)]), texts.join('')]
  return guardrails
    .filter(({text}) => !whole.has(lettersOf(text)) && !sent.includes(lettersOf(text)))
    .map(({line}) => ({file, line, message: 'this guardrail would no longer be always-on'}))
}
