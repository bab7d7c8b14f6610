// Valid skills that do not reach the model as their author meant.
import {groupBy, unique} from '../../collections.js'
import {readFrontMatter} from '../../document/front-matter.js'
import {joinAlongChain, uniqueByPath} from '../../runtimes/files.js'
import {readFileText} from '../../runtimes/settings.js'
import {builtInCommands, reservedWord} from '../../runtimes/skill-spec.js'
import {readSkillsBelow, type Skill} from '../../runtimes/skills.js'
import {folderOf, isWithin, join} from '../../workspace/paths.js'
import {kindAt, kindOf, listFolder, resolve, type Snapshot} from '../../workspace/snapshot.js'
import {locateKey, quoteText, type Problem} from '../finding.js'
import type {Scope} from '../scope.js'
import {clientNames} from './words.js'

function checkLink(snapshot: Snapshot, path: string): Problem[] {
  const entry = snapshot.entry(path)
  const reportLink = (message: string, fix: string): Problem[] => [
    {id: 'broken-link', file: path, line: 1, message, fix}
  ]
  if (entry?.type === 'link') {
    const real = resolve(snapshot, path)
    const isDead = real !== undefined && !kindAt(snapshot, path) && snapshot.ignored([real, `${real}/x`]).size === 0
    return isDead
      ? reportLink(`This link leads to ${entry.target}, which does not exist.`, 'Correct or delete it.')
      : []
  }
  const isPath = entry && /^[\w./-]{1,200}$/.test(entry.text) && kindAt(snapshot, join(folderOf(path), entry.text))
  return isPath
    ? reportLink(
        `This was a link to ${entry.text}, and is now a file that holds only that path.`,
        'Make it a link again. On Windows, turn on Developer Mode and set `core.symlinks` in git.'
      )
    : []
}

function findBrokenSymlinks({snapshot, folder, clients}: Scope, stores: string[]): Problem[] {
  const inside = stores.flatMap((store) => {
    const real = resolve(snapshot, store)
    return real === undefined ? [] : listFolder(snapshot, real).map((name) => join(real, name))
  })
  const skipped = clients.flatMap((client) =>
    (client.refusesSkillLinks ? client.skillFolders.map((name) => join(folder, name)) : []).flatMap((store) => {
      const listed = client.listSkills({snapshot, folder}).map(({path}) => path)
      return readSkillsBelow(snapshot, store)
        .filter(({path}) => !isWithin(resolve(snapshot, store) ?? store, path) && !listed.includes(path))
        .map(({foundAt}): Problem => {
          const message = `${client.name} skips a link that leads out of its skills folder.`
          const fix = 'Name the target in `skills.load.allowSymlinkTargets`.'
          return {id: 'broken-link', file: folderOf(foundAt), line: 1, message, fix}
        })
    })
  )
  const paths = unique([...joinAlongChain(folder, ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md']), ...stores, ...inside])
  return [...paths.filter((path) => kindOf(snapshot, path)).flatMap((path) => checkLink(snapshot, path)), ...skipped]
}

function findCutDescription(snapshot: Snapshot, {path, description}: Skill): Problem[] {
  const text = readFileText(snapshot, path) ?? ''
  const [, written = ''] = /^description:[ \t]*([^\s"'|>#].* #\S.*?)\s*$/m.exec(text) ?? []
  if (!written.startsWith(description) || written.length <= description.length) return []
  const message = `In YAML " #" starts a comment, so the description ends after ${quoteText(description.slice(-40))}.`
  return [{id: 'cut-description', ...locateKey(snapshot, path, 'description'), message, fix: 'Put it in quotes.'}]
}

function findShadowedCommand(snapshot: Snapshot, {name, path}: Skill): Problem[] {
  if (!builtInCommands.has(name)) return []
  const message = `Claude Code has a /${name} of its own, and only one of the two can have that name.`
  const fix = 'Rename the skill, unless that is meant.'
  return [{id: 'shadowed-command', ...locateKey(snapshot, path, 'name'), message, fix}]
}

function findRejectedSkill(snapshot: Snapshot, {name, path, description}: Skill): Problem[] {
  const [tag] = /<\/?[a-z][\w-]*\s*\/?>/i.exec(description) ?? []
  if (!tag && !reservedWord.test(name)) return []
  const message = `claude.ai and the Claude API reject a skill with ${tag ? `a tag, ${tag}, in its description` : '"claude" or "anthropic" in its name'}. Claude Code takes it.`
  const fix = `To upload it there, ${tag ? 'drop the angle brackets' : 'rename it'}.`
  return [{id: 'rejected-skill', ...locateKey(snapshot, path, tag ? 'description' : 'name'), message, fix}]
}

/** Copies for different clients differ on purpose in their front matter, and in those clients' names and paths. */
function findDriftedCopies(snapshot: Snapshot, skills: Skill[]): Problem[] {
  const listSkillWords = ({path}: Skill): string[] =>
    readFrontMatter(readFileText(snapshot, path) ?? '')
      .body.replace(/<!--.*?-->/gs, '')
      .replace(clientNames, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  const pointsTo = (a: Skill, b: Skill): boolean => readFileText(snapshot, a.path)?.includes(b.foundAt) === true
  const haveDrifted = (a: Skill, b: Skill): boolean =>
    listSkillWords(a).join() !== listSkillWords(b).join() && !pointsTo(a, b) && !pointsTo(b, a)
  const copies = groupBy(skills, ({foundAt}) => foundAt.replace(/\.\w+\/skills\//, ''))
  return [...copies.values()].flatMap(([first, ...rest]) => {
    const copy = first && rest.find((other) => haveDrifted(first, other))
    if (!copy) return []
    const message = `This skill differs from its copy at ${first.path}, so clients get different instructions.`
    const fix = 'Keep one folder, and make the other a link to it.'
    return {id: 'drifted-skill', file: copy.path, line: 1, message, fix}
  })
}

export function findUnreachedSkills(scope: Scope): Problem[] {
  const {snapshot, folder, clients, claudeSkills} = scope
  const stores = joinAlongChain(
    folder,
    unique(['.claude/skills', '.agents/skills', ...clients.flatMap((it) => it.skillFolders)])
  )
  const all = uniqueByPath(stores.flatMap((store) => readSkillsBelow(snapshot, store)))
  return [
    ...findBrokenSymlinks(scope, stores),
    ...all.flatMap((skill) => findCutDescription(snapshot, skill)),
    ...claudeSkills.flatMap((skill) => findShadowedCommand(snapshot, skill)),
    ...claudeSkills.flatMap((skill) => findRejectedSkill(snapshot, skill)),
    ...findDriftedCopies(snapshot, all)
  ]
}
