// Makes a skill one text again: each reference and each program stands where the skill points to it.
import type {Nodes} from 'mdast'
import {findLicence} from '../../transforms/licence.js'
import {hasMadeTitle, originPattern} from '../../transforms/skill.js'
import {lintMarker, type Block} from '../document/blocks.js'
import {getFragments} from '../document/document.js'
import type {Fragment} from '../document/fragments.js'
import {listOwnText} from '../document/gist.js'
import {readFilling, phrases} from '../document/phrases.js'
import {listAncestors, type Section} from '../document/sections.js'
import {readProse} from '../document/sentences.js'
import {listWords} from '../document/titles.js'
import {addEdits, addFiles, type Draft} from '../edits/draft.js'
import {insert, type Drop, type DropReason, type Page, type Piece} from '../edits/edits.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {programSentence} from '../logic/programs.js'
import {folderOf, join, nameOf} from '../workspace/paths.js'
import {fileAt, kindOf} from '../workspace/snapshot.js'

const languages: Record<string, string> = {sh: 'bash', py: 'python', js: 'js', mjs: 'js', cjs: 'js'}

/** Reads what stands in the gap of one of our phrases, in any language. */
function readPhrase(key: 'readNow' | 'runScript' | 'runDecision' | 'callDecision', prose: string): string | undefined {
  return Object.values(phrases)
    .map((words) => readFilling(words[key], prose))
    .find((filling) => filling !== undefined)
}

/** Reads the target of a line that only leads to a page. A line that someone has added words to stays, with its file. */
export function readPageLink(node: Nodes): string | undefined {
  const [paragraph, more] = node.type === 'listItem' ? node.children : [node]
  if (paragraph?.type !== 'paragraph' || more) return undefined
  const link = paragraph.children.find((child) => child.type === 'link')
  const words = node.type === 'listItem' ? readProse(paragraph) : readPhrase('readNow', readProse(paragraph))
  return link && words === readProse(link) ? link.url : undefined
}

const isPagesLead = (block: Block | undefined): boolean =>
  Object.values(phrases).some(({readPages}) => readPages === block?.text)

/** Gives the depth to add to a page's headings. Released versions raised a page's heading from below the skill's title. */
function findShift({document}: ParsedFile, [top]: Section[]): number {
  const [first] = document.sections
  return first?.depth === 1 && first.title !== top?.title ? Math.max(1, (top?.depth ?? 1) - 1) : 0
}

/** Finds a title that a migration made of the skill's name. Released versions did not note that they had. */
function findMadeTitle(skill: ParsedFile, root: ParsedFile): Block | undefined {
  const [first] = skill.document.sections
  const isAuthors = ({block, node}: Fragment): boolean => !isPagesLead(block) && readPageLink(node) === undefined
  if (first?.depth !== 1 || listOwnText(skill.document, first).some(isAuthors)) return undefined
  if (originPattern.test(skill.text)) return hasMadeTitle(skill) ? first.heading : undefined
  const isInRoot = ({title}: Section): boolean =>
    root.document.sections.some((one) => !one.parent && one.title === title)
  const isName = listWords(first.title).join('-') === nameOf(folderOf(skill.path))
  return isName && !isInRoot(first) && first.children.some(isInRoot) ? first.heading : undefined
}

/**
 * Gives the draft with the skill's pages and programs inside its SKILL.md, and without its decision scripts.
 * `linking` are the files whose links to those pages must follow. A title or a licence that a migration added goes.
 */
export function inlineSkill(draft: Draft, skill: ParsedFile, root: ParsedFile, linking: Page[]): Draft {
  const [title, licence] = [findMadeTitle(skill, root), findLicence(root.document).map(({text}) => text)]
  const [snapshot, folder] = [draft.after, folderOf(skill.path)]
  const [drops, pages, scripts]: [Drop[], Set<string>, Set<string>] = [[], new Set(), new Set()]
  const readOwn = (path: string): ParsedFile | undefined => {
    const found =
      path.startsWith(`${folder}/`) && path !== skill.path && !pages.has(path) ? fileAt(snapshot, path) : undefined
    return found?.path === path && !found.fault ? parseFile(snapshot, found, true) : undefined
  }
  const omit = (reason: DropReason, file: ParsedFile, fragment: Fragment): Piece[] => {
    drops.push({reason, file, fragment})
    return []
  }
  const inlineScript = (file: ParsedFile, fragment: Fragment): Piece[] | undefined => {
    const prose = fragment.node.type === 'paragraph' ? readProse(fragment.node) : ''
    const decided = /scripts\/([\w-]+)\.mjs/.exec(
      readPhrase('runDecision', prose) ?? readPhrase('callDecision', prose) ?? ''
    )?.[1]
    const called =
      readFilling(programSentence, prose) ?? readPhrase('runScript', prose)?.replace(/^`\w+ (?!-)| <arguments>/g, '')
    const [, name = '', extension = ''] = /\/scripts\/([\w.-]+\.(\w+))`$/.exec(called ?? '') ?? []
    const code = readOwn(`${folder}/scripts/${name}`)?.document.text.replace(/\n?$/, '\n')
    const paths = decided
      ? ['mjs', 'test.mjs'].map((ending) => `${folder}/scripts/${decided}.${ending}`)
      : [`${folder}/scripts/${name}`]
    if (!decided && !code) return undefined
    for (const path of paths) if (kindOf(snapshot, path)) scripts.add(path)
    omit('generated', file, fragment)
    const fence = '`'.repeat(Math.max(2, ...(code?.match(/`+/g) ?? []).map((run) => run.length)) + 1)
    return code ? [insert('script', `${fence}${languages[extension] ?? ''}\n${code}${fence}`)] : []
  }
  /** Finds the page that a line leads to. An item counts only in the list below our own lead-in. */
  const findPage = (file: ParsedFile, line: Fragment): ParsedFile | undefined => {
    const isOurs = line.node.type !== 'listItem' || isPagesLead(file.document.blocks[line.block.index - 1])
    const link = isOurs ? readPageLink(line.node) : undefined
    return link === undefined ? undefined : readOwn(join(folderOf(file.path), link))
  }
  const leadsOnlyToPages = (file: ParsedFile, {block}: Fragment): boolean => {
    const items = getFragments(file.document, file.document.blocks.slice(block.index + 1, block.index + 2))
    return isPagesLead(block) && items.length > 0 && items.every((item) => findPage(file, item))
  }
  /** `above` are the sections that the line which leads to this file stands in. */
  const inlineFile = (file: ParsedFile, above: Section[], shift: number): Piece[] =>
    file.document.fragments.flatMap((fragment): Piece[] => {
      const {node, block, section} = fragment
      if (fragment.text === lintMarker) return []
      if (block === title) return omit('file-head', file, fragment)
      if (!section && licence.includes(block.text)) return omit('repeat', file, fragment)
      const isBound = block === section?.heading || block === section?.closingTag
      if (isBound && section?.path.every((title, at) => above[at]?.title === title))
        return omit('repeat', file, fragment)
      if (leadsOnlyToPages(file, fragment)) return omit('generated', file, fragment)
      const page = findPage(file, fragment)
      if (!page) {
        const depth = node.type === 'heading' && !block.quoted && shift ? node.depth + shift : undefined
        return inlineScript(file, fragment) ?? [{kind: 'move', file, fragment, depth, isVerbatim: true}]
      }
      pages.add(page.path)
      omit('link', file, fragment)
      const chain = file === skill && section ? [...listAncestors(section), section] : above
      const headed = chain.filter(({heading}) => heading !== title)
      return inlineFile(page, headed, node.type === 'listItem' ? findShift(page, chain) : 0)
    })
  const pieces = inlineFile(skill, [], 0)
  const inlined = addEdits(draft, {pages: [{path: skill.path, pieces}, ...linking], drops, deleted: [...pages]})
  return addFiles(
    inlined,
    [...scripts].map((path) => ({path}))
  )
}
