import {toolName} from '../document/index-lines.js'
import {fill, type Phrases} from '../document/phrases.js'
import type {Layout} from '../layout/layout.js'
import type {ParsedFile} from '../layout/sources.js'

/** The heading and the lead of a new index. `asCode` puts a word in backticks. */
export function indexFrame(
  {document}: ParsedFile,
  phrases: Phrases,
  {kind, folder, isForApi}: Layout,
  asCode: (text: string) => string
): {title: string; lead: string} {
  const {indexHeading, partsHeading, indexLead, toolLead, readPages, pathsFrom} = phrases
  const heading = kind === 'skill' ? partsHeading : indexHeading
  const title = document.sections.some((section) => section.title.toLowerCase() === heading.toLowerCase())
    ? `${heading} (index)`
    : heading
  if (kind === 'skill') return {title, lead: readPages}
  if (isForApi) return {title, lead: fill(toolLead, asCode(toolName))}
  return {title, lead: folder ? `${indexLead} ${fill(pathsFrom, asCode(`${folder}/`))}` : indexLead}
}
