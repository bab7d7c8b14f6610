// Decides where in a root the text of a restored skill goes, and puts it there.
import {findEnd, refuseOpenEnd} from '../../transforms/places.js'
import {originPattern} from '../../transforms/skill.js'
import {groupBy} from '../collections.js'
import {triggerFromDescription} from '../describe/describe.js'
import {isMarker} from '../document/blocks.js'
import {mayBeCondition} from '../document/cues.js'
import {getBounds} from '../document/document.js'
import {isDefinition, isSeparator, type Fragment} from '../document/fragments.js'
import {listOwnText, makeTextKey} from '../document/gist.js'
import {findConditions} from '../document/passages.js'
import {fill, phrases} from '../document/phrases.js'
import {readPointer} from '../document/pointers.js'
import {listAncestors, type Section} from '../document/sections.js'
import {plainTitle, listWords} from '../document/titles.js'
import {insert, move, type Drop, type Piece} from '../edits/edits.js'
import type {FileEditor} from '../edits/file-editor.js'
import {escapeProse, writeHeading} from '../edits/markdown.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import {leadsTo, type MovedText} from './moved-text.js'
import {findOpeningEnd, keepMarker, listRootText, placeSections} from './place.js'
import {pairFragments, type Recall} from './recall.js'

/** Finds the pointer to the skill that a migration left in a section of the root. */
function findPointer({document}: ParsedFile, section: Section, moved: MovedText): Fragment | undefined {
  return listOwnText(document, section).find(({text}) => readPointer(text).some((path) => leadsTo(path, moved)))
}

/** Whether a skill's text can go among a root's sections and mean what it does. If not, it needs a section of its own. */
export function cameFromRoot(root: ParsedFile, skill: ParsedFile, moved: MovedText, recall?: Recall): boolean {
  const {description, folder} = moved
  const {sections} = skill.document
  // A sentence that someone has put above the first heading may limit it all, and must not come to limit the root.
  const added = listOwnText(skill.document, undefined).filter((one) => !recall?.before.has(one))
  if (sections.length > 0 && added.some((one) => recall !== undefined || mayBeCondition(one))) return false
  // Only a migration gives a scoped rule a line in the index.
  if (originPattern.test(skill.text) || !folder) return true
  // Released versions did not say that a skill was theirs, but left other signs.
  const quotesHeading = sections.some(({title}) =>
    Object.values(phrases).some(({quote}) => description.includes(fill(quote, plainTitle(title))))
  )
  const hasPointer = root.document.sections.some((section) => findPointer(root, section, moved))
  return (quotesHeading || hasPointer || recall !== undefined) && !/\b(?:only|unless|never)\b/i.test(description)
}

/** Whether a section of the root and one of the skill with the same headings are two parts of one. */
function areOneSection(root: ParsedFile, twin: Section, skill: ParsedFile, section: Section, recall?: Recall): boolean {
  const [own, incoming] = [listRootText(root, twin), listOwnText(skill.document, section)]
  const earlier = [...own, ...incoming].map((one) => recall?.before.get(one))
  if (own.length > 0 && incoming.length > 0 && earlier.every(Boolean))
    return earlier.every((one) => one?.section === earlier[0]?.section)
  const shared = pairFragments(skill, incoming, root, own)
  const isInRoot = (fragment: Fragment): boolean => shared.has(fragment)
  const isInSkill = (fragment: Fragment): boolean => [...shared.values()].includes(fragment)
  if (incoming.every(isInRoot) && incoming.length + section.children.length > 0) return true
  if (twin.children.length > 0 && own.every(isInSkill)) return true
  // A condition goes with every part of its section, so one that the skill lacks must not come to limit its text.
  const conditions = findConditions(twin, true).filter(({blocks}) => blocks.some(mayBeCondition))
  const isLimited = conditions.some(({fragments}) => fragments.some((one) => own.includes(one) && !isInSkill(one)))
  // Two parts share only introductions. What shares more is another version, such as a conflict leaves.
  const isVersion = incoming.some((one) => one.node.type !== 'paragraph' && isInRoot(one))
  const isRestored = [...listAncestors(twin), twin].some(({marker}) => marker === 'keep')
  return isRestored && !isLimited && !isVersion
}

/** Only the topmost section with text of its own needs a keep marker. */
function markSection(section: Section, twin?: Section): Piece[] {
  const hasText = (one: Section): boolean =>
    one.children.length === 0 || findConditions(one, false).length < one.passages.length
  const isMarked = [...listAncestors(twin ?? section), twin ?? section].some(({marker}) => marker === 'keep')
  return hasText(section) && !listAncestors(section).some(hasText) && !isMarked ? [keepMarker] : []
}

/** Puts text that a migration moved back among the root's sections. It gives the fragments that the root had already. */
export function returnSections(root: FileEditor, skill: ParsedFile, moved: MovedText, recall?: Recall): Drop[] {
  const {document} = root.file
  const content = skill.document.fragments.filter(({block}) => block.pin !== 'front-matter' && !isMarker(block))
  const bounds = new Set(skill.document.sections.flatMap((section) => getBounds(skill.document, section)))
  const defined = new Set(document.fragments.filter(isDefinition).map((one) => makeTextKey(one, root.file.path)))
  const isRepeat = (one: Fragment): boolean => isDefinition(one) && defined.has(makeTextKey(one, skill.path))
  const hasOwnPlace = (one: Fragment): boolean =>
    isDefinition(one) && (recall?.before.get(one) ?? one).section?.title !== one.section?.title
  const bySection = groupBy(
    content.filter((one) => !bounds.has(one) && !isRepeat(one) && !hasOwnPlace(one)),
    ({section}) => section
  )
  const opening = bySection.get(undefined) ?? []
  root.add(findOpeningEnd(document), move(skill, opening))
  const findGap = (twin: Section): Fragment | undefined => findPointer(root.file, twin, moved)
  const {used, twins} = placeSections({
    root,
    file: skill,
    texts: new Map(skill.document.sections.map((section) => [section, bySection.get(section) ?? []])),
    findTwin: (section, namesakes) =>
      namesakes.find(findGap) ?? namesakes.find((twin) => areOneSection(root.file, twin, skill, section, recall)),
    findGap,
    markSection,
    before: recall?.before
  })
  const left = content.filter((one) => !used.has(one) && !opening.includes(one) && !isSeparator(one))
  for (const definition of left.filter((one) => isDefinition(one) && !isRepeat(one))) {
    const {start = Infinity} = recall?.before.get(definition) ?? {}
    const above = document.fragments.findLastIndex(
      (one) => one.end === one.block.end && Number(recall?.before.get(one)?.start) < start
    )
    root.add(above < 0 ? findEnd(document) : above + 1, move(skill, [definition]))
  }
  return left
    .filter((one) => !isDefinition(one) || isRepeat(one))
    .map((fragment) => ({reason: 'repeat', file: skill, fragment, twin: twins.get(fragment)}))
}

/** A skill that someone wrote becomes one section, and its description, which may be all that limits it, comes along. */
export function addAsSection(root: FileEditor, skill: ParsedFile, {name, description}: MovedText): void {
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
      listWords(description).length > listWords(title).length + 2 ||
      (mayBeCondition({text: description}) && !mayBeCondition({text: title})))
  root.add(findEnd(document), [
    ...head,
    keepMarker,
    ...(saysMore ? [insert('description', escapeProse(description.trim()))] : []),
    ...slices.slice(Number(isTitled))
  ])
}
