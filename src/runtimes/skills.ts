import {readFrontMatter} from '../document/front-matter.js'
import {join} from '../workspace/paths.js'
import {fileAt, namesIn, type Entry, type Snapshot} from '../workspace/snapshot.js'

export interface Skill {
  /** Its folder's name. */
  name: string
  description: string
  /** The real path of its SKILL.md. */
  path: string
  /** False if `disable-model-invocation` takes it out of the listing. */
  listed: boolean
}

function headOf(entry: Entry): Pick<Skill, 'description' | 'listed'> {
  const {data} = readFrontMatter(entry.type === 'file' ? entry.text : '')
  const description = typeof data.description === 'string' ? data.description.trim() : ''
  return {description, listed: data['disable-model-invocation'] !== true}
}

/** The skills one level below a folder such as `.claude/skills`, through any links. */
export function skillsIn(snapshot: Snapshot, folder: string): Skill[] {
  return namesIn(snapshot, folder).flatMap((name) => {
    const file = fileAt(snapshot, join(folder, name, 'SKILL.md'))
    const entry = file && snapshot.entry(file.path)
    return file && entry ? [{name, path: file.path, ...snapshot.cache.get(headOf, entry)}] : []
  })
}

export function listingEntry({name, description}: Pick<Skill, 'name' | 'description'>): string {
  return `- ${name}: ${description}\n`
}
