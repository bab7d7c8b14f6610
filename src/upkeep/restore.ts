// The inverse of a move: a skill's text, as it stands now, goes back under the headings that it came from.
import {findEnd} from '../../transforms/places.js'
import {originPattern} from '../../transforms/skill.js'
import {unique} from '../collections.js'
import {triggerFromDescription} from '../describe/describe.js'
import {isMarker} from '../document/blocks.js'
import {mayBeCondition} from '../document/cues.js'
import {generatedBlocks} from '../document/document.js'
import {isDefinition, isSeparator, type Fragment} from '../document/fragments.js'
import {readFrontMatter} from '../document/front-matter.js'
import {gistOf, textOf} from '../document/gist.js'
import {indexLinesIn, indexMarker} from '../document/index-lines.js'
import {findConditions} from '../document/passages.js'
import {phrases} from '../document/phrases.js'
import {readPointer} from '../document/pointers.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {wordsOf} from '../document/titles.js'
import {findLabelClash} from '../edits/definitions.js'
import {addEdits, addFiles, type Draft} from '../edits/draft.js'
import {drop, insert, move, type Drop, type Page, type Piece} from '../edits/edits.js'
import {heading, inline} from '../edits/markdown.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import {Revision} from '../edits/revision.js'
import {readInstructions, type RealFile} from '../layout/files.js'
import type {Layout} from '../layout/layout.js'
import type {Step} from '../layout/sources.js'
import {nearest} from '../nearest.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {withImports} from '../runtimes/imports.js'
import {requestsFile} from '../runtimes/requests.js'
import {runtimes} from '../runtimes/runtimes.js'
import {skillsIn, type Skill} from '../runtimes/skills.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, filesBelow, kindOf, resolve, type Snapshot} from '../workspace/snapshot.js'
import {followSkills} from './index-lines.js'
import {inlineSkill} from './inline.js'
import {listRootText, placeSections} from './place.js'

const keepMarker = insert('marker', '<!-- skillshift: keep -->')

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

/** The files that get the text back: the one that it came from and, of two roots, each that lists the skill. */
function findHomes(snapshot: Snapshot, layout: Layout, skill: Skill, origin: string | undefined): RealFile[] {
  const files = withImports(snapshot, [...layout.roots, ...layout.companions])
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

/** Released versions did not say that a skill was theirs, but gave it a description of a known form. */
function isGeneratedDescription(description: string): boolean {
  const starts = Object.values(phrases).map(
    ({covers, quote}) => (covers.split('%')[0] || quote.split('%')[0]) as string
  )
  return starts.some((start) => description.startsWith(start)) && !/\b(?:only|unless|never)\b/i.test(description)
}

/** Puts text that a migration moved back among the root's sections. It gives the fragments that the root had already. */
function returnSections(root: Revision, skill: ParsedFile, name: string): Drop[] {
  const {fragments, sections} = skill.document
  const isContent = (fragment: Fragment): boolean => fragment.block.pin !== 'front-matter' && !isMarker(fragment.block)
  const listOwn = (section: Section | undefined): Fragment[] =>
    fragments.filter(
      (one) =>
        one.section === section &&
        isContent(one) &&
        one.block !== section?.heading &&
        one.block !== section?.closingTag &&
        one.block.index > (section?.heading.index ?? -1)
    )
  const findGap = (twin: Section): Fragment | undefined =>
    textOf(root.file.document, twin).find(({text}) =>
      readPointer(text).some((target) => target.split('/').includes(name))
    )
  const findTwin = (section: Section, namesakes: Section[]): Section | undefined => {
    const theirs = textOf(skill.document, section).map((one) => gistOf(one, skill.path))
    const isPart = (twin: Section): boolean => {
      const ours = listRootText(root.file, twin).map((one) => gistOf(one, root.file.path))
      return (
        (section.children.length > 0 && theirs.every((gist) => ours.includes(gist))) ||
        (twin.children.length > 0 && ours.every((gist) => theirs.includes(gist)))
      )
    }
    return namesakes.find(findGap) ?? namesakes.find(isPart)
  }
  const hasText = (section: Section): boolean =>
    section.children.length === 0 || findConditions(section, false).length < section.passages.length
  const markSection = (section: Section, twin?: Section): Piece[] =>
    hasText(section) && !ancestorsOf(section).some(hasText) && (twin ?? section).marker !== 'keep' ? [keepMarker] : []
  // Released versions put the skill's name above headings that were not its own.
  const [first] = sections
  const rootTops = root.file.document.sections.filter(({parent}) => !parent)
  const isMadeTitle =
    first?.depth === 1 &&
    first.passages.length === 0 &&
    wordsOf(first.title).join('-') === name &&
    !originPattern.test(skill.text) &&
    !rootTops.some(({title}) => title === first.title) &&
    first.children.some((child) =>
      findTwin(
        child,
        rootTops.filter(({title}) => title === child.title)
      )
    )
  const texts = new Map(sections.map((section) => [section, listOwn(section)]))
  const opening = listOwn(undefined)
  const above = generatedBlocks(root.file.document, 'index')[0] ?? root.file.document.sections[0]?.blocks[0]
  const firstSection = root.file.document.fragments.findIndex(({block, section}) => block === above || section)
  root.add(firstSection < 0 ? findEnd(root.file.document) : firstSection, move(skill, opening))
  const {used, twins} = placeSections({
    root,
    file: skill,
    texts,
    findTwin,
    findGap,
    markSection,
    tops: isMadeTitle ? first.children : undefined
  })
  const left = fragments.filter(
    (one) => !used.has(one) && !opening.includes(one) && isContent(one) && !isSeparator(one)
  )
  root.add(findEnd(root.file.document), move(skill, left.filter(isDefinition)))
  return left
    .filter((one) => !isDefinition(one))
    .map((fragment) => ({
      reason: isMadeTitle && fragment.block === first.heading ? 'file-head' : 'repeat',
      file: skill,
      fragment,
      twin: twins.get(fragment)
    }))
}

/** A skill that someone wrote becomes one section, and its description, which may be all that limits it, comes along. */
function addAsSection(root: Revision, skill: ParsedFile, {name, description}: Skill): void {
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
  const head = isTitled ? slices.slice(0, 1) : [insert('title', heading(depth, inline(title)), {heading: title})]
  const saysMore =
    description.trim() &&
    (isTitled ||
      wordsOf(description).length > wordsOf(title).length + 2 ||
      (mayBeCondition({text: description}) && !mayBeCondition({text: title})))
  root.add(findEnd(document), [
    ...head,
    keepMarker,
    ...(saysMore ? [insert('description', inline(description.trim()))] : []),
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

/** A path such as `scripts/pack.sh` that a skill gives from its own folder must start at the root's from now on. */
function findOwnPathNotes(snapshot: Snapshot, skill: ParsedFile): Note[] {
  const folder = folderOf(skill.path)
  const named = unique(
    [...skill.document.text.matchAll(/(?<=[`\s](?:\.\/)?)(?:scripts|references|assets|templates)\/[\w./-]*\w/g)].map(
      ([path]) => path
    )
  )
  return named
    .filter((path) => kindOf(snapshot, join(folder, path)))
    .map((path) => ({
      file: skill.path,
      message: `Its path ${path} means ${join(folder, path)}, and is written so in the root.`
    }))
}

/** Puts one skill, as it stands now, back into the root, and marks it to stay. */
export function restoreSkill(start: Draft, layout: Layout, name: string): Step {
  const found = findSkill(start.after, layout, name)
  const saved = readInstructions(start.after, found.path)
  const origin = originPattern.exec(saved.text)?.[1]
  const homes = findHomes(start.after, layout, found, origin)
  const inlined = inlineSkill(start, parseFile(start.after, saved, true))
  const snapshot = inlined.after
  const skill = parseFile(snapshot, readInstructions(snapshot, saved.path), true)
  const folder = folderOf(skill.path)
  const roots = homes.map((home) => new Revision(parseFile(snapshot, home)))
  const drops = roots.flatMap((root) => {
    const clash = findLabelClash(skill, root.file)
    if (clash && origin === undefined)
      throw new Refusal(
        `${skill.path}:${clash.line}`,
        `${root.file.path} gives [${clash.label}] another meaning`,
        'Rename the label in one of them.'
      )
    if (origin !== undefined || isGeneratedDescription(found.description)) return returnSections(root, skill, name)
    addAsSection(root, skill, found)
    return []
  })
  // Links to the skill's headings from the other files lead to the root from now on.
  const linking = [...filesBelow(snapshot, layout.store), ...layout.roots].flatMap((path) => {
    const page = path.endsWith('.md') && !path.startsWith(`${folder}/`) ? fileAt(snapshot, path) : undefined
    return page && !page.fault && page.text.includes(`/${name}/`) && !homes.some((home) => home.path === page.path)
      ? [page]
      : []
  })
  const others = linking.map((page): Page => ({path: page.path, pieces: move(parseFile(snapshot, page))}))
  const head = drop(
    'file-head',
    skill,
    skill.document.fragments.filter(({block}) => block.pin === 'front-matter')
  )
  const moved = addEdits(inlined, {
    pages: [...roots.map((root) => root.toPage()), ...others],
    drops: [...head, ...drops, ...roots.flatMap((root) => root.drops)],
    deleted: [skill.path]
  })
  const links = unique([layout.skillsDir, ...runtimes.flatMap(({skillFolders}) => skillFolders)])
    .map((dir) => join(resolve(snapshot, join(layout.folder, dir)) ?? '', name))
    .filter((path) => kindOf(snapshot, path) === 'link' && resolve(snapshot, path) === folder)
  const cleared = addFiles(
    moved,
    [...links, `${folder}/${requestsFile}`].filter((path) => kindOf(snapshot, path)).map((path) => ({path}))
  )
  const index = followSkills(cleared, layout)
  const kept = index.notes.filter(({line}) => line !== undefined)
  return {
    draft: index.draft,
    notes: [
      ...listLosses(index.draft, found, saved.text, homes),
      ...findOwnPathNotes(index.draft.after, skill),
      ...kept
    ]
  }
}
