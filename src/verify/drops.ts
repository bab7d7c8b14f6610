// Each reason for dropping text is checked against the files.
import {groupBy} from '../collections.js'
import {isPointer} from '../document/pointers.js'
import {listWords} from '../document/titles.js'
import type {DropReason} from '../edits/edits.js'
import {isPlainHazard} from '../judge/floor.js'
import {folderOf, join, findPackageFolder} from '../workspace/paths.js'
import {fileAt} from '../workspace/snapshot.js'
import type {Leaf, Outline} from './leaves.js'
import {haveSameHeadings, haveSameLead} from './meaning.js'
import {fault, type Clause, type Proof} from './proof.js'
import {isOnDemand, keepsLinks} from './text.js'
import {readLinks, readWords} from './words.js'

/** Gives the leaves, of those dropped for its reason, of which the reason is not true. */
type Check = (proof: Proof, dropped: Leaf[]) => Leaf[]

/** Of two copies, either may be the one in which the name of a section has become a link. */
function isTwin(proof: Proof, was: Leaf, is: Leaf): boolean {
  const [earlier, later] = [readLinks(proof.before, was), readLinks(proof.after, is)]
  const haveSameLinks = keepsLinks(earlier, later) || (!later.includes(undefined) && keepsLinks(later, earlier))
  // Released versions left single blocks of a section in the root. Those give way to the skill's whole text.
  const isReturning = is.file.path === was.file.path && isOnDemand(proof.originalByLeaf.get(is)?.file.path ?? '')
  const losesLead = was.lead !== undefined && proof.reasonByLeaf.get(was.lead) !== 'repeat'
  const hasLead = haveSameLead(proof, was, is) || (isReturning && !losesLead)
  const haveSamePlace = was.isFree || (haveSameHeadings(proof, was, is) && hasLead)
  return is.nesting === was.nesting && haveSameLinks && haveSamePlace
}

/** A twin says the same under the same headings and lead-in, and the twins of one section are in its order. */
const findWithoutTwin: Check = (proof, dropped) => {
  const candidates = groupBy(proof.written, (leaf) => readWords(leaf))
  return [...groupBy(dropped, (was) => was.headings.at(-1) ?? was.file).values()].flatMap((section) => {
    const reached = new Map<Outline, number>()
    return section.filter((was) => {
      const isOrdered = !was.depth && !was.isFree
      const isNext = (is: Leaf): boolean => !isOrdered || is.line > (reached.get(is.file) ?? 0)
      const twin = candidates.get(readWords(was))?.find((is) => isNext(is) && isTwin(proof, was, is))
      if (twin && isOrdered) reached.set(twin.file, twin.line)
      return !twin
    })
  })
}

/** Text of the base may go if one side has done away with it. Any other must still be there. */
const findUnmerged: Check = ({before, bases, originals, written}, dropped) => {
  const left = new Set(written.map((leaf) => readWords(leaf)))
  const holders = groupBy(originals, (leaf) => readWords(leaf))
  // Each of two roots has its own base, and its own version on the branch.
  const merges = bases.map(({path, leaves}) => ({
    inBase: new Set(leaves.map((leaf) => readWords(leaf))),
    theirs: before.read(path)
  }))
  return dropped.filter((was) => {
    const words = readWords(was)
    const files = (holders.get(words) ?? []).map(({file}) => file)
    const isOurs = files.some((file) => !merges.some(({theirs}) => theirs === file))
    return (
      !left.has(words) && !merges.some(({inBase, theirs}) => inBase.has(words) && !(isOurs && files.includes(theirs)))
    )
  })
}

const isGone = ({draft}: Proof, {file}: Leaf): boolean =>
  !draft.claims.get(file.path)?.some((claim) => claim && claim.kind !== 'insert')

function leadsToFile(proof: Proof, {content, file}: Leaf): boolean {
  const [, target] = /\]\((references\/[^()\s]+)\)/.exec(content) ?? /^@?(\S+)$/.exec(content) ?? []
  const starts = [folderOf(file.path), findPackageFolder(file.path), '']
  return target !== undefined && starts.some((start) => fileAt(proof.draft.before, join(start, target)))
}

/** A line of an index or a pointer or, in a skill that goes, a line that leads to its scripts or its pages. */
function isOurLine(proof: Proof, was: Leaf): boolean {
  if (was.isGenerated || isPointer(was.content)) return true
  const leadsToScript = /`[^`]*scripts\//.test(was.content)
  const leadsToPages = was.leadsTo?.content.includes('](references/') ?? false
  return isGone(proof, was) && (leadsToScript || leadsToPages)
}

const findUnspelled: Check = (proof, dropped) => {
  const said = new Set(
    proof.written.filter((is) => !proof.originalByLeaf.has(is)).flatMap(({content}) => listWords(content))
  )
  // These may change: a skill's name, Cursor's word for `paths`, the path at the end of an index line, and a
  // skill's folder in the path of its script.
  return dropped.filter(
    ({content}) =>
      !listWords(content.replace(/^name:.*|^globs:|`[^`]*\.md`|`[\w-]+`$|[\w-]+(?=\/scripts\/)/gm, '')).every((word) =>
        said.has(word)
      )
  )
}

/** A script is its fence, byte for byte, below a shebang if it had none. */
export function isProgramOf({kind, content}: Leaf, script: string): boolean {
  const code = content.slice(content.indexOf('\n') + 1)
  return kind === 'code' && (script === code || script.replace(/^#!\/usr\/bin\/env \w+\n/, '') === code)
}

const checks: Record<DropReason, Check> = {
  repeat: findWithoutTwin,
  branch: findUnmerged,
  respelled: findUnspelled,
  generated: (proof, dropped) => dropped.filter((was) => !isOurLine(proof, was)),
  link: (proof, dropped) => dropped.filter((was) => !leadsToFile(proof, was)),
  'file-head': (proof, dropped) =>
    dropped.filter((was) => (was.kind !== 'front-matter' && was !== was.file.title) || !isGone(proof, was)),
  script: ({draft}, dropped) =>
    dropped.filter((was) => !draft.changes.some(({after}) => after?.type === 'file' && isProgramOf(was, after.text))),
  tidy: (_, dropped) =>
    dropped.filter(({content, lead, kind}) => kind !== 'code' && isPlainHazard(content, lead?.content ?? ''))
}

export const findFalseDrops: Clause = (proof) =>
  [...groupBy(proof.originals, (was) => proof.reasonByLeaf.get(was))].flatMap(([reason, dropped]) =>
    (reason ? checks[reason](proof, dropped) : []).map((was) =>
      fault(was, `this text would be dropped as "${reason}", which it is not`)
    )
  )
