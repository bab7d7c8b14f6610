// The index follows the skills on disk. Only its dead lines are touched, so the words that people gave the others stay.
import {indexLine, newIndex} from '../../transforms/index-block.js'
import {code} from '../../transforms/markdown.js'
import type {Edit} from '../../transforms/page.js'
import {termsOf} from '../audit/lexical.js'
import {namesInText} from '../audit/rules/listing.js'
import {isSilenced} from '../audit/silence.js'
import {groupBy, unique} from '../collections.js'
import {readConfig} from '../config/config.js'
import {triggerFromDescription} from '../describe/describe.js'
import type {Block} from '../document/blocks.js'
import {generatedBlocks, type Document} from '../document/document.js'
import {readFrontMatter} from '../document/front-matter.js'
import {indexLinesIn, indexMarker, pageName, type IndexLine} from '../document/index-lines.js'
import {languageOf} from '../document/language.js'
import {spanOf, type Span} from '../document/markdown.js'
import {fill, isPointer, joinWith, phrases} from '../document/phrases.js'
import {skillPathsOf, type Layout} from '../layout/layout.js'
import {parseFile, type ParsedFile, type Upkeep} from '../layout/sources.js'
import {takenNames} from '../plan/names.js'
import {withImports} from '../runtimes/imports.js'
import {runtimes} from '../runtimes/runtimes.js'
import {skillsIn, type Skill} from '../runtimes/skills.js'
import {verifyRegrouping} from '../verify/regrouping.js'
import {refuseFaults} from '../verify/verify.js'
import {folderOf, join, nameOf} from '../workspace/paths.js'
import {fileAt, kindAt, onDisk, resolve, withChanges, type Snapshot} from '../workspace/snapshot.js'
import {editChange, removals} from './edits.js'

type Unindexed = Skill & {indexPath: string}

function unindexedSkills(snapshot: Snapshot, layout: Layout, root: ParsedFile): Unindexed[] {
  const {kind, folder, skillsDir} = layout
  if (kind === 'skill' || readConfig(snapshot, folder).check?.severities?.['unindexed-skill'] === 'off') return []
  const others = runtimes
    .flatMap(({skillFolders}) => skillFolders)
    .filter((dir) => kind === 'project' && dir.startsWith('.'))
  const found = unique([skillsDir, ...others]).flatMap((dir) =>
    skillsIn(snapshot, join(folder, dir)).map((skill) => ({
      ...skill,
      indexPath: skillPathsOf({...layout, skillsDir: dir}, skill.name).indexPath
    }))
  )
  const named = namesInText(withImports(snapshot, [root.path, ...layout.companions]).map(({text}) => text))
  const missing = [...groupBy(found, ({name}) => name).values()]
    .flatMap((copies) => copies.slice(0, 1))
    .filter(
      ({name, listed, path}) =>
        listed && !named.has(name) && !isSilenced(snapshot, {id: 'unindexed-skill', file: path, line: 1})
    )
  // A skill that git ignores is one person's.
  const ignored = missing.length > 0 ? snapshot.ignored([root.path, ...missing.map(({path}) => path)]) : new Set()
  return missing.filter(({path}) => !ignored.has(path) || ignored.has(root.path))
}

function pathOf({code: {value}}: IndexLine, layout: Layout): string {
  return join(
    layout.folder,
    layout.isForApi && !value.includes('.') ? skillPathsOf(layout, value).path : value.replace(layout.prefix, '')
  )
}

/** A file that git ignores, or that a sparse checkout leaves out, is there on other machines. */
function deadLines(snapshot: Snapshot, layout: Layout, root: ParsedFile): IndexLine[] {
  const isMissing = (path: string): boolean =>
    pageName.test(path) && resolve(snapshot, path) !== undefined && !kindAt(snapshot, path)
  const dead = indexLinesIn(root.document).filter(
    (line) =>
      [pathOf(line, layout), line.code.value].every((path) => !kindAt(snapshot, path)) &&
      isMissing(pathOf(line, layout))
  )
  if (dead.length === 0) return []
  const paths = dead.map((line) => resolve(snapshot, pathOf(line, layout)) as string)
  const [ignored, storage] = [snapshot.ignored([root.path, ...paths]), onDisk(snapshot).storage?.(paths)]
  return dead.filter(
    (_, at) =>
      (ignored.has(root.path) || !ignored.has(paths[at] as string)) && !storage?.get(paths[at] as string)?.isSparse
  )
}

/** The skill that a dead line meant: by the name in its front matter, by the text that git remembers, or by the line's words. */
function renamedTo(
  snapshot: Snapshot,
  path: string,
  {fragment, code}: IndexLine,
  skills: Unindexed[]
): Unindexed | undefined {
  const {history} = onDisk(snapshot)
  const commits = skills.length > 0 ? (history?.commitsOf(path).slice(0, 3) ?? []) : []
  const earlier = commits.map((commit) => history?.entryAt(commit, path)).find((entry) => entry?.type === 'file')
  const linesOf = (text: string): string[] =>
    readFrontMatter(text)
      .body.split('\n')
      .filter((line) => /\p{L}/u.test(line))
  const shareOf = (own: string[], others: string[]): number =>
    own.filter((one) => others.includes(one)).length / (own.length || 1)
  const likenessOf = (skill: Skill): number => {
    const text = fileAt(snapshot, skill.path)?.text ?? ''
    if (readFrontMatter(text).data.name === nameOf(folderOf(path))) return 1
    if (earlier?.type === 'file') return shareOf(linesOf(earlier.text), linesOf(text))
    return shareOf(
      termsOf(fragment.text.replace(code.value, '')),
      termsOf(`${skill.description} ${/^#.*/m.exec(text)?.[0] ?? ''}`)
    )
  }
  const [best] = skills.map((skill) => ({skill, likeness: likenessOf(skill)})).sort((a, b) => b.likeness - a.likeness)
  return best && best.likeness > 0.5 ? best.skill : undefined
}

/** "More in the `x` skill." with the new names, and without those that are gone. */
function pointerEdits(root: ParsedFile, newName: (name: string) => string | undefined): {edits: Edit[]; gone: Span[]} {
  const words = phrases[languageOf(root.document) ?? 'en']
  const [edits, gone]: [Edit[], Span[]] = [[], []]
  for (const block of root.document.blocks.filter(({node, text}) => node.type === 'paragraph' && isPointer(text))) {
    const names = block.text.match(/(?<=`)[^`\s]+(?=`)/g) ?? []
    const left = names.flatMap((name) => (name.includes('/') ? name : (newName(name) ?? [])))
    if (left.length === 0) gone.push(block)
    else if (left.join() !== names.join())
      edits.push({
        ...block,
        text: fill(words.more[left.length > 1 ? 1 : 0], joinWith(words.and, left.map(code), words))
      })
  }
  return {edits, gone}
}

/** Whether no more is left of the index than its markers, its heading and its lead-in. */
function isEmptied({fragments}: Document, index: Block[], gone: Span[]): boolean {
  const left = fragments.filter((one) => index.includes(one.block) && one.node.type !== 'html' && !gone.includes(one))
  return left.length <= 2 && left.every(({node}, at) => node.type === (at === 0 ? 'heading' : 'paragraph'))
}

/** Brings one root's index up to date. With `mayCreate`, a root that has none gets one for the skills that there are. */
export function followSkills(
  snapshot: Snapshot,
  layout: Layout,
  mayCreate: boolean = false
): Pick<Upkeep, 'changes' | 'notes'> {
  const files = [...layout.roots, ...layout.companions].flatMap((path) => fileAt(snapshot, path) ?? [])
  const file = files.find(({text}) => text.includes(indexMarker)) ?? (mayCreate ? files[0] : undefined)
  if (!file) return {changes: [], notes: []}
  const root = parseFile(snapshot, file)
  const {document} = root
  const [index, lines, dead] = [
    generatedBlocks(document, 'index'),
    indexLinesIn(document),
    deadLines(snapshot, layout, root)
  ]
  const added = new Set(index.length > 0 || mayCreate ? unindexedSkills(snapshot, layout, root) : [])
  const [edits, gone, said]: [Edit[], Span[], string[]] = [[], [], []]
  const renamed = new Map<string, string | undefined>()
  for (const line of dead) {
    const path = pathOf(line, layout)
    const skill = renamedTo(snapshot, path, line, [...added])
    // A line with words after its path, or notes below it, says more than where a skill is.
    if (!skill && /[\p{L}\p{N}]/u.test(document.text.slice(spanOf(line.code).end, line.fragment.end))) continue
    renamed.set(nameOf(folderOf(path)), skill?.name)
    if (skill && added.delete(skill)) edits.push({...spanOf(line.code), text: code(skill.indexPath)})
    else gone.push(line.fragment)
    said.push(
      skill
        ? `leads to ${skill.indexPath} in place of ${line.code.value}`
        : `no longer names ${line.code.value}, which is gone`
    )
  }
  const text = [...added].map((skill) => indexLine({...skill, trigger: triggerFromDescription(skill)})).join('\n')
  if (text) said.push(`gains ${[...added].map(({name}) => name).join(', ')}, which it lacked`)
  if (said.length === 0) return {changes: [], notes: []}
  const last = lines.findLast(({fragment}) => !gone.includes(fragment))?.fragment
  const insert = (at: number, inserted: string): number => edits.push({start: at, end: at, text: inserted})
  if (text && last) insert(last.end, `\n${text}`)
  else if (text && index.length > 0) insert(index.at(-1)?.start ?? 0, `${text}\n\n`)
  else if (text) {
    const pieces = newIndex(root, phrases[languageOf(document) ?? 'en'], layout, document.level, text, false)
    insert(
      document.blocks.findLast(({pin}) => pin !== 'footer')?.end ?? 0,
      pieces.map((piece) => `\n\n${piece.text}`).join('')
    )
  } else if (isEmptied(document, index, gone)) gone.push(...index)
  const taken = takenNames(snapshot, layout)
  const pointers = pointerEdits(root, (name) => (renamed.has(name) && !taken.has(name) ? renamed.get(name) : name))
  const change = editChange(snapshot, root, [
    ...edits,
    ...pointers.edits,
    ...removals(root, [...gone, ...pointers.gone])
  ])
  const after = withChanges(snapshot, [change])
  const isOurs = ({document: own}: ParsedFile, {line}: {line: number}): boolean =>
    own.fragments.some(
      (one) => one.line <= line && line <= one.lastLine && (one.block.pin === 'generated' || isPointer(one.text))
    )
  const later = parseFile(after, fileAt(after, root.path) ?? file)
  refuseFaults(
    verifyRegrouping(snapshot, after, {
      from: [root.path],
      to: [root.path],
      mayGo: (leaf) => isOurs(root, leaf),
      mayCome: (leaf) => isOurs(later, leaf)
    }),
    'Correct the index by hand'
  )
  return {changes: [change], notes: said.map((what) => ({file: root.path, message: `The index ${what}.`}))}
}
