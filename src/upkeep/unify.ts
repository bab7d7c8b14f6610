// One source of truth: the other clients' files are merged into the root, and each keeps only what it needs to load that.
import {combineChanges, deletion, fileChange} from '../../transforms/change.js'
import {clashOf} from '../../transforms/definitions.js'
import {differences} from '../../transforms/differences.js'
import {mergeFiles} from '../../transforms/merge.js'
import {wholeBlocks, type Slice} from '../../transforms/page.js'
import {renderPages} from '../../transforms/render.js'
import {wholeSkill} from '../../transforms/skill.js'
import {unique} from '../collections.js'
import {slugOf} from '../describe/slug.js'
import type {Block} from '../document/blocks.js'
import {generatedBlocks} from '../document/document.js'
import {readFrontMatter} from '../document/front-matter.js'
import {fillingOf, phrases} from '../document/phrases.js'
import {titleOf} from '../document/sections.js'
import {proseOf} from '../document/sentences.js'
import {wordsOf} from '../document/titles.js'
import {isCopy, otherClientFiles, readInstructions} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import {generatorNote} from '../layout/signs.js'
import {parseFile, type ParsedFile, type Upkeep} from '../layout/sources.js'
import type {Note} from '../note.js'
import {takenNames, whyNameIsRefused} from '../plan/names.js'
import {Refusal} from '../refusal.js'
import {withImports} from '../runtimes/imports.js'
import {longestDescription} from '../runtimes/skill-spec.js'
import type {Leaf} from '../verify/leaves.js'
import {verifyRegrouping} from '../verify/regrouping.js'
import {findSkillFaults} from '../verify/skills-found.js'
import {refuseFaults} from '../verify/verify.js'
import {folderOf, join, nameOf, packageOf, relative} from '../workspace/paths.js'
import {fileAt, filesBelow, kindOf, onDisk, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'

interface Step {
  changes: Change[]
  notes: Note[]
}

const byHand = 'Merge that file by hand'
const clientOf = (path: string): string =>
  /cursor|copilot|gemini/i.exec(path.split('/').slice(-3).join())?.[0].toLowerCase() ?? 'aider'
const namesClient = /\b(?:copilot|gemini|claude)(?: code| cli)? (?:instructions|context|rules|guidelines)\b/i
/** The words of a title that only says what kind of file this is. */
const fileWords = wordsOf(
  'github copilot cursor gemini claude code cli ai agent agents md cursorrules project repository custom rules instructions guidelines for'
)

/** Its front matter, its own index and its way to the root say nothing once it is merged. */
function plumbingIn({path, document}: ParsedFile): Set<Block> {
  const isRoot = (target: string): boolean =>
    /^(?:AGENTS|CLAUDE)\.md$/i.test(nameOf(target)) &&
    [folderOf(path), packageOf(path)].some((from) => packageOf(join(from, target)) === packageOf(path))
  const own = document.blocks.filter(
    ({pin, text}) => pin === 'front-matter' || isRoot(/^@(\S+)\s*$/.exec(text)?.[1] ?? '')
  )
  return new Set([...own, ...generatedBlocks(document, 'index')])
}

/** A file on a subject of its own becomes one section, so that its text stays under its title. */
function asSection(snapshot: Snapshot, file: ParsedFile, level: number, kept: Block[]): ParsedFile {
  const depths = kept.flatMap(({node, quoted}) => (node.type === 'heading' && !quoted ? [node.depth] : []))
  const shift = level - Math.min(...depths)
  const pieces = wholeBlocks(file, kept).map((slice): Slice =>
    slice.block.node.type === 'heading' && !slice.block.quoted
      ? {...slice, depth: slice.block.node.depth + shift}
      : slice
  )
  const {texts} = renderPages([{path: file.path, pieces: [{text: '# -'}, ...pieces]}])
  return parseFile(snapshot, {...file, text: texts.get(file.path) ?? ''})
}

function mergeInto(snapshot: Snapshot, rootPath: string, path: string): Step {
  const own = parseFile(snapshot, readInstructions(snapshot, path))
  const root = parseFile(snapshot, fileAt(snapshot, rootPath) ?? {...own, path: rootPath, text: ''})
  const clash = clashOf(own, root)
  if (clash)
    throw new Refusal(
      `${path}:${clash.line}`,
      `${rootPath} gives [${clash.label}] another meaning`,
      'Rename the label in one of them.'
    )
  const dropped = plumbingIn(own)
  const {title, blocks} = own.document
  const rootTitle = root.document.title
  const idle = new Set([...fileWords, ...wordsOf(rootTitle ? titleOf(rootTitle) : '')])
  const isSameSubject =
    title &&
    (isCopy(root.text, own.text) ||
      namesClient.test(titleOf(title)) ||
      wordsOf(titleOf(title)).every((word) => idle.has(word)))
  if (title && root.text && isSameSubject) dropped.add(title)
  const kept = blocks.filter((block) => !dropped.has(block))
  const other = title && root.text && !isSameSubject ? asSection(snapshot, own, root.document.level, kept) : own
  const {slices, added} = root.text
    ? mergeFiles(root, other, (block) => (other === own ? !dropped.has(block) : block.index > 0))
    : {slices: wholeBlocks(own, kept), added: []}
  const text = renderPages([{path: rootPath, pieces: slices}]).texts.get(rootPath) ?? ''
  const changes = [fileChange(snapshot, rootPath, text, root), deletion(snapshot, path)]
  const lines = new Set([...dropped].flatMap(({line, text: lost}) => lost.split('\n').map((_, down) => line + down)))
  const mayGo = (leaf: Leaf): boolean => leaf.path === path && lines.has(leaf.line)
  refuseFaults(
    verifyRegrouping(snapshot, withChanges(snapshot, changes), {from: [rootPath, path], to: [rootPath], mayGo}),
    byHand
  )
  const news = other === own ? differences(added, 'Only here, and merged into the root') : []
  return {
    changes,
    notes: [
      {
        file: path,
        message: `This is merged into the root${added.length > 0 || !root.text ? '' : ', which had all of it'}.`
      },
      ...news
    ]
  }
}

/** A Cursor rule that loads by its description is a skill in all but name. */
function skillFromRule(snapshot: Snapshot, layout: Layout, path: string): Step {
  const file = parseFile(snapshot, readInstructions(snapshot, path))
  const {description, globs, alwaysApply} = readFrontMatter(file.text).data
  if (typeof description !== 'string' || !description.trim() || String(globs ?? '').trim() || alwaysApply === true)
    return {changes: [], notes: []}
  const slug = slugOf(nameOf(path).slice(0, -4))
  const name = [slug, `${slug}-rule`].find((one) => !whyNameIsRefused(one, takenNames(snapshot, layout)))
  const stays = (reason: string): Step => ({
    changes: [],
    notes: [{file: path, message: `This stays a Cursor rule, since ${reason}.`}]
  })
  if (!name || description.length > longestDescription)
    return stays('its name or its description does not suit a skill')
  const skillPath = join(layout.store, name, 'SKILL.md')
  const {texts} = renderPages(wholeSkill(file, skillPath, {name, description: description.trim()}, snapshot.cache))
  const [fault] = findSkillFaults(skillPath, texts.get(skillPath) ?? '')
  if (fault) return stays(`as a skill ${fault}`)
  const changes = [...[...texts].map(([page, text]) => fileChange(snapshot, page, text)), deletion(snapshot, path)]
  const isOurs = ({node}: Leaf): boolean =>
    node.type === 'yaml' || fillingOf(phrases.en.readNow, proseOf(node)) !== undefined
  const faults = verifyRegrouping(snapshot, withChanges(snapshot, changes), {
    from: [path],
    to: [...texts.keys()],
    mayGo: isOurs,
    mayCome: isOurs
  })
  return faults.length > 0
    ? stays('its text cannot be moved as it is')
    : {changes, notes: [{file: path, message: `This becomes the skill ${name}, for every client.`}]}
}

/** The lines that give the path of a file which goes. */
function mentionNotes(snapshot: Snapshot, path: string): Note[] {
  const files = (onDisk(snapshot).filesWith?.([nameOf(path)]) ?? []).filter((file) => file !== path)
  return files.flatMap((file) => {
    const written = relative(folderOf(file), path)
    const isNamed = (text: string): boolean =>
      text.split(/[^\w./-]+/).some((word) => word === path || word.replace(/^\.\//, '') === written)
    const at = fileAt(snapshot, file)?.text.split('\n').findIndex(isNamed) ?? -1
    return at < 0 ? [] : [{file, line: at + 1, message: `It names ${path}, which is merged and gone. Update it.`}]
  })
}

export function unify(snapshot: Snapshot, layout: Layout): Upkeep {
  const {folder, bridge, roots} = layout
  const others =
    layout.kind === 'project'
      ? otherClientFiles(snapshot, folder).filter((path) => nameOf(path) !== 'CONVENTIONS.md')
      : []
  const own = (bridge?.agents ?? bridge?.claude)?.path ?? roots[0] ?? ''
  const root =
    others.includes(own) || (layout.companions.length + (bridge ? 1 : 0) === 0 && nameOf(own) !== 'AGENTS.md')
      ? join(folder, 'AGENTS.md')
      : own
  const imported = new Set(withImports(snapshot, [root, ...layout.companions]).map(({path}) => path))
  const rules =
    layout.kind === 'project'
      ? filesBelow(snapshot, join(folder, '.cursor/rules')).filter(
          (path) => path.endsWith('.mdc') && !others.includes(path)
        )
      : []
  const done: Upkeep = {changes: [], notes: [], clients: []}
  for (const path of [...others, ...rules]) {
    const now = withChanges(snapshot, done.changes)
    const file = fileAt(now, path)
    // A link or an import has no text of its own, and a generator would write its file again.
    if (
      !file ||
      (kindOf(now, path) === 'link' && !/cursorrules$/.test(path)) ||
      (imported.has(path) && path !== root) ||
      /^@\S+$/.test(file.text.trim())
    )
      continue
    const generated = generatorNote(snapshot, folder, file)
    if (generated)
      throw new Refusal(
        path,
        'a generator writes it, and would bring it back',
        'Unify the sources of that generator, or leave out --unify.'
      )
    const {changes, notes} =
      kindOf(now, path) === 'link'
        ? {changes: imported.has(file.path) ? [deletion(now, path)] : [], notes: []}
        : others.includes(path)
          ? mergeInto(now, root, path)
          : skillFromRule(now, layout, path)
    done.changes.push(...changes)
    done.notes.push(
      ...notes,
      ...(changes.length > 0 && nameOf(path) !== 'GEMINI.md' ? mentionNotes(snapshot, path) : [])
    )
    if (changes.length > 0) done.clients.push(clientOf(path))
  }
  if (done.clients.includes('copilot'))
    done.notes.push({
      file: join(folder, '.github/copilot-instructions.md'),
      message: `Copilot's agents read ${bridge ? 'AGENTS.md' : nameOf(root)} in its place. Its chat on github.com, and some editors, may not.`
    })
  return {...done, changes: combineChanges(snapshot, done.changes), clients: unique(done.clients)}
}
