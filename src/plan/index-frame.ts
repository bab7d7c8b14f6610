import {fill} from '../document/phrases.js'
import type {Remainder} from './resolved.js'

/** The heading and the lead of a new index. `folder` is the package's, and `asCode` puts it in backticks. */
export function indexFrame(
  {source, indexed}: Remainder,
  folder: string,
  asCode: (text: string) => string
): {title: string; lead: string} {
  const {indexHeading, indexLead, pathsFrom} = (indexed[0]?.source ?? source).phrases
  const isTaken = source.document.sections.some(({title}) => title.toLowerCase() === indexHeading.toLowerCase())
  return {
    title: isTaken ? `${indexHeading} (index)` : indexHeading,
    lead: folder ? `${indexLead} ${fill(pathsFrom, asCode(`${folder}/`))}` : indexLead
  }
}
