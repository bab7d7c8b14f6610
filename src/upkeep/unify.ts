// One source of truth: the other clients' files are merged into the root, and each keeps only what it needs to load that.
import {mergeInto} from '../../transforms/merge.js'
import {layOutSkill} from '../../transforms/references.js'
import {groupBy, unique} from '../collections.js'
import {makeSlug} from '../describe/slug.js'
import {findGeneratedBlocks} from '../document/document.js'
import type {Fragment} from '../document/fragments.js'
import {readFrontMatter, writeFrontMatter} from '../document/front-matter.js'
import {importedFile, findImportLinks} from '../document/imports.js'
import {phrases} from '../document/phrases.js'
import {addEdits, addFiles, type Draft} from '../edits/draft.js'
import {drop, insert, isSlice, move, type Drop, type DropReason, type Slice} from '../edits/edits.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {findPrivatePaths, listOtherClientFiles, readInstructions} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import {findMentions} from '../layout/mentions.js'
import {describeGenerator} from '../layout/signs.js'
import type {Package, Step} from '../layout/sources.js'
import type {Note} from '../note.js'
import {listTakenNames, explainWhyNameIsRefused} from '../plan/names.js'
import {Refusal} from '../refusal.js'
import {followImports} from '../runtimes/imports.js'
import {longestDescription} from '../runtimes/skill-spec.js'
import {folderOf, join, nameOf, findPackageFolder} from '../workspace/paths.js'
import {fileAt, filesBelow, kindOf, type Snapshot} from '../workspace/snapshot.js'
import {isOwnIndexText} from './own-words.js'

function findClientId(path: string): string {
  return /cursor|copilot|gemini|windsurf|cline/i.exec(path.split('/').slice(-3).join())?.[0].toLowerCase() ?? 'copilot'
}

/** A file's front matter, its own index and its way to the root say nothing once it is merged. */
function findPlumbing(snapshot: Snapshot, file: ParsedFile): Drop[] {
  const {path, document} = file
  const isRoot = (target: string): boolean =>
    /^(?:AGENTS|CLAUDE)\.md$/i.test(nameOf(target)) &&
    [folderOf(path), findPackageFolder(path)].some(
      (from) => findPackageFolder(join(from, target)) === findPackageFolder(path)
    )
  const index = findGeneratedBlocks(document, 'index')
  const findReason = (fragment: Fragment): DropReason | undefined => {
    const {block, text} = fragment
    if (block.pin === 'front-matter') return 'file-head'
    if (index.includes(block)) return isOwnIndexText(snapshot, file, fragment) ? 'generated' : undefined
    return isRoot(/^@(\S+)\s*$/.exec(text)?.[1] ?? '') ? 'link' : undefined
  }
  return document.fragments.flatMap((fragment) =>
    [findReason(fragment) ?? []].flat().map((reason) => ({reason, file, fragment}))
  )
}

/** Only Gemini CLI reads `@path` as Claude Code does. To the others it is a pointer, and it must not become an import. */
function disarmImports(snapshot: Snapshot, slice: Slice, folder: string): Slice {
  const {file, fragment} = slice
  if (nameOf(file.path) === 'GEMINI.md' || !fragment.text.includes('@')) return slice
  const names = (target: string): boolean =>
    [folder, folderOf(file.path)].some((from) => kindOf(snapshot, join(from, importedFile(target))))
  const found = findImportLinks(fragment.node, file.document.text).filter(({target}) => names(target))
  return {...slice, rewrites: found.map(({start, end, target}) => ({start: start - 1, end, text: `\\@${target}`}))}
}

function mergeFile(draft: Draft, {folder}: Layout, rootPath: string, path: string): Step {
  const snapshot = draft.after
  const file = parseFile(snapshot, readInstructions(snapshot, path))
  const root = parseFile(snapshot, fileAt(snapshot, rootPath) ?? {...file, path: rootPath, text: ''})
  const plumbing = findPlumbing(snapshot, file)
  const own = file.document.fragments.filter((fragment) => !plumbing.some((one) => one.fragment === fragment))
  const slices = move(file, own).map((slice) => disarmImports(snapshot, slice, folder))
  const {description} = readFrontMatter(file.text).data
  // In a folder of rules, a file's description or else its name may be all that says what it is about.
  const named =
    /(?:rules|instructions)\/[^/]+$/.test(path) && !file.document.title
      ? nameOf(path).replace(/\..*/, '').replace(/[-_]+/g, ' ')
      : undefined
  const subject = typeof description === 'string' && description.trim() ? description.trim() : named
  const titles = own.filter(({block}) => block === file.document.title)
  const body = slices.filter(({fragment}) => !titles.includes(fragment))
  const {pieces, drops, notes} = mergeInto(root, file, body, subject)
  const unused = titles.filter((title) => !pieces.some((piece) => isSlice(piece) && piece.fragment === title))
  const dropped = [...plumbing, ...drop('file-head', file, unused), ...drops]
  const message = notes.length > 0 ? 'This is merged into the root.' : 'This goes, since the root has all its text.'
  return {
    draft: addEdits(draft, {pages: [{path: root.path, pieces, like: file}], drops: dropped, deleted: [path]}),
    notes: [{file: path, message}, ...(root.text ? notes : [])]
  }
}

/** A Cursor rule that loads by its description is a skill in all but name. */
function makeSkillOfRuleFile(draft: Draft, layout: Layout, path: string): Step {
  const snapshot = draft.after
  const file = parseFile(snapshot, readInstructions(snapshot, path))
  const {description, globs} = readFrontMatter(file.text).data
  if (typeof description !== 'string' || !description.trim() || String(globs ?? '').trim()) return {draft, notes: []}
  const slug = makeSlug(nameOf(path).slice(0, -4))
  const name = [slug, `${slug}-rule`].find((one) => !explainWhyNameIsRefused(one, listTakenNames(snapshot, layout)))
  const hasHiddenText = file.document.blocks.some(({pin}) => pin === 'comment' || pin === 'unclosed')
  const message = 'This stays a Cursor rule, since its name, its description or a comment in it does not suit a skill.'
  if (!name || description.length > longestDescription || hasHiddenText) return {draft, notes: [{file: path, message}]}
  const {fragments} = file.document
  const head = [insert('front-matter', writeFrontMatter({name, description: description.trim()}).trimEnd())]
  const slices = move(file, fragments.slice(1)).map((slice) => disarmImports(snapshot, slice, layout.folder))
  const pages = layOutSkill({
    path: join(layout.store, name, 'SKILL.md'),
    head,
    slices,
    stems: new Set(),
    phrases: phrases.en
  })
  const edits = {pages, drops: drop('file-head', file, fragments.slice(0, 1)), deleted: [path]}
  return {
    draft: addEdits(draft, edits),
    notes: [{file: path, message: `This becomes the skill ${name}, for every client.`}]
  }
}

function describeMentions(snapshot: Snapshot, path: string): Note[] {
  const message = `It names ${path}, which is merged and gone. Update it.`
  const byFile = groupBy(findMentions(snapshot, path), ({file}) => file)
  return [...byFile].flatMap(([file, [first]]) => (file === path ? [] : [{file, line: first?.line, message}]))
}

export function unify(start: Draft, layout: Layout): Package['upkeep'] {
  const {folder, bridge, roots, kind} = layout
  if (kind !== 'project') return {draft: start, notes: [], clients: []}
  const others = listOtherClientFiles(start.after, folder).filter((path) => nameOf(path) !== 'CONVENTIONS.md')
  // The other clients read AGENTS.md, so of two roots that is the one to get their text.
  const own = (bridge?.agents ?? bridge?.claude)?.path ?? layout.secondRoot ?? roots[0] ?? ''
  const isRootless = others.includes(own) || (layout.companions.length === 0 && !bridge && nameOf(own) !== 'AGENTS.md')
  const root = isRootless ? join(folder, 'AGENTS.md') : own
  const imported = new Set(followImports(start.after, [root, ...layout.companions]).map(({path}) => path))
  const ruleFiles = filesBelow(start.after, join(folder, '.cursor/rules')).filter(
    (path) => path.endsWith('.mdc') && !others.includes(path)
  )
  const paths = [...others, ...ruleFiles]
  const ignored = findPrivatePaths(start.after, root, paths)
  const convert = (draft: Draft, path: string): Step => {
    const [file, isLink] = [fileAt(draft.after, path), kindOf(draft.after, path) === 'link']
    const isBridge = isLink ? !path.endsWith('cursorrules') : /^@\S+$/.test(file?.text.trim() ?? '')
    if (!file || isBridge || (imported.has(path) && path !== root)) return {draft, notes: []}
    if (ignored.has(path))
      return {draft, notes: [{file: path, message: 'Git ignores this, so it is private and is not merged.'}]}
    if (describeGenerator(start.after, folder, file)) {
      const fix = 'Unify the sources of that generator, or leave out --unify.'
      throw new Refusal(path, 'a generator writes it, and would bring it back', fix)
    }
    if (isLink) return {draft: addFiles(draft, imported.has(file.path) ? [{path}] : []), notes: []}
    return others.includes(path) ? mergeFile(draft, layout, root, path) : makeSkillOfRuleFile(draft, layout, path)
  }
  const done: Package['upkeep'] = {draft: start, notes: [], clients: []}
  for (const path of paths) {
    const {draft, notes} = convert(done.draft, path)
    done.notes.push(...notes)
    if (draft === done.draft) continue
    done.draft = draft
    done.notes.push(...(nameOf(path) === 'GEMINI.md' ? [] : describeMentions(start.after, path)))
    done.clients.push(findClientId(path))
  }
  if (done.clients.includes('copilot'))
    done.notes.push({
      file: join(folder, '.github/copilot-instructions.md'),
      message: `Copilot's agents read ${bridge ? 'AGENTS.md' : nameOf(root)} in its place. Its chat on github.com, and some editors, may not.`
    })
  return {...done, clients: unique(done.clients)}
}
