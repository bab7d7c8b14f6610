// What a text without subheadings is about, in its author's terms.
import type {Nodes} from 'mdast'
import {groupBy, unique} from '../collections.js'
import {isTableHeader, type Fragment} from '../document/fragments.js'
import {readProse} from '../document/sentences.js'

const leastEntries = 3
/** Code that is one name, or a few plain words. */
const shortTerm = /^(?:`[\p{L}._/@][\p{L}\d_./@:-]{1,32}(?:\(\))?`|\p{L}[\p{L}\d/&-]+(?: [\p{L}\d/&-]+){0,3})$/u
/** A folder or file at the top of a tree that is drawn in a fence. */
const topOfTree = /^[├└]─+ ([\w.-]+\/?)(?=\s|$)/gm

function findLeadingMark(node: Nodes | undefined): Nodes | undefined {
  if (node?.type === 'strong' || node?.type === 'inlineCode') return node
  return node?.type === 'listItem' || node?.type === 'paragraph' ? findLeadingMark(node.children[0]) : undefined
}

function listRowTerms(fragment: Fragment): string[] {
  const {node} = fragment
  if (node.type === 'code') return [...node.value.matchAll(topOfTree)].map(([, name]) => `\`${name}\``)
  const lead = node.type === 'tableRow' && !isTableHeader(fragment) ? node.children[0] : findLeadingMark(node)
  // A paragraph that starts with code is a sentence about it, and no entry.
  return lead && !(node.type === 'paragraph' && lead.type === 'inlineCode')
    ? [readProse(lead).replace(/[:.]$/, '')]
    : []
}

/** The terms of the one list, table or run of labelled paragraphs that has most. Code keeps its backticks. */
function listLeadingTerms(fragments: Fragment[]): string[] {
  const runs = groupBy(fragments, ({node, block}) => (node.type === 'paragraph' ? 'labels' : block))
  const usable = [...runs].map(([key, run]) => {
    const all = run.flatMap(listRowTerms)
    const terms = unique(all.filter((term) => shortTerm.test(term) && !term.includes('---')))
    // Labels head the lists below them, so they say more than any one of those lists.
    return {
      terms: terms.length >= Math.max(leastEntries, all.length / 2) ? terms : [],
      weight: key === 'labels' ? 100 : 1
    }
  })
  return usable.sort((a, b) => b.terms.length * b.weight - a.terms.length * a.weight)[0]?.terms ?? []
}

/** The names of classes, functions and settings that the prose sets as code, with the most frequent first. */
function listIdentifiers(fragments: Fragment[]): string[] {
  const spans = fragments.flatMap(({node, text}) => (node.type === 'code' ? [] : (text.match(/`[^`\n]+`/g) ?? [])))
  const named = spans.filter(
    (span) => /^`[A-Za-z][\w.]{3,32}(?:\(\))?`$/.test(span) && /[a-z][A-Z]|\w_\w|\(/.test(span)
  )
  const byName = [...groupBy(named, (span) => span)].sort(([, a], [, b]) => b.length - a.length)
  return byName.length < leastEntries ? [] : byName.map(([name]) => name)
}

export function listMainTerms(fragments: Fragment[]): string[] {
  const terms = listLeadingTerms(fragments)
  return terms.length > 0 ? terms : listIdentifiers(fragments)
}
