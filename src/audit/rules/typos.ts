import {readConfig} from '../../config/config.js'
import {matchesHeading} from '../../config/patterns.js'
import {hasBrokenIndex, mendIndexMarkers} from '../../document/index-lines.js'
import {findMistypedMarker} from '../../document/markers.js'
import {listOtherClientFiles} from '../../layout/files.js'
import {nearest} from '../../nearest.js'
import {followImports} from '../../runtimes/imports.js'
import {aboutProject, type Snapshot} from '../../workspace/snapshot.js'
import {locateText, type Problem} from '../finding.js'
import {readPage, type Scope} from '../scope.js'

/** A migration reports these too, and has no whole scope. */
type Texts = Pick<Scope, 'snapshot' | 'folder' | 'pages'>

export function findMistypedMarkers({pages}: Texts): Problem[] {
  return pages.flatMap(({path, document}) =>
    document.blocks
      .flatMap((block) => findMistypedMarker(block) ?? [])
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

/** Lists the heading paths of every instruction file, since one config may serve many packages. */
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
      const titles = [...own, ...all].flatMap((headings) => headings.slice(-1))
      const meant = nearest(pattern, titles)
      const message = `The keep pattern "${pattern}" matches no heading.`
      const fix = meant ? `Did you mean "${meant}"?` : 'Correct it, or delete it.'
      return {id: 'unmatched-pattern', ...locateText(snapshot, path, JSON.stringify(pattern)), message, fix}
    })
}
