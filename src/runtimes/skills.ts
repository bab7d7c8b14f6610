import {readFrontMatter} from '../document/front-matter.js'
import {join} from '../workspace/paths.js'
import {fileAt, namesIn, type Snapshot} from '../workspace/snapshot.js'

export interface Skill {
  /** Its folder's name. */
  name: string
  description: string
  /** The real path of its SKILL.md. */
  path: string
  /** False if `disable-model-invocation` takes it out of the listing. */
  listed: boolean
}

/** The skills one level below a folder such as `.claude/skills`, through any links. */
export function skillsIn(snapshot: Snapshot, folder: string): Skill[] {
  return namesIn(snapshot, folder).flatMap((name) => {
    const file = fileAt(snapshot, join(folder, name, 'SKILL.md'))
    if (!file) return []
    const {data} = readFrontMatter(file.text)
    const description = typeof data.description === 'string' ? data.description.trim() : ''
    return [{name, description, path: file.path, listed: data['disable-model-invocation'] !== true}]
  })
}

export function listingEntry({name, description}: Pick<Skill, 'name' | 'description'>): string {
  return `- ${name}: ${description}\n`
}
