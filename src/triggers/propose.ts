import type {RootContent} from 'mdast'
import {eng} from 'stopword'
import {unique} from '../collections.js'
import {covers, mentions, stemWords} from './fires.mjs'
import {findNamedCommands} from './named-commands.js'
import {findNamedPaths, writeGlob} from './named-paths.js'
import {findLoadingCommits} from './replay.js'
import type {Repository} from './repository.js'
import {findPathsOfTypes, findPathsWithWord} from './topic-paths.js'
import {lookUpTopics} from './topics.js'
import {indexTree, type Tree} from './tree.js'
import {dropCovered, type When} from './when.js'

/** Words that a heading can have whatever it is about. */
const headingWords = `about add advanced application approach architecture available basic best code codebase common
  complete component concept consideration convention core create critical current detail development directory essential
  example feature file fix flow folder general guide guideline handling high implementation important information
  instruction issue key level main management modify new note operation organization overview pattern practice principle
  process project quick recommended reference repository requirement rule run specific standard start step strategy
  status structure summary support system task tip update usage use when work workflow write command service mode src lib`
const vagueStems = new Set(stemWords(`${headingWords} ${eng.join(' ')}`))

const [mostOfEachKind, mostPathsTried] = [10, 60]
/** A trigger that may be named only in passing is dropped if more than this share of commits would fire it. */
const mostPassingShare = 0.2
/** In a title with more words than this, no one word says what the text is about. */
const mostTopicWords = 2

const trees = new WeakMap<Repository, Tree>()

/** Proposes triggers for a titled piece of text, from what it names, the real tree and the history. */
export function proposeTriggers(
  {title, text, nodes}: {title: string; text: string; nodes: RootContent[]},
  repository: Repository
): When {
  const tree = trees.get(repository) ?? indexTree(repository.files)
  trees.set(repository, tree)
  // A file's name calls for that file, and its words for nothing.
  const titleWords = findTitleWords(title.replace(/[\w./-]*\w\.(?!js\b|net\b)[a-z]{1,4}\b/g, ''))
  const isPlainTitle = titleWords.length <= mostTopicWords
  const body = text.replace(/^#+ .*/, '')
  const words = titleWords.filter(
    (word) => isPlainTitle || (mentions(body, word) && isRare({words: [word]}, repository))
  )
  const known = lookUpTopics(titleWords)
  words.push(...known.words.filter((word) => !mentions(words.join(' '), word)))
  const stems = unique(stemWords(words.join(' ')))
  const keepNarrow = (globs: string[]): string[] =>
    globs.slice(0, mostPathsTried).filter((glob) => isRare({paths: [glob]}, repository))
  const topicPaths = [
    ...findPathsOfTypes(known.types, tree),
    ...known.entries.flatMap((name) => tree.byName.get(name)?.slice(0, 3) ?? []).map(writeGlob),
    // One word of a longer title is in the names of many files by chance, and in that of a folder by design.
    ...stems.flatMap((stem) =>
      findPathsWithWord(stem, tree).filter(
        (glob) =>
          glob.endsWith('/**/*') ||
          (isPlainTitle && mentions(known.words.join(' '), stem)) ||
          titleWords.every((word) => mentions(glob, word))
      )
    )
  ]
  const paths = [
    ...findNamedPaths(title, repository, tree),
    ...keepNarrow(findNamedPaths(text, repository, tree)).slice(0, mostOfEachKind - 3),
    ...(isPlainTitle ? topicPaths : keepNarrow(topicPaths))
  ]
  return {
    paths: dropCovered(unique(paths)).slice(0, mostOfEachKind),
    commands: unique([...known.commands, ...findNamedCommands(nodes, stems, tree)]).slice(0, mostOfEachKind),
    words: unique(words).slice(0, mostOfEachKind)
  }
}

/** A segmenter is slow to make, so it is made only for a script that has no spaces. */
let segmenter: Intl.Segmenter | undefined

function splitTitle(title: string): string[] {
  if (!/[\u0e00-\u1fff\u3040-\u9fff]/.test(title)) return title.match(/[\p{L}\p{M}\d_]+(?:[.'’][\p{L}\d]+)*/gu) ?? []
  segmenter ??= new Intl.Segmenter('en', {granularity: 'word'})
  return [...segmenter.segment(title)].map(({segment}) => segment)
}

function findTitleWords(title: string): string[] {
  // In Japanese, a word in hiragana alone is grammar.
  const isContent = (word: string): boolean => /^\p{L}./u.test(word) && !/^\p{sc=Hiragana}+$/u.test(word)
  return unique(splitTitle(title.toLowerCase())).filter(
    (word) => isContent(word) && !vagueStems.has(stemWords(word).join())
  )
}

/** Whether few commits would fire a trigger or, with no history, few files would. */
function isRare({paths = [], words = []}: Partial<When>, {files, commits}: Repository): boolean {
  if (commits.length > 0)
    return findLoadingCommits({paths, words, commands: []}, commits).length <= commits.length * mostPassingShare
  const covered = paths.flatMap((glob) => (glob.includes('*') ? files.filter((file) => covers(glob, file)) : []))
  return covered.length <= Math.max(10, files.length * mostPassingShare)
}
