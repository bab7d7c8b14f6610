// The inverse of a move: a skill's text, as it stands now, goes back under the headings that it came from.
import {findEnd, refuseOpenEnd} from '../../transforms/places.js'
import {originPattern} from '../../transforms/skill.js'
import {groupBy, unique} from '../collections.js'
import {triggerFromDescription} from '../describe/describe.js'
import {isMarker} from '../document/blocks.js'
import {mayBeCondition} from '../document/cues.js'
import {boundsOf, generatedBlocks} from '../document/document.js'
import {isDefinition, isSeparator, type Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {makeTextKey, listOwnText} from '../document/gist.js'
import {indexLinesIn, indexMarker} from '../document/index-lines.js'
import {findConditions} from '../document/passages.js'
import {fill, phrases} from '../document/phrases.js'
import {readPointer} from '../document/pointers.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {plainTitle, wordsOf} from '../document/titles.js'
import {refuseLabelClash} from '../edits/definitions.js'
import {addEdits, addFiles, traceLine, type Draft} from '../edits/draft.js'
import {drop, insert, isSlice, move, type Drop, type Page, type Piece} from '../edits/edits.js'
import {writeHeading, escapeProse} from '../edits/markdown.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {FileEditor} from '../edits/file-editor.js'
import {readInstructions, type RealFile} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import {nearest} from '../nearest.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {followImports} from '../runtimes/imports.js'
import {requestsFile} from '../runtimes/requests.js'
import {runtimes} from '../runtimes/runtimes.js'
import {readSkillsBelow, type Skill} from '../runtimes/skills.js'
import {folderOf, isWithin, join, nameOf} from '../workspace/paths.js'
import {fileAt, filesBelow, kindOf, resolve, type Snapshot} from '../workspace/snapshot.js'
import {syncIndex} from './index-lines.js'
import {inlineSkill} from './inline.js'
import {rebaseOwnPaths} from './own-paths.js'
import {keepMarker, listRootText, placeSections} from './place.js'
import {recallRoot, type Recall} from './recall.js'

function findSkill(snapshot: Snapshot, {store}: Layout, name: string): Skill {
  const skills = readSkillsBelow(snapshot, store)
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

/** The files that get the text back: the one that it came from and, of two roots, each that lists the skill. */
function findHomes(snapshot: Snapshot, layout: Layout, skill: Skill, origin: string | undefined): RealFile[] {
  const files = followImports(snapshot, [...layout.roots, ...layout.companions])
  const named = files.find(({path}) => origin !== undefined && path === join(layout.folder, origin))
  const indexed = files.filter(({text}) => text.includes(indexMarker))
  const listing = indexed.filter((file) =>
    indexLinesIn(parseFile(snapshot, file).document).some(({code}) => code.value.split('/').includes(skill.name))
  )
  // A file that has since become a bridge has handed its text on.
  const first =
    named && (named.importedBy || indexed.includes(named) || indexed.length === 0)
      ? named
      : (listing[0] ?? indexed[0] ?? files[0])
  const second = listing.filter(({path}) => layout.secondRoot !== undefined && layout.roots.includes(path))
  return unique([first?.path ?? '', ...second.map(({path}) => path)]).map((path) => readInstructions(snapshot, path))
}

/** The pointer to the skill that a migration left in a section of the root. */
function findPointer({document}: ParsedFile, section: Section, name: string): Fragment | undefined {
  return listOwnText(document, section).find(({text}) =>
    readPointer(text).some((path) => path.split('/').includes(name))
  )
}

/** Whether a skill's text can go among a root's sections and mean what it does. If not, it needs a section of its own. */
function cameFromRoot(root: ParsedFile, skill: ParsedFile, {name, description}: Skill, recall?: Recall): boolean {
  const {sections} = skill.document
  // A sentence that someone has put above the first heading may limit it all, and must not come to limit the root.
  const added = listOwnText(skill.document, undefined).filter((one) => !recall?.(skill, one))
  if (sections.length > 0 && added.some((one) => recall !== undefined || mayBeCondition(one))) return false
  if (originPattern.test(skill.text)) return true
  // Released versions did not say that a skill was theirs, but left other signs.
  const quotesHeading = sections.some(({title}) =>
    Object.values(phrases).some(({quote}) => description.includes(fill(quote, plainTitle(title))))
  )
  const hasPointer = root.document.sections.some((section) => findPointer(root, section, name))
  return (quotesHeading || hasPointer || recall !== undefined) && !/\b(?:only|unless|never)\b/i.test(description)
}

/** Whether a section of the root and one of the skill with the same headings are two parts of one. */
function areOneSection(root: ParsedFile, twin: Section, skill: ParsedFile, section: Section, recall?: Recall): boolean {
  const [own, incoming] = [listRootText(root, twin), listOwnText(skill.document, section)]
  const earlier = [...own.map((one) => recall?.(root, one)), ...incoming.map((one) => recall?.(skill, one))]
  if (own.length > 0 && incoming.length > 0 && earlier.every(Boolean))
    return earlier.every((one) => one?.section === earlier[0]?.section)
  const isIn =
    (file: ParsedFile, text: Fragment[], from: ParsedFile) =>
    (fragment: Fragment): boolean =>
      text.some((one) => makeTextKey(one, file.path) === makeTextKey(fragment, from.path))
  const [isInSkill, isInRoot] = [isIn(skill, incoming, root), isIn(root, own, skill)]
  if (incoming.every(isInRoot) && incoming.length + section.children.length > 0) return true
  if (twin.children.length > 0 && own.every(isInSkill)) return true
  // A condition goes with every part of its section, so one that the skill lacks must not come to limit its text.
  const conditions = findConditions(twin, true).filter(({blocks}) => blocks.some(mayBeCondition))
  const isLimited = conditions.some(({fragments}) => fragments.some((one) => own.includes(one) && !isInSkill(one)))
  // Two parts share only introductions. What shares more is another version, such as a conflict leaves.
  const isVersion = incoming.some((one) => one.node.type !== 'paragraph' && isInRoot(one))
  const isRestored = [...ancestorsOf(twin), twin].some(({marker}) => marker === 'keep')
  return isRestored && !isLimited && !isVersion
}

/** Released versions put the skill's name above headings that were not its own. */
function findMadeTitle(root: ParsedFile, skill: ParsedFile, name: string): Section | undefined {
  const [first] = skill.document.sections
  const isInRoot = ({title}: Section): boolean =>
    root.document.sections.some((other) => !other.parent && other.title === title)
  const isBareName = first?.depth === 1 && first.passages.length === 0 && wordsOf(first.title).join('-') === name
  return isBareName && !originPattern.test(skill.text) && !isInRoot(first) && first.children.some(isInRoot)
    ? first
    : undefined
}

/** Only the topmost section with text of its own needs a keep marker. */
function markSection(section: Section, twin?: Section): Piece[] {
  const hasText = (one: Section): boolean =>
    one.children.length === 0 || findConditions(one, false).length < one.passages.length
  const isMarked = [...ancestorsOf(twin ?? section), twin ?? section].some(({marker}) => marker === 'keep')
  return hasText(section) && !ancestorsOf(section).some(hasText) && !isMarked ? [keepMarker] : []
}

/** Puts text that a migration moved back among the root's sections. It gives the fragments that the root had already. */
function returnSections(root: FileEditor, skill: ParsedFile, name: string, recall?: Recall): Drop[] {
  const {document} = root.file
  const content = skill.document.fragments.filter(({block}) => block.pin !== 'front-matter' && !isMarker(block))
  const bounds = new Set(skill.document.sections.flatMap((section) => boundsOf(skill.document, section)))
  const bySection = groupBy(
    content.filter((one) => !bounds.has(one)),
    ({section}) => section
  )
  const opening = bySection.get(undefined) ?? []
  const [index] = generatedBlocks(document, 'index')
  const firstSection = document.fragments.findIndex(({block, section}) => block === index || section)
  root.add(firstSection < 0 ? findEnd(document) : firstSection, move(skill, opening))
  const madeTitle = findMadeTitle(root.file, skill, name)
  const findGap = (twin: Section): Fragment | undefined => findPointer(root.file, twin, name)
  const {used, twins} = placeSections({
    root,
    file: skill,
    texts: new Map(skill.document.sections.map((section) => [section, bySection.get(section) ?? []])),
    findTwin: (section, namesakes) =>
      namesakes.find(findGap) ?? namesakes.find((twin) => areOneSection(root.file, twin, skill, section, recall)),
    findGap,
    markSection,
    tops: madeTitle && [...madeTitle.children, ...skill.document.sections.filter((one) => !one.parent).slice(1)],
    recall
  })
  const left = content.filter((one) => !used.has(one) && !opening.includes(one) && !isSeparator(one))
  root.add(findEnd(document), move(skill, left.filter(isDefinition)))
  return left
    .filter((one) => !isDefinition(one))
    .map((fragment) => ({
      reason: fragment.block === madeTitle?.heading ? 'file-head' : 'repeat',
      file: skill,
      fragment,
      twin: twins.get(fragment)
    }))
}

/** A skill that someone wrote becomes one section, and its description, which may be all that limits it, comes along. */
function addAsSection(root: FileEditor, skill: ParsedFile, {name, description}: Skill): void {
  refuseOpenEnd(root.file)
  const {document} = root.file
  const {fragments, sections} = skill.document
  const depth = document.sections.findLast(({parent}) => !parent)?.depth ?? document.level
  const [first, second] = sections.filter(({parent}) => !parent)
  const own = fragments.filter(({block}) => block.pin !== 'front-matter')
  const isTitled = first?.depth === 1 && !second && own[0]?.block === first.heading
  const shift = depth + Number(!isTitled) - Math.min(...sections.map((section) => section.depth))
  const slices = move(skill, own).map((slice) => ({
    ...slice,
    depth: slice.fragment.block === slice.fragment.section?.heading ? slice.fragment.section.depth + shift : undefined
  }))
  const title = triggerFromDescription({name, description})
  const head = isTitled
    ? slices.slice(0, 1)
    : [insert('title', writeHeading(depth, escapeProse(title)), {heading: title})]
  const saysMore =
    description.trim() &&
    (isTitled ||
      wordsOf(description).length > wordsOf(title).length + 2 ||
      (mayBeCondition({text: description}) && !mayBeCondition({text: title})))
  root.add(findEnd(document), [
    ...head,
    keepMarker,
    ...(saysMore ? [insert('description', escapeProse(description.trim()))] : []),
    ...slices.slice(Number(isTitled))
  ])
}

function listLosses(draft: Draft, skill: Skill, text: string, roots: RealFile[]): Note[] {
  const left = filesBelow(draft.after, folderOf(skill.path)).map((file) => ({
    file,
    message: 'This stays, since the text may need it. Delete it if not.'
  }))
  const called = roots.flatMap(({path, text: root}) => {
    const at = root.split('\n').findIndex((line) => line.includes(`\`/${skill.name}\``))
    return at < 0 ? [] : [{file: path, line: at + 1, message: `There will be no /${skill.name} any more.`}]
  })
  const settings = Object.keys(readFrontMatter(text).data).filter((key) => !/^(?:name|description|metadata)$/.test(key))
  const lost =
    settings.length > 0
      ? [{file: skill.path, message: `Its ${settings.join(', ')} can apply only to a skill, and will be gone.`}]
      : []
  return [...left, ...called, ...lost]
}

/** The files outside a skill that may link into it. They are written again, so that those links follow its text. */
function findLinkingFiles(snapshot: Snapshot, layout: Layout, folder: string): ParsedFile[] {
  const alwaysOn = followImports(snapshot, [...layout.roots, ...layout.companions]).map(({path}) => path)
  const paths = [...filesBelow(snapshot, layout.store), ...alwaysOn].filter((path) => path.endsWith('.md'))
  return unique(paths.flatMap((path) => resolve(snapshot, path) ?? []))
    .flatMap((path) => fileAt(snapshot, path) ?? [])
    .filter(({path, text, fault}) => !fault && !isWithin(folder, path) && text.includes(`/${nameOf(folder)}/`))
    .map((file) => parseFile(snapshot, file))
}

/** The links by which other clients saw the skill, and its test requests. */
function findLeftovers(snapshot: Snapshot, layout: Layout, folder: string): string[] {
  const links = unique([layout.skillsDir, ...runtimes.flatMap(({skillFolders}) => skillFolders)])
    .map((dir) => join(resolve(snapshot, join(layout.folder, dir)) ?? '', nameOf(folder)))
    .filter((path) => kindOf(snapshot, path) === 'link' && resolve(snapshot, path) === folder)
  return [...links, `${folder}/${requestsFile}`].filter((path) => kindOf(snapshot, path))
}

/** Puts one skill, as it stands now, back into the root, and marks it to stay. */
export function restoreSkill(start: Draft, layout: Layout, name: string): Step {
  const found = findSkill(start.after, layout, name)
  const saved = readInstructions(start.after, found.path)
  const folder = folderOf(saved.path)
  const origin = originPattern.exec(saved.text)?.[1]
  const keepWhole = (file: ParsedFile): Page => ({path: file.path, pieces: move(file)})
  const linking = findLinkingFiles(start.after, layout, folder)
  const inlined = inlineSkill(start, parseFile(start.after, saved, true), linking.map(keepWhole))
  const snapshot = inlined.after
  const homes = findHomes(snapshot, layout, found, origin)
  const skill = parseFile(snapshot, readInstructions(snapshot, saved.path), true)
  refuseOpenEnd(skill)
  const returns = homes.map((home) => {
    const root = new FileEditor(parseFile(snapshot, home))
    if (origin === undefined) refuseLabelClash(skill, root.file)
    // The text may have reached this root by way of the bridge.
    const recall = recallRoot(snapshot, unique([home.path, ...layout.companions.slice(0, 1)]), skill)
    const isFromRoot = cameFromRoot(root.file, skill, found, recall)
    const repeats = isFromRoot ? returnSections(root, skill, name, recall) : []
    if (!isFromRoot) addAsSection(root, skill, found)
    const rebase = (piece: Piece): Piece => {
      if (!isSlice(piece) || piece.file !== skill) return piece
      // What a page or a script has brought in was never a template.
      const claim = traceLine(inlined, skill, piece.fragment.line)
      const isVerbatim = claim?.kind === 'insert' || claim?.path !== skill.path
      return {...piece, isVerbatim, rewrites: rebaseOwnPaths(snapshot, layout, piece, isFromRoot)}
    }
    return {page: {path: home.path, pieces: root.toPage().pieces.map(rebase)}, drops: [...repeats, ...root.drops]}
  })
  const others = findLinkingFiles(snapshot, layout, folder).filter(({path}) => !homes.some((one) => one.path === path))
  const head = skill.document.fragments.filter(({block}) => block.pin === 'front-matter')
  const moved = addEdits(inlined, {
    pages: [...returns.map(({page}) => page), ...others.map(keepWhole)],
    drops: [...drop('file-head', skill, head), ...returns.flatMap(({drops}) => drops)],
    deleted: [skill.path]
  })
  const leftovers = findLeftovers(snapshot, layout, folder).map((path) => ({path}))
  const index = syncIndex(addFiles(moved, leftovers), layout)
  const kept = index.notes.filter(({line}) => line !== undefined)
  return {draft: index.draft, notes: [...listLosses(index.draft, found, saved.text, homes), ...kept]}
}
