// Tells what skillshift wrote in an index from what someone has typed there.
import {hashIndexEntry} from '../../transforms/index-block.js'
import {originPattern} from '../../transforms/skill.js'
import type {Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {findIndexLines, type IndexLine} from '../document/index-lines.js'
import {phrases} from '../document/phrases.js'
import {listWords} from '../document/titles.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import {listTerms} from '../judge/lexical.js'
import {join, findPackageFolder} from '../workspace/paths.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'

/** Whether an entry says only what skillshift wrote. Without a hash to tell by, it must be one phrase in the skill's own words. */
export function isUnedited({fragment, code: {value}}: IndexLine, earlier: string = ''): boolean {
  const hash = originPattern.exec(earlier)?.[2]
  if (hash === hashIndexEntry(fragment.text, value)) return true
  const words = fragment.text.replace(`\`${value}\``, '').replace(/`[^`]*\/`/g, '')
  const known = new Set(listTerms(`${value} ${hash ? (readFrontMatter(earlier).data.description as string) : earlier}`))
  return !/\n|[.!;] |[。！]/.test(words.trim()) && listTerms(words).every((term) => known.has(term))
}

/** Whether a paragraph has only sentences that skillshift writes above an index. */
function isOwnLead({text}: Fragment): boolean {
  const said = listWords(text.replace(/`[^`]*`/g, '')).join(' ')
  const rest = ({indexLead, toolLead, readPages, remindersLead, pathsFrom}: (typeof phrases)['en']): string =>
    [indexLead, toolLead, readPages, remindersLead, pathsFrom].reduce(
      (left, phrase) => left.replace(listWords(phrase).join(' '), ''),
      said
    )
  return Object.values(phrases).some((words) => rest(words).trim() === '')
}

/** Whether a fragment is an index's heading, its lead or one of its markers, as skillshift wrote it. */
export function isIndexFrame(fragment: Fragment): boolean {
  const {node, text} = fragment
  const title = text.replace(/^#+ | \(index\)$|\n[-=]+$/gm, '')
  if (node.type === 'heading') return Object.values(phrases).some(({indexHeading}) => title === indexHeading)
  return node.type === 'paragraph' ? isOwnLead(fragment) : /^<!-- (?:\/?skillshift:|markdownlint-)/.test(text)
}

export function isOwnIndexText(snapshot: Snapshot, file: ParsedFile, fragment: Fragment): boolean {
  const line = findIndexLines(file.document).find((one) => one.fragment === fragment)
  return line
    ? isUnedited(line, fileAt(snapshot, join(findPackageFolder(file.path), line.code.value))?.text)
    : isIndexFrame(fragment)
}
