import {combineChanges, deletion, fileChange} from '../../transforms/change.js'
import {inline} from '../../transforms/markdown.js'
import {mergeFiles, sectionKey} from '../../transforms/merge.js'
import {isSlice, wholeBlocks, type Page, type Piece} from '../../transforms/page.js'
import {renderPages} from '../../transforms/render.js'
import {groupBy, unique} from '../collections.js'
import {conditionsIn} from '../document/conditions.js'
import type {Document} from '../document/document.js'
import type {Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {gistOf} from '../document/gist.js'
import {indexMarker} from '../document/index-lines.js'
import {isPointer} from '../document/phrases.js'
import {ancestorsOf, titleOf, type Section} from '../document/sections.js'
import {proseOf} from '../document/sentences.js'
import {wordsOf} from '../document/titles.js'
import {readInstructions, type RealFile} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import {parseFile, type ParsedFile, type Upkeep} from '../layout/sources.js'
import {nearest} from '../nearest.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {runtimes} from '../runtimes/runtimes.js'
import {skillsIn, type Skill} from '../runtimes/skills.js'
import type {Leaf} from '../verify/leaves.js'
import {verifyRegrouping} from '../verify/regrouping.js'
import {refuseFaults} from '../verify/verify.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, filesBelow, kindOf, resolve, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {editChange, editedText, removals} from './edits.js'
import {followSkills} from './index-lines.js'
import {inlined, saidBy} from './inline.js'

const isHeading = (piece: Piece): boolean => isSlice(piece) && piece.depth !== undefined

/** The pieces at the root's depths, below a title that is not theirs. */
function asSections(pieces: Piece[], name: string, {sections, level: usual}: Document): Piece[] {
  const titles = pieces
    .filter(isSlice)
    .filter(({depth}) => depth)
    .map(({block}) => titleOf(block))
  const isInRoot = (title: string): boolean => sections.some((section) => !section.parent && section.title === title)
  // A migration puts the skill's name above headings that it has borrowed from the root.
  const isTitled =
    wordsOf(titles[0] ?? '').join('-') === name &&
    pieces.slice(0, 2).every(isHeading) &&
    !isInRoot(titles[0] ?? '') &&
    titles.some(isInRoot)
  const [own, level] = [pieces.slice(isTitled ? 1 : 0), sections.find(({parent}) => !parent)?.depth ?? usual]
  const hasHeading = own[0] !== undefined && isHeading(own[0])
  const top = Math.min(...own.flatMap((piece) => (isSlice(piece) && piece.depth) || []))
  const shift = level - top + (hasHeading ? 0 : 1)
  const shifted = own.map((piece) => (isSlice(piece) && piece.depth ? {...piece, depth: piece.depth + shift} : piece))
  return [{text: '# -'}, ...(hasHeading ? [] : [{text: `${'#'.repeat(level)} ${inline(name)}`}]), ...shifted]
}

/** The root without the rules and conditions that it kept of these sections, which come back in their places. */
function withoutRemnants(root: ParsedFile, skill: ParsedFile): string {
  const sections = new Map(skill.document.sections.map((section) => [sectionKey(section), section]))
  const remnants = root.document.sections.flatMap((section) => {
    const twin = sections.get(sectionKey(section))
    const gists = new Set(
      twin?.passages.flatMap(({fragments, frame}) => [...frame, ...fragments]).map((one) => gistOf(one, skill.path))
    )
    const own = unique(section.passages.flatMap(({fragments, frame}) => [...frame, ...fragments]))
    const comes = (fragment: Fragment): boolean => gists.has(gistOf(fragment, root.path))
    // Where the root has more of a section than the skill, what they share shows where the rest belongs.
    const isRemnant = own.every((one) => comes(one) || isPointer(one.text))
    return [...groupBy(own, ({block}) => block).values()].flatMap((same) =>
      same.every(comes) && (isRemnant || same[0]?.node.type !== 'paragraph') ? same : []
    )
  })
  return editedText(root, removals(root, remnants))
}

/** A keep marker below the topmost headings that have got text of their own back. */
function keepMarkers(snapshot: Snapshot, root: ParsedFile, skill: ParsedFile): Change {
  const hasText = (section: Section): boolean =>
    section.children.length === 0 ||
    section.passages.some(({fragments}) => !conditionsIn(section).includes(fragments[0] as Fragment))
  const keys = new Set(
    skill.document.sections.filter((section) => hasText(section) && !ancestorsOf(section).some(hasText)).map(sectionKey)
  )
  const marked = root.document.sections.filter((section) => keys.has(sectionKey(section)) && section.marker !== 'keep')
  return editChange(
    snapshot,
    root,
    marked.map(({heading: {end}}) => ({start: end, end, text: '\n\n<!-- skillshift: keep -->'}))
  )
}

function findSkill(snapshot: Snapshot, {store}: Layout, name: string): Skill {
  const skills = skillsIn(snapshot, store)
  const skill = skills.find((other) => other.name === name)
  if (skill) return skill
  const meant = nearest(
    name,
    skills.map((other) => other.name)
  )
  throw new Refusal(
    join(store, name),
    'there is no such skill',
    meant ? `Did you mean "${meant}"?` : 'Name the folder of its package after it.'
  )
}

/** Puts one skill, as it stands now, back into the root, and marks it to stay. */
export function restoreSkill(snapshot: Snapshot, layout: Layout, name: string): Pick<Upkeep, 'changes' | 'notes'> {
  const own = parseFile(snapshot, readInstructions(snapshot, findSkill(snapshot, layout, name).path))
  const folder = folderOf(own.path)
  const files = [...layout.roots, ...layout.companions].flatMap((path) => fileAt(snapshot, path) ?? [])
  const root = readInstructions(snapshot, (files.find(({text}) => text.includes(indexMarker)) ?? files[0])?.path ?? '')
  const linking = filesBelow(snapshot, layout.store).filter((path) => {
    const page = path.endsWith('.md') && !path.startsWith(`${folder}/`) ? fileAt(snapshot, path) : undefined
    return page && !page.fault && page.text.includes(`/${name}/`)
  })
  const read = (from: Snapshot, path: string): ParsedFile => parseFile(from, fileAt(from, path) as RealFile)
  const pageOf = (file: ParsedFile): Page => ({path: file.path, pieces: wholeBlocks(file, file.document.blocks)})
  const render = (from: Snapshot, pages: Page[]): Change[] =>
    [...renderPages([...pages, ...linking.map((path) => pageOf(read(from, path)))]).texts].map(([path, text]) =>
      fileChange(from, path, text, fileAt(from, path))
    )

  const used = new Set([own.path])
  const pieces = asSections(inlined(snapshot, own, used), name, parseFile(snapshot, root).document)
  const joined = render(snapshot, [{path: own.path, pieces}, pageOf(parseFile(snapshot, root))])
  const middle = withChanges(snapshot, joined)
  const skill = read(middle, own.path)
  const bare = parseFile(middle, {...root, text: withoutRemnants(read(middle, root.path), skill)})
  const merged = render(middle, [{path: root.path, pieces: mergeFiles(bare, skill, (block) => block.index > 0).slices}])
  const marked = keepMarkers(middle, read(withChanges(middle, merged), root.path), skill)
  const left = filesBelow(snapshot, folder).filter((path) => !used.has(path))
  const links = unique([layout.skillsDir, ...runtimes.flatMap(({skillFolders}) => skillFolders)])
    .map((dir) => join(resolve(snapshot, join(layout.folder, dir)) ?? '', name))
    .filter((path) => kindOf(snapshot, path) === 'link' && resolve(snapshot, path) === folder)
  const gone = [...used, ...links].map((path) => deletion(snapshot, path))
  const moved = combineChanges(snapshot, [marked, ...merged, marked, ...gone])

  const isOurs = ({node, path, links: [link]}: Leaf): boolean =>
    used.has(path) &&
    (node.type === 'yaml' ||
      used.has(link ?? '') ||
      (node.type === 'heading' && wordsOf(proseOf(node)).join('-') === name) ||
      (['readNow', 'readPages', 'runScript'] as const).some((key) => saidBy(key, proseOf(node)) !== undefined))
  const pages = [...used].filter((path) => path.endsWith('.md'))
  const isProgram = ({node}: Leaf): boolean =>
    node.type === 'code' && [...used].some((path) => fileAt(snapshot, path)?.text.trim() === node.value.trim())
  refuseFaults(
    verifyRegrouping(snapshot, withChanges(snapshot, moved), {
      from: [root.path, ...pages, ...linking],
      to: [root.path, ...linking],
      mayGo: isOurs,
      mayCome: (leaf) => isProgram(leaf) || leaf.key === `<heading >${name}</>`
    }),
    'Move the text by hand'
  )
  const index = followSkills(withChanges(snapshot, moved), layout)
  const notes: Note[] = left.map((file) => ({
    file,
    message: 'This stays, since the text may need it. Delete it if not.'
  }))
  const called = root.text.split('\n').findIndex((line) => line.includes(`\`/${name}\``))
  if (called >= 0) notes.push({file: root.path, line: called + 1, message: `There will be no /${name} any more.`})
  const settings = Object.keys(readFrontMatter(own.text).data).filter((key) => key !== 'name' && key !== 'description')
  if (settings.length > 0)
    notes.push({file: own.path, message: `Its ${settings.join(', ')} can apply only to a skill, and will be gone.`})
  return {changes: combineChanges(snapshot, [...moved, ...index.changes]), notes}
}
