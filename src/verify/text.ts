// Nothing is lost, and nothing is made up.
import {groupBy} from '../collections.js'
import {isCommentedOut} from '../document/blocks.js'
import {nameOf} from '../workspace/paths.js'
import type {Leaf} from './leaves.js'
import {fault, type Clause} from './proof.js'
import {readLinks, readWords} from './words.js'

export const findLostText: Clause = ({originals, pairs, reasonByLeaf}) => {
  const kept = new Set(pairs.map(({was}) => was))
  return originals
    .filter((was) => !kept.has(was) && !reasonByLeaf.has(was))
    .map((was) => fault(was, 'this text would be lost'))
}

export const findUndeclaredText: Clause = ({written, originalByLeaf, claimOf}) => {
  const linesByFile = new Map(
    [...groupBy(written, ({file}) => file).keys()].map((file) => [file, file.text.split('\n')])
  )
  const isDeclared = (leaf: Leaf): boolean =>
    (linesByFile.get(leaf.file) ?? []).slice(leaf.line - 1, leaf.lastLine).every((text, down) => {
      const claim = claimOf(leaf, leaf.line + down)
      return !text.trim() || (claim?.kind === 'insert' && claim.text === text)
    })
  return written
    .filter((is) => !originalByLeaf.has(is) && !isDeclared(is))
    .map((is) => fault(is, 'this text would be made up'))
}

/** Outside a skill, the path of one of its own files starts with its folder. */
function omitSkillFolder(words: string, {file}: Leaf): string {
  const [folder] = /[^/]+\/[^/]+\/(?=SKILL\.md$|references\/)/.exec(file.path) ?? []
  if (!folder) return words
  const parts = words
    .split(folder)
    .map((part, at, all) => (at < all.length - 1 ? part.replace(/[\w.~/-]*$/, '') : part))
  return parts.join('').replaceAll('./', '')
}

export function haveSameWords(was: Leaf, is: Leaf): boolean {
  const isPlain = was.kind === is.kind && was.content === is.content && !was.content.includes('${')
  if (isPlain) return true
  const [earlier, later] = [readWords(was), readWords(is)]
  return earlier === later || omitSkillFolder(earlier, was) === omitSkillFolder(later, was)
}

export const findAlteredWords: Clause = (proof) =>
  proof.pairs.filter(({was, is}) => !haveSameWords(was, is)).map(({was}) => fault(was, 'this text would be altered'))

/** Two roots may each get the same text back, but no file gets it twice unless as a copy. */
export const findDoubledText: Clause = ({pairs}) => {
  const moved = pairs.filter(({isCopy}) => !isCopy)
  return [...groupBy(moved, ({was}) => was)]
    .filter(([, places]) => new Set(places.map(({is}) => is.file)).size < places.length)
    .map(([was]) => fault(was, 'this text would be doubled'))
}

/** A link that led nowhere may come to life, and the name of a section may become a link to it. */
export function keepsLinks(earlier: (string | undefined)[], later: (string | undefined)[]): boolean {
  let from = 0
  const areKept = earlier.every((link) => link === undefined || (from = later.indexOf(link, from) + 1) > 0)
  const isExpected = (link: string | undefined): boolean => !link || link.startsWith('#') || earlier.includes(link)
  return areKept && (later.every(isExpected) || earlier.includes(undefined))
}

export const findBrokenLinks: Clause = ({pairs, before, after}) =>
  pairs
    .filter(({was, is}) => !keepsLinks(readLinks(before, was), readLinks(after, is)))
    .map(({was}) => fault(was, 'a link in this text would no longer lead where it does'))

/** Claude Code leaves the comments out of an always-on file, and sends all of a skill. */
export function isOnDemand(path: string): boolean {
  return nameOf(path) === 'SKILL.md' || /(?:^|\/)references\/[^/]+$/.test(path)
}

export const findRevealedComments: Clause = ({pairs}) =>
  pairs
    .filter(({was}) => was.kind === 'html' && !was.nesting && isCommentedOut(was.content))
    .filter(
      ({was, is}) =>
        isOnDemand(is.file.path) && !isOnDemand(was.file.path) && !/(?:^|\/)skills\/[^/]+$/.test(was.file.path)
    )
    .map(({was}) => fault(was, 'this comment is hidden from the model, and would reach it'))
