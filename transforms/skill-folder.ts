import {fill, type Phrases} from '../src/describe/phrases.js'
import {slugOf} from '../src/describe/name.js'
import type {Page, Piece} from './page.js'

/** The files that a skill gathers beside its SKILL.md. */
export interface SkillFolder {
  /** Its real path. */
  path: string
  /** The path by which a command reaches it from the project's root. */
  commandPath: string
  phrases: Phrases
  references: Page[]
  scripts: {path: string; text: string; mode: number}[]
  /** How many files have each stem. */
  stems: Map<string, number>
}

/** A file name without its extension that no other file in this subfolder has. */
export function freeStem(folder: SkillFolder, subfolder: string, title: string, fallback: string): string {
  const wanted = slugOf(title) || fallback
  const key = `${subfolder}/${wanted}`
  const count = (folder.stems.get(key) ?? 0) + 1
  folder.stems.set(key, count)
  return count === 1 ? wanted : freeStem(folder, subfolder, '', `${wanted}-${count}`)
}

/** Files the pieces under references/, and gives a link to them. */
export function addReference(folder: SkillFolder, title: string, pieces: Piece[]): string {
  const path = `references/${freeStem(folder, 'references', title, 'part')}.md`
  folder.references.push({path: `${folder.path}/${path}`, pieces})
  return path
}

export function pointerTo(folder: SkillFolder, path: string): string {
  return fill(folder.phrases.readNow, `[${path}](${path})`)
}
