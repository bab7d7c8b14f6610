import {findMistypedMarkers, findUnmatchedPatterns} from '../audit/rules/typos.js'
import type {Note} from '../note.js'
import {listOwnSources, type JudgedPackage} from '../plan/judged.js'

/** Names each marker or pattern that the user meant to decide a section by, and that decides nothing. */
export function describeTypos(judged: JudgedPackage): Note[] {
  const texts = {snapshot: judged.afterUpkeep, folder: judged.layout.folder, pages: listOwnSources(judged)}
  return [...findMistypedMarkers(texts), ...findUnmatchedPatterns(texts)].map(({file, line, message, fix}) => ({
    ...(texts.pages.find(({path}) => path === file)?.locate(line) ?? {file, line}),
    message: `${message} ${fix}`
  }))
}
