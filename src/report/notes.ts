import type {AnchorMap} from '../../transforms/relink.js'
import {overlaps} from '../audit/lexical.js'
import {sum, unique} from '../collections.js'
import {configName, readConfig} from '../config/config.js'
import type {Block} from '../document/blocks.js'
import {conflictName} from '../document/pairs.js'
import {fallsBack, hasClaudeFile, hiddenFolders, hiddenNotes} from '../layout/hidden.js'
import {generatorNote} from '../layout/signs.js'
import {hookSettings} from '../logic/hook/settings.js'
import type {HookRule} from '../logic/hooks.js'
import type {Note} from '../note.js'
import {holds} from '../plan/hosts.js'
import {ownSources, type JudgedPackage, type JudgedSource} from '../plan/judged.js'
import {existingSkills} from '../plan/names.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import {listingShortage} from '../runtimes/claude-listing.js'
import {countTokens} from '../tokens/count.js'
import {folderOf, nameOf} from '../workspace/paths.js'
import {fileAt, onDisk, type Change, type Snapshot} from '../workspace/snapshot.js'
import {inboundLinks} from './inbound-links.js'
import {aboutReaders, aboutSubfolders} from './readers.js'

/** What came of a plan. */
export interface Outcome {
  changes: Change[]
  after: Snapshot
  anchors: AnchorMap
  hooks: HookRule[]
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
    .filter(({kind}) => kind === 'region')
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
function aboutLoading({snapshot, layout: {bridge, folder}}: JudgedPackage, {after, inBatch}: Outcome): Note[] {
  if (!bridge?.agents || hasClaudeFile(snapshot, folder)) return []
  if (!fallsBack(onDisk(snapshot), folder)) {
    const message =
      'Claude Code has not been loading this file, and will through the new CLAUDE.md. So the figures are those of Codex.'
    return [{file: bridge.agentsPath, message}]
  }
  return inBatch ? [] : hiddenNotes(hiddenFolders(snapshot, after, [folder]))
}

function aboutListing({snapshot, layout}: JudgedPackage, {moves}: ResolvedPlan, {after, inBatch}: Outcome): Note[] {
  const made = moves.filter(({destination, host}) => destination === 'skill' && !host)
  if (made.length === 0 || layout.isForApi) return []
  const skills = [...existingSkills(snapshot, layout), ...made]
  const paths = new Map(made.map(({name, path}) => [name, path]))
  const twins = overlaps(skills).flatMap(([a, b]) => {
    const file = paths.get(b) ?? paths.get(a)
    const message = `The skills ${a} and ${b} would answer the same requests. Merge them, or sharpen their descriptions.`
    return file ? [{file, message}] : []
  })
  const shortage = listingShortage({snapshot: after, folder: layout.folder})
  const above =
    inBatch && layout.folder ? listingShortage({snapshot: after, folder: folderOf(layout.folder)}) : undefined
  // A batch has given the same advice for the package above.
  return shortage && shortage.fix !== above?.fix
    ? [...twins, {file: layout.store, message: `${shortage.message} ${shortage.fix}`}]
    : twins
}

/** What becomes of text that belongs to a skill that exists. */
function aboutHosts({moves, remainders}: ResolvedPlan): Note[] {
  const left = new Set(remainders.flatMap(({fragments}) => fragments))
  return moves.flatMap(({host, path, name, excerpts, repeats, sections}) => {
    if (!host) return []
    const differing = repeats.flatMap(({source}) =>
      sections
        .filter((section) => source.holders.get(section) === host)
        .flatMap(({passages}) => passages.flatMap(({fragments}) => fragments))
        .filter((fragment) => left.has(fragment) && !fragment.block.pin && !holds(host, source, fragment))
        .map(({line}) => ({
          ...source.locate(line),
          message: `The skill ${name} has the rest of this section, and not this. Both stay; move it there if it is the newer.`
        }))
    )
    const message =
      'This gains text at its end. Its description and its index line are as they were, so see that they cover it.'
    return [...(excerpts.length > 0 ? [{file: path, message}] : []), ...differing]
  })
}

/** Where an option does less than the user may believe. */
function aboutOptions(
  {snapshot, layout}: JudgedPackage,
  {plan: {options}}: ResolvedPlan,
  {changes, hooks, after}: Outcome
): Note[] {
  const notes: Note[] = []
  if (options.hooks && hooks.length === 0) {
    const message = 'No rule here names a command or a path in a way that a hook can enforce, so none is installed.'
    notes.push({file: layout.roots[0] ?? layout.folder, message})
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
  if (others.length > 0 && changes.length > 0 && layout.folder === '' && !readConfig(snapshot, '').agents) {
    const message = `To have \`check\` and later runs cover ${others.join(', ')} too, list the clients under "agents" here.`
    notes.push({file: configName, message})
  }
  return notes
}

export function notesOn(judged: JudgedPackage, resolved: ResolvedPlan, outcome: Outcome): Note[] {
  const {snapshot, layout, target, bridge} = judged
  const {changes, anchors} = outcome
  const sources = ownSources(judged)
  const always = [...sources.flatMap(aboutSource), ...layout.notes.filter(() => changes.length > 0 || !layout.bridge)]
  const prompt =
    'The agent that gets this prompt needs a way to read files, or it cannot open the skills. For a bot that has none, use `--for api`.'
  const aboutChanges = (): Note[] => [
    ...judged.inputs.flatMap(
      (file) => (sources.some(({name}) => name === file.path) && generatorNote(snapshot, layout.folder, file)) || []
    ),
    ...(layout.why ? [layout.why] : []),
    ...bridge.notes,
    ...(outcome.inBatch ? [] : aboutSubfolders(judged)),
    ...aboutLoading(judged, outcome),
    ...(layout.kind === 'prompt' && !layout.isForApi ? [{file: target, message: prompt}] : []),
    ...resolved.notes,
    ...aboutHosts(resolved),
    ...sources.flatMap(selfNames),
    ...inboundLinks(judged, anchors, new Set(changes.map(({path}) => path))),
    ...aboutReaders(judged, resolved, changes),
    ...aboutListing(judged, resolved, outcome)
  ]
  return [...always, ...(changes.length > 0 ? aboutChanges() : []), ...aboutOptions(judged, resolved, outcome)]
}
