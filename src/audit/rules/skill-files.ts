import {unique} from '../../collections.js'
import {readFrontMatter} from '../../document/front-matter.js'
import {templateHazards} from '../../document/template.js'
import {claudeCode} from '../../runtimes/claude.js'
import {joinAlongChain} from '../../runtimes/files.js'
import {findSkillProblems, namePattern, skillLimits} from '../../runtimes/skill-spec.js'
import {folderOf, join, nameOf} from '../../workspace/paths.js'
import {fileAt, filesBelow, kindAt, listFolder, resolve, type Snapshot} from '../../workspace/snapshot.js'
import {adviseShrinking} from '../advice.js'
import {findLine, type Problem} from '../finding.js'
import {readPage, type Scope} from '../scope.js'

/** These keys show a skill to be a command, whose author means its placeholders. */
const commandKeys = ['argument-hint', 'arguments', 'disable-model-invocation', 'user-invocable']
const notASkill = /^(?:readme|index|agents|claude|license|changelog|contributing)\.md$|^[_.]/i

function checkPlace(snapshot: Snapshot, path: string): Problem[] {
  if (kindAt(snapshot, path) === 'file') {
    if (!/\.md$/i.test(path) || notASkill.test(nameOf(path))) return []
    const home = /^skill\.md$/i.test(nameOf(path)) ? path.replace(/[^/]*$/, '<name>') : path.slice(0, -3)
    const message = 'A skill is a folder; no client loads a file that lies directly in the skills folder.'
    const fix = `Move it to ${home}/SKILL.md, with a name and a description in its front matter.`
    return [{id: 'flat-skill', file: path, line: 1, message, fix}]
  }
  const isClaudes = /(?:^|\/)\.claude\/skills\/[^/]+$/.test(path)
  return filesBelow(snapshot, path)
    .filter((file) => /^skill\.md$/i.test(nameOf(file)) && (isClaudes || nameOf(file) !== 'SKILL.md'))
    .map((file) => ({
      id: 'invalid-skill',
      file,
      line: 1,
      message: 'This skill is not found: its file must be SKILL.md, in capitals, one folder below the skills folder.',
      fix: 'Rename or move it.'
    }))
}

/** Claude Code takes a missing name from the folder, so only a skill that another client lists needs one. */
function checkValidity(name: string, path: string, text: string, needsName: boolean): Problem[] {
  const isNamed = needsName || 'name' in readFrontMatter(text).data
  const problems = findSkillProblems(name, isNamed ? text : text.replace(/^\uFEFF?---\s*\n/, `$&name: "${name}"\n`))
  if (problems.length === 0) return []
  const fix = !namePattern.test(name)
    ? 'Give its folder and its `name` one name of lower-case letters, digits and hyphens.'
    : `Give it front matter with \`name: ${name}\` and a description, and quote any value that holds a colon or a bracket.`
  return [
    {id: 'invalid-skill', file: path, line: 1, message: `This is not a valid skill: ${problems.join('; ')}.`, fix}
  ]
}

function checkSubstitutions(snapshot: Snapshot, path: string, text: string): Problem[] {
  if (!/\$\d|!`|[`~]!/.test(text)) return []
  const {data} = readFrontMatter(text)
  const isCommand = commandKeys.some((key) => data[key]) || text.includes('$ARGUMENTS')
  return readPage(snapshot, path).flatMap(({document}) => {
    const hazards = document.blocks.filter(({pin}) => pin !== 'front-matter').flatMap(templateHazards)
    const found = hazards.filter(({start}) => {
      const rest = document.text.slice(start, start + 6)
      if (rest.startsWith('!')) return !isCommand && !data['allowed-tools']
      // Claude Code leaves `$1.50` alone, and `$69` unless it gets seventy arguments.
      return /^\$1?\d(?!\w|\.\d)/.test(rest) && (!isCommand || /^\$\d[\d,]\d?/.test(rest))
    })
    const [first] = found
    if (!first) return []
    const shown =
      /^(?:\$[\d.,]*\d|!(?:`[^`\n]*`?)?)/.exec(document.text.slice(first.start, first.start + 80))?.[0] ?? ''
    const effect = shown.startsWith('!') ? 'runs as a shell command' : 'can be replaced by an argument'
    return {
      id: 'unsafe-skill',
      file: path,
      line: findLine(document.text, first.start),
      message: `${shown} ${effect} when Claude Code loads this skill${found.length > 1 ? ` (and ${found.length - 1} more)` : ''}.`,
      fix: first.escapable
        ? 'Put a backslash in front of it.'
        : 'Move that text to a file in references/, which Claude Code leaves as it is.'
    }
  })
}

function checkLength(scope: Scope, path: string, text: string, isClaudes: boolean): Problem[] {
  const {body, data} = readFrontMatter(text)
  // A licence marks a skill from elsewhere, whose next update would undo a split.
  if (data.license) return []
  const lines = body.trimEnd().split('\n').length
  const isCut = isClaudes && body.length > skillLimits.characters
  if (lines <= skillLimits.lines && !isCut) return []
  const message = isCut
    ? `This skill has ${body.length.toLocaleString('en-US')} characters, and after compaction Claude Code brings back only the first 20,000.`
    : `This skill has ${lines} lines, all loaded when it opens; the specification advises at most ${skillLimits.lines}.`
  return [{id: 'long-skill', file: path, line: 1, message, fix: adviseShrinking(scope, path)}]
}

/** Finds skills that are invalid, lie where no client looks, or change when they are loaded. */
export function checkSkillFiles(scope: Scope): Problem[] {
  const {snapshot, folder, clients} = scope
  const others = clients.filter((client) => client !== claudeCode)
  const shared = new Set(others.flatMap((client) => client.listSkills({snapshot, folder})).map(({path}) => path))
  const claudes = new Set(scope.claudeSkills.map(({path}) => path))
  const stores = joinAlongChain(folder, unique(clients.flatMap(({skillFolders}) => skillFolders)))
  const paths = unique(stores.flatMap((store) => resolve(snapshot, store) ?? [])).flatMap((store) =>
    listFolder(snapshot, store).map((name) => join(store, name))
  )
  return paths.flatMap((path) => {
    const file = fileAt(snapshot, join(path, 'SKILL.md'))
    if (!file) return checkPlace(snapshot, path)
    const isClaudes = claudes.has(file.path)
    return [
      ...checkValidity(nameOf(folderOf(file.path)) || nameOf(path), file.path, file.text, shared.has(file.path)),
      ...(isClaudes ? checkSubstitutions(snapshot, file.path, file.text) : []),
      ...checkLength(scope, file.path, file.text, isClaudes)
    ]
  })
}
