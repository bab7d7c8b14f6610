import {readConfig} from '../../config/config.js'
import {matchesHeading} from '../../config/patterns.js'
import type {Document} from '../../document/document.js'
import {hasBrokenIndex, mendIndexMarkers} from '../../document/index-lines.js'
import {mistypedMarkerIn} from '../../document/markers.js'
import {listOtherClientFiles} from '../../layout/files.js'
import {nearest} from '../../nearest.js'
import {followImports} from '../../runtimes/imports.js'
import {readFileText} from '../../runtimes/settings.js'
import {aboutProject, type Snapshot} from '../../workspace/snapshot.js'
import type {Problem} from '../finding.js'
import {readPage} from '../scope.js'

interface Texts {
  snapshot: Snapshot
  folder: string
  pages: {path: string; document: Document}[]
}

export function findMistypedMarkers({pages}: Texts): Problem[] {
  return pages.flatMap(({path, document}) =>
    document.blocks
      .flatMap((block) => mistypedMarkerIn(block) ?? [])
      .map(({comment, line}) => ({
        id: 'mistyped-marker',
        file: path,
        line,
        message: `${comment} is no marker that skillshift knows, so its section stays as it is.`,
        fix: 'Write <!-- skillshift: keep --> or <!-- skillshift: move -->.'
      }))
  )
}

export function findBrokenIndexes({pages}: Texts): Problem[] {
  return pages
    .filter(({document}) => hasBrokenIndex(document.text))
    .map(({path, document: {blocks}}) => ({
      id: 'mistyped-marker',
      file: path,
      line: blocks.find(({text}) => text.includes('skillshift:index'))?.line ?? 1,
      message: 'The index has lost one of its two markers.',
      fix: mendIndexMarkers
    }))
}

/** The heading paths of every instruction file, since one config may serve many packages. */
function listAllHeadings(snapshot: Snapshot): string[][] {
  const named = snapshot.files().filter((path) => /(?:^|\/)(?:claude|agents|gemini)\.md$|\.claude\/rules\//i.test(path))
  const files = followImports(snapshot, [...named, ...listOtherClientFiles(snapshot, '')])
  return files
    .flatMap(({path}) => readPage(snapshot, path))
    .flatMap(({document}) => document.sections.map((section) => section.path))
}

/** A `move` pattern has done its work once it matches nothing, so only `keep` is checked. */
export function findUnmatchedPatterns({snapshot, folder, pages}: Texts): Problem[] {
  const {keep = [], path = ''} = readConfig(snapshot, folder)
  const own = pages.flatMap(({document}) => document.sections.map((section) => section.path))
  const isMissing = (pattern: string, headings: string[][]): boolean =>
    !headings.some((titles) => matchesHeading(pattern, titles))
  const suspects = keep.filter((pattern) => isMissing(pattern, own))
  const all = suspects.length > 0 ? aboutProject(snapshot, listAllHeadings) : []
  return suspects
    .filter((pattern) => isMissing(pattern, all))
    .map((pattern) => {
      const meant = nearest(
        pattern,
        [...own, ...all].flatMap((titles) => titles.slice(-1))
      )
      const at = (readFileText(snapshot, path) ?? '')
        .split('\n')
        .findIndex((line) => line.includes(JSON.stringify(pattern)))
      const fix = meant ? `Did you mean "${meant}"?` : 'Correct it, or delete it.'
      return {
        id: 'unmatched-pattern',
        file: path,
        line: Math.max(0, at) + 1,
        message: `The keep pattern "${pattern}" matches no heading.`,
        fix
      }
    })
}
