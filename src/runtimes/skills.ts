import {readFrontMatter} from '../document/front-matter.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, filesBelow, kindAt, listFolder, type Entry, type Snapshot} from '../workspace/snapshot.js'

export interface Skill {
  /** Its folder's name. */
  name: string
  description: string
  /** The real path of its SKILL.md. */
  path: string
  /** The path of its SKILL.md through any links. */
  foundAt: string
  /** False if `disable-model-invocation` takes it out of the listing. */
  listed: boolean
  frontMatter: Record<string, unknown>
  /** What Claude Code lists if there is no description. */
  firstLine: string
  personal?: boolean
}

function readSkillHead(entry: Entry): Omit<Skill, 'name' | 'path' | 'foundAt'> {
  const {data, body} = readFrontMatter(entry.type === 'file' ? entry.text : '')
  return {
    description: typeof data.description === 'string' ? data.description.trim() : '',
    listed: !/^(?:true|yes|on|1)$/i.test(String(data['disable-model-invocation'])),
    frontMatter: data,
    firstLine: /[^\s#].{0,99}/.exec(body)?.[0] ?? ''
  }
}

/** Reads a file as a skill. A command and a subagent have the same form. */
export function readSkillFile(snapshot: Snapshot, foundAt: string, name: string): Skill[] {
  const file = fileAt(snapshot, foundAt)
  const entry = file && snapshot.entry(file.path)
  return file && entry ? [{name, path: file.path, foundAt, ...snapshot.cache.get(readSkillHead, entry)}] : []
}

/** Reads the skills at most `depth` levels below a folder such as `.claude/skills`, through any links. */
export function readSkillsBelow(snapshot: Snapshot, folder: string, depth: number = 1): Skill[] {
  return listFolder(snapshot, folder).flatMap((name) => {
    const [path, own] = [join(folder, name), readSkillFile(snapshot, join(folder, name, 'SKILL.md'), name)]
    const isGroup = own.length === 0 && depth > 1 && !name.startsWith('.') && kindAt(snapshot, path) === 'folder'
    return isGroup ? readSkillsBelow(snapshot, path, depth - 1) : own
  })
}

/** Gives the package that a skill belongs to, which is where its triggers' paths start. */
export function findSkillPackage({foundAt}: Skill): string {
  return foundAt.replace(/(?:^|\/)\.\w+\/skills\/.*/, '')
}

/** Lists the paths of a skill's text: its SKILL.md, then its references. */
export function listPages(snapshot: Snapshot, {path}: Pick<Skill, 'path'>): string[] {
  return [path, ...filesBelow(snapshot, join(folderOf(path), 'references')).filter((file) => file.endsWith('.md'))]
}

/** Most clients but Claude Code take a skill by the name that it gives, and only if it has a description. */
export function keepDeclared<T extends Skill>(skills: T[]): T[] {
  return skills
    .filter(({description}) => description)
    .map((skill) => (typeof skill.frontMatter.name === 'string' ? {...skill, name: skill.frontMatter.name} : skill))
}

export function writeListingEntry({name, description}: Pick<Skill, 'name' | 'description'>): string {
  return `- ${name}: ${description}\n`
}
