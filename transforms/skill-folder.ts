import type {Cache} from '../src/cache.js'
import {freeSlug} from '../src/describe/slug.js'
import {fill, type Phrases} from '../src/document/phrases.js'
import type {Page, Piece} from './page.js'

/** The files that a skill gathers beside its SKILL.md. */
export interface SkillFolder {
  /** Its real path. */
  path: string
  phrases: Phrases
  references: Page[]
  /** Their names, without the extension. */
  stems: Set<string>
  cache: Cache
}

/** Files the pieces under references/, and gives a link to them. */
export function addReference(folder: SkillFolder, title: string, pieces: Piece[]): string {
  const path = `references/${freeSlug(title, 'part', folder.stems)}.md`
  folder.references.push({path: `${folder.path}/${path}`, pieces})
  return path
}

export function pointerTo(folder: SkillFolder, path: string): string {
  return fill(folder.phrases.readNow, `[${path}](${path})`)
}
