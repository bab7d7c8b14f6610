// Valid skills that do not reach the model as their author meant.
import {groupBy, unique} from '../../collections.js'
import {readFrontMatter} from '../../document/front-matter.js'
import {readClaudeSkills, readClaudeDefinitions, isListed} from '../../runtimes/claude-listing.js'
import {claudeCode} from '../../runtimes/claude.js'
import {toStrings, readFileText} from '../../runtimes/settings.js'
import {builtInCommands, reservedWord} from '../../runtimes/skill-spec.js'
import {readSkillsBelow, type Skill} from '../../runtimes/skills.js'
import {joinAlongChain, uniqueByPath} from '../../runtimes/sources.js'
import {folderOf, isWithin, join} from '../../workspace/paths.js'
import {kindAt, kindOf, namesIn, resolve, type Snapshot} from '../../workspace/snapshot.js'
import {findKeyLine, type Problem} from '../finding.js'
import {quote, listRemarks} from '../remarks.js'
import type {Scope} from '../scope.js'
import {clientNames, negation} from './words.js'

function checkLink(snapshot: Snapshot, path: string): Problem[] {
  const entry = snapshot.entry(path)
  const about = (message: string, fix: string): Problem[] => [{id: 'broken-link', file: path, line: 1, message, fix}]
  if (entry?.type === 'link') {
    const real = resolve(snapshot, path)
    const isDead = real !== undefined && !kindAt(snapshot, path) && snapshot.ignored([real, `${real}/x`]).size === 0
    return isDead ? about(`This link leads to ${entry.target}, which does not exist.`, 'Correct or delete it.') : []
  }
  const isPath = entry && /^[\w./-]{1,200}$/.test(entry.text) && kindAt(snapshot, join(folderOf(path), entry.text))
  return isPath
    ? about(
        `This was a link to ${entry.text}, and is now a file that holds only that path.`,
        'Make it a link again. On Windows, turn on Developer Mode and set `core.symlinks` in git.'
      )
    : []
}

function findBrokenSymlinks({snapshot, folder, clients}: Scope, stores: string[]): Problem[] {
  const inside = stores.flatMap((store) => {
    const real = resolve(snapshot, store)
    return real === undefined ? [] : namesIn(snapshot, real).map((name) => join(real, name))
  })
  const skipped = clients.flatMap((client) =>
    (client.refusesSkillLinks ? client.skillFolders.map((name) => join(folder, name)) : []).flatMap((store) => {
      const listed = client.skills({snapshot, folder}).map(({path}) => path)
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
  const message = `In YAML " #" starts a comment, so the description ends after ${quote({text: description.slice(-40)})}.`
  return [
    {id: 'cut-description', file: path, line: findKeyLine(text, 'description'), message, fix: 'Put it in quotes.'}
  ]
}

function checkName(snapshot: Snapshot, {name, path: file, description}: Skill): Problem[] {
  const at = (key: string): number => findKeyLine(readFileText(snapshot, file) ?? '', key)
  const [tag] = /<\/?[a-z][\w-]*\s*\/?>/i.exec(description) ?? []
  const problems: Problem[] = []
  if (builtInCommands.has(name)) {
    const message = `Claude Code has a /${name} of its own, and only one of the two can have that name.`
    problems.push({
      id: 'shadowed-command',
      file,
      line: at('name'),
      message,
      fix: 'Rename the skill, unless that is meant.'
    })
  }
  if (reservedWord.test(name) || tag) {
    const message = `claude.ai and the Claude API reject a skill with ${tag ? `a tag, ${tag}, in its description` : '"claude" or "anthropic" in its name'}. Claude Code takes it.`
    const fix = `To upload it there, ${tag ? 'drop the angle brackets' : 'rename it'}.`
    problems.push({id: 'rejected-skill', file, line: at(tag ? 'description' : 'name'), message, fix})
  }
  return problems
}

/** A slash command in the text is for the user to type, and a path can be read, so only the plain name counts. */
function reliedOn({snapshot, folder, pages}: Scope, hidden: Skill[]): Problem[] {
  if (hidden.length === 0) return []
  const told = pages
    .flatMap(listRemarks)
    .filter(({text}) => /\b(?:use|invoke|load)\b/i.test(text) && !negation.test(text))
  const subagents = readClaudeDefinitions({snapshot, folder}, '.claude/agents')
  return hidden.flatMap(({name, path}) => {
    const isNamed = (text: string): boolean => text.replace(/[`*"]/g, '').includes(` ${name} skill`)
    const preloading = subagents
      .filter(({frontMatter}) => toStrings(frontMatter.skills).join().split(/,\s*/).includes(name))
      .map((agent) => ({file: agent.path, line: findKeyLine(readFileText(snapshot, agent.path) ?? '', 'skills')}))
    return [...told.filter(({text}) => isNamed(text) && !text.includes(`/${name}`)), ...preloading].map(
      ({file, line}) => ({
        id: 'disabled-skill' as const,
        file,
        line,
        message: `This relies on the skill ${name}, which the model may not invoke.`,
        fix: `Take \`disable-model-invocation\` out of ${path} and any override out of the settings, or give the path to read.`
      })
    )
  })
}

/** Copies for different clients differ on purpose in their front matter, and in those clients' names and paths. */
function findDriftedCopies(snapshot: Snapshot, skills: Skill[]): Problem[] {
  const listWords = ({path}: Skill): string[] =>
    readFrontMatter(readFileText(snapshot, path) ?? '')
      .body.replace(/<!--.*?-->/gs, '')
      .replace(clientNames, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  return [...groupBy(skills, ({foundAt}) => foundAt.replace(/\.\w+\/skills\//, '')).values()].flatMap(
    ([first, ...rest]) => {
      const pointsTo = (a: Skill, b: Skill): boolean => readFileText(snapshot, a.path)?.includes(b.foundAt) === true
      return rest
        .filter((copy) => first && listWords(copy).join() !== listWords(first).join())
        .filter((copy) => first && !pointsTo(copy, first) && !pointsTo(first, copy))
        .slice(0, 1)
        .map((copy) => ({
          id: 'drifted-skill' as const,
          file: copy.path,
          line: 1,
          message: `This skill differs from its copy at ${first?.path}, so clients get different instructions.`,
          fix: 'Keep one folder, and make the other a link to it.'
        }))
    }
  )
}

export function findUnreachedSkills(scope: Scope): Problem[] {
  const {snapshot, folder, clients} = scope
  const stores = joinAlongChain(
    folder,
    unique(['.claude/skills', '.agents/skills', ...clients.flatMap((it) => it.skillFolders)])
  )
  const all = uniqueByPath(stores.flatMap((store) => readSkillsBelow(snapshot, store)))
  const claudes = clients.includes(claudeCode) ? readClaudeSkills({snapshot, folder}) : []
  const hidden = claudes.filter((skill) => !skill.frontMatter.paths && !isListed({snapshot, folder}, skill))
  return [
    ...findBrokenSymlinks(scope, stores),
    ...all.flatMap((skill) => findCutDescription(snapshot, skill)),
    ...claudes.flatMap((skill) => checkName(snapshot, skill)),
    ...reliedOn(scope, hidden),
    ...findDriftedCopies(snapshot, all)
  ]
}
