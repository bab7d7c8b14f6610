import type {AnchorMap} from '../edits/relink.js'
import {overlaps} from '../judge/lexical.js'
import {sum, unique} from '../collections.js'
import {configName, readConfig} from '../config/config.js'
import type {Block} from '../document/blocks.js'
import {conflictName} from '../document/pairs.js'
import {fallsBack, hasClaudeFile, findHiddenFolders, describeHiddenFolders} from '../layout/hidden.js'
import {describeGenerator} from '../layout/signs.js'
import {hookSettings} from '../logic/hook/settings.js'
import type {HookRule} from '../logic/hooks.js'
import type {Note} from '../note.js'
import {ownSources, type JudgedPackage, type JudgedSource} from '../plan/judged.js'
import {existingSkills} from '../plan/names.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import {explainWhyFixed} from '../plan/rulings.js'
import {describeListingShortage} from '../runtimes/claude-listing.js'
import {readSkillWhen} from '../triggers/when.js'
import {countTokens} from '../tokens/count.js'
import {chainOf, folderOf, join, nameOf} from '../workspace/paths.js'
import {fileAt, onDisk, type Change, type Snapshot} from '../workspace/snapshot.js'
import {inboundLinks} from './inbound-links.js'
import {aboutReaders, aboutReviewBot, aboutSubfolders} from './readers.js'

/** What came of a plan. */
export interface Outcome {
  changes: Change[]
  after: Snapshot
  anchors: AnchorMap
  hooks: HookRule[]
  /** Why the judge made no split, if it has said. */
  reason?: string
  /** The packages around it are being migrated too. */
  inBatch: boolean
}

const mostLinesNamed = 8

/** What is wrong with a block, so that the headings in it or below it are not seen. */
function faultOf({node, text, pin}: Block): string | undefined {
  if (pin === 'unclosed') {
    const what = node.type === 'code' ? 'code fence' : 'HTML block'
    return `This ${what} seems to be unclosed, so the headings in it do not count and its section stays. Close it and run again.`
  }
  const hidesHeading = node.type === 'html' && !pin && /^<(?!pre|script|style|textarea)[a-z][^\n]*\n#{1,6} /i.test(text)
  return hidesHeading
    ? 'The heading below this tag is part of an HTML block, so it starts no section. Put a blank line between them.'
    : undefined
}

/** What the user should know of a source, whether or not anything moves. */
function aboutSource({document, name, locate, judgement}: JudgedSource): Note[] {
  const {blocks, pairs, sections} = document
  const regions = pairs
    .filter(({kind, name: region, open, close}) => kind === 'region' && (region === conflictName || close - open > 3))
    .map(({name: region, open, close}) => {
      const tokens = sum(blocks.slice(open, close + 1).map(({text}) => countTokens(text)))
      const message =
        region === conflictName
          ? 'A merge conflict starts here, and stays whole. Resolve it, and run the command again.'
          : `Another tool manages the region that starts here, so its ${tokens} tokens stay in this file, for the clients that read it.`
      return {...locate(blocks[open]?.line ?? 1), message}
    })
  const faults = blocks.flatMap((block) => {
    const message = faultOf(block)
    return message ? [{...locate(block.line), message}] : []
  })
  const hiding = pairs
    .filter(
      ({kind, name, open, close}) =>
        kind === 'example' &&
        name.toLowerCase() === '<details>' &&
        blocks.slice(open, close).some(({node}) => node.type === 'heading')
    )
    .slice(0, 1)
    .map(({open}) => ({
      ...locate(blocks[open]?.line ?? 1),
      message: 'Headings inside <details> start no section. To split at them, put each above its tag.'
    }))
  const message =
    'Guardrails cannot be recognised in its language. Read what moves, and mark rules with <!-- skillshift: keep -->.'
  return [
    ...regions,
    ...faults,
    ...hiding,
    ...(sections.length > 0 && !judgement.language ? [{file: name, message}] : [])
  ]
}

/** One note for all the lines that call their file CLAUDE.md, and are in another now. */
function selfNames({document, path, locate, judgement}: JudgedSource): Note[] {
  if (!document.text.includes('CLAUDE.md')) return []
  const naming = judgement.statements.filter(
    ({form, text}) => form !== 'code' && /(?<![\w/~.-])(?:\.\/)?CLAUDE\.md(?!`? files)/.test(text)
  )
  const [first, ...rest] = unique(naming.map(({line}) => line))
    .map(locate)
    .filter(({file}) => file !== path && /^claude\.md$/i.test(nameOf(file)))
  if (!first) return []
  const lines =
    rest
      .slice(0, mostLinesNamed)
      .map(({line}) => line)
      .join(', ') + (rest.length > mostLinesNamed ? ' and more' : '')
  const also = rest.length > 0 ? `, and at ${rest.length > 1 ? 'lines' : 'line'} ${lines}` : ''
  const message = `This line names CLAUDE.md, whose text is now in ${path} and the skills. Check that it still holds${rest.length > 0 ? ' here' : ''}${also}.`
  return [{...first, message}]
}

/** What a new CLAUDE.md changes in the files that Claude Code loads. A batch looks after the other packages itself. */
function aboutLoading({afterUpkeep, layout: {bridge, folder}}: JudgedPackage, {after, inBatch}: Outcome): Note[] {
  if (!bridge?.agents || hasClaudeFile(afterUpkeep, folder)) return []
  if (!fallsBack(onDisk(afterUpkeep), folder)) {
    const message =
      'Claude Code has not been loading this file, and will through the new CLAUDE.md. So the figures are those of Codex.'
    return [{file: bridge.agentsPath, message}]
  }
  return inBatch ? [] : describeHiddenFolders(findHiddenFolders(afterUpkeep, after, [folder]))
}

function aboutListing({afterUpkeep, layout}: JudgedPackage, {moves}: ResolvedPlan, {after, inBatch}: Outcome): Note[] {
  const made = moves.filter(({destination, host}) => destination === 'skill' && !host)
  if (made.length === 0 || layout.isForApi) return []
  const skills = [...existingSkills(afterUpkeep, layout), ...made]
  const paths = new Map(made.map(({name, path}) => [name, path]))
  const twins = overlaps(skills).flatMap(([a, b]) => {
    const file = paths.get(b) ?? paths.get(a)
    const message = `The skills ${a} and ${b} would answer the same requests. Merge them, or sharpen their descriptions.`
    return file ? [{file, message}] : []
  })
  const shortage = describeListingShortage({snapshot: after, folder: layout.folder})
  const above =
    inBatch && layout.folder ? describeListingShortage({snapshot: after, folder: folderOf(layout.folder)}) : undefined
  // A batch has given the same advice for the package above.
  return shortage && shortage.fix !== above?.fix
    ? [...twins, {file: layout.store, message: `${shortage.message} ${shortage.fix}`}]
    : twins
}

function aboutHosts({moves}: ResolvedPlan): Note[] {
  const message =
    'This gains text at its end. Its description, its triggers and its index line are as they were, so see that they cover it.'
  return moves.filter(({host, excerpts}) => host && excerpts.length > 0).map(({path}) => ({file: path, message}))
}

/** A section that a skill has in other words, as after an old branch was squashed. */
function aboutRivals(source: JudgedSource): Note[] {
  return [...source.holders].flatMap(([section, {isSame}]) => {
    const obstacle = isSame || section.marker ? undefined : explainWhyFixed(source, section)
    return obstacle?.startsWith('is in the skill')
      ? [{...source.locate(section.heading.line), message: `"${section.title}" stays, since it ${obstacle}.`}]
      : []
  })
}

const namesItself = /\b(?:this (?:file|document)|here|(?:CLAUDE|AGENTS)\.md)\b/i
const placesDetails =
  /\b(?:details?|deep[- ]dives?|long[- ]form|detailed \w+)\b.{0,60}\b(?:belongs?|go(?:es)?|lives?) (?:in|under|to)\b|\b(?:put|move|keep) (?:\w+ )?(?:details?|detailed \w+) (?:in|under|to)\b/i

/** The file's own rule on where details belong may ask for another place than skills. */
function aboutOwnPlace({judgement, locate}: JudgedSource): Note[] {
  const found = judgement.statements.find(
    ({text, previous}) => placesDetails.test(text) && namesItself.test(`${previous} ${text}`) && !/skill/i.test(text)
  )
  return found
    ? [
        {
          ...locate(found.line),
          message: `It says where details belong: "${found.text.slice(0, 160)}" See that skills agree with that.`
        }
      ]
    : []
}

function aboutIgnoredFiles({afterUpkeep}: JudgedPackage, {changes, inBatch}: Outcome): Note[] {
  // The files that get the author's text are checked with the flows, so a batch asks git only where there are others.
  const written = changes.filter(({after, path}) => after && !(inBatch && /\.md$/.test(path))).map(({path}) => path)
  const [first, ...rest] = afterUpkeep.ignored(written)
  const named = rest.slice(0, 3).join(', ') + (rest.length > 3 ? ` and ${rest.length - 3} more` : '')
  const message = `Git ignores this${named && `, and also ${named}`}, so nobody else will get it. To share it, add it with \`git add -f\`.`
  return first ? [{file: first, message}] : []
}

function aboutBot({layout: {kind, isForApi}, sources: [root]}: JudgedPackage): Note[] {
  if (!root || isForApi) return []
  const message =
    kind === 'prompt'
      ? "If this is a bot's prompt, add `--for api`. Without that, only an agent that can read files can open the skills."
      : `This reads like a bot's prompt. If an application sends it, run \`skillshift migrate ${root.name} --for api\`.`
  const isLikely = kind === 'prompt' || (kind === 'project' && root.isForBot)
  return isLikely ? [{file: root.name, message}] : []
}

/** A bot's skills must be shipped with its prompt. */
function aboutDocker({afterUpkeep, layout}: JudgedPackage): Note[] {
  const files = layout.isForApi
    ? chainOf(layout.folder).flatMap((folder) => fileAt(afterUpkeep, join(folder, 'Dockerfile')) ?? [])
    : []
  const prompt = nameOf(layout.roots[0] ?? '')
  return files
    .filter(({text}) => text.includes(prompt) && !text.includes(nameOf(layout.store)))
    .map(({path}) => ({
      file: path,
      message: `It copies ${prompt} by name. Have Docker copy ${layout.store} too, or the bot will lack its skills.`
    }))
}

/** Where an option does less than the user may believe. */
function aboutOptions(
  {afterUpkeep, layout}: JudgedPackage,
  {plan: {options}}: ResolvedPlan,
  {changes, hooks, after}: Outcome
): Note[] {
  const notes: Note[] = []
  if (options.hooks && hooks.length === 0) {
    const message = 'No rule here names a command or a path in a way that a hook can enforce, so none is installed.'
    notes.push({file: layout.roots[0] ?? layout.folder, message})
  }
  const hasTriggers = ({path}: {path: string}): boolean =>
    Object.values(readSkillWhen(fileAt(after, path)?.text ?? '')).flat().length > 0
  if (options.deliver && changes.length > 0 && !existingSkills(after, layout).some(hasTriggers)) {
    const message =
      'No skill here has triggers, so the hook delivers nothing until one gets `when-paths`, `when-commands` or `when-words`.'
    notes.push({file: layout.store, message})
  }
  for (const {path} of changes) {
    if (nameOf(path) === 'GEMINI.md' && fileAt(after, path)?.text.includes('@./AGENTS.md'))
      notes.push({
        file: path,
        message: 'Gemini CLI loads AGENTS.md twice for anyone whose own settings name it under context.fileName.'
      })
    if (path.endsWith(hookSettings.claude.path))
      notes.push({
        file: path,
        message: 'Claude Code uses these hooks only when it is started in this folder, not in one below.'
      })
    if (path.endsWith(hookSettings.codex.path))
      notes.push({file: path, message: 'Codex skips this hook, in silence, until you trust it there.'})
  }
  const others = options.agents?.filter((id) => id !== 'claude' && id !== 'codex') ?? []
  if (others.length > 0 && changes.length > 0 && layout.folder === '' && !readConfig(afterUpkeep, '').agents) {
    const message = `To have \`check\` and later runs cover ${others.join(', ')} too, list the clients under "agents" here.`
    notes.push({file: configName, message})
  }
  return notes
}

export function notesOn(judged: JudgedPackage, resolved: ResolvedPlan, outcome: Outcome): Note[] {
  const {afterUpkeep, layout, bridge} = judged
  const {changes, anchors} = outcome
  const sources = ownSources(judged)
  const agents = (resolved.plan.notes ?? []).map(({file, line, text}) => ({
    file,
    line,
    message: `The agent notes: ${text}`
  }))
  const isMoving = resolved.moves.length > 0
  const always = [
    ...(isMoving ? sources.flatMap(aboutOwnPlace) : []),
    ...agents,
    ...resolved.notes,
    ...sources
      .flatMap(aboutRivals)
      .filter((note) => !resolved.notes.some(({file, line}) => file === note.file && line === note.line)),
    ...sources.flatMap(aboutSource),
    ...layout.notes.filter(() => changes.length > 0 || !layout.bridge),
    ...(isMoving || !sources[0]?.isMigrated ? aboutBot(judged) : [])
  ]
  const aboutChanges = (): Note[] => [
    ...judged.inputs.flatMap(
      (file) =>
        (sources.some(({name}) => name === file.path) && describeGenerator(afterUpkeep, layout.folder, file)) || []
    ),
    ...(layout.why ? [layout.why] : []),
    ...bridge.notes,
    ...(outcome.inBatch ? [] : aboutSubfolders(judged)),
    ...aboutLoading(judged, outcome),
    ...aboutDocker(judged),
    ...aboutIgnoredFiles(judged, outcome),
    ...aboutHosts(resolved),
    ...sources.flatMap(selfNames),
    ...inboundLinks(judged, anchors, new Set(changes.map(({path}) => path))),
    ...aboutReaders(judged, resolved, changes),
    ...aboutReviewBot(judged, resolved),
    ...aboutListing(judged, resolved, outcome)
  ]
  return [...always, ...(changes.length > 0 ? aboutChanges() : []), ...aboutOptions(judged, resolved, outcome)]
}
