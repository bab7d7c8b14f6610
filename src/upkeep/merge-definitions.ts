// A link definition or a footnote holds for its whole file, so a merge treats it as part of each text that uses it.
import {findEnd} from '../../transforms/places.js'
import {isDefinition, type Fragment} from '../document/fragments.js'
import {makeTextKey} from '../document/gist.js'
import {walk} from '../document/markdown.js'
import {listDefinitions, readLabel} from '../edits/definitions.js'
import {move} from '../edits/edits.js'
import type {FileEditor} from '../edits/file-editor.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import type {Note} from '../note.js'

/** Gives the fragments together with the definitions that they use, also by way of a footnote. */
function addUsedDefinitions(file: ParsedFile, fragments: Fragment[]): Set<Fragment> {
  const all = new Set(fragments)
  for (const {node} of all)
    walk(node, (inner) => {
      if (!inner.type.endsWith('Reference')) return
      const definition = listDefinitions(file).find((one) => readLabel(one.node) === readLabel(inner))
      if (definition) all.add(definition)
    })
  return all
}

/** Equal for two fragments only if their words are, and those of the definitions that they use. */
export const makeMergeKey = (file: ParsedFile, fragment: Fragment): string =>
  [...addUsedDefinitions(file, [fragment])].map((one) => makeTextKey(one, file.path)).join('\n')

/**
 * Once the text is merged, this puts the branch's definitions in the place of those that it has changed. Any other that
 * our side lacks goes to the root, from where it follows its uses.
 */
export function mergeDefinitions(
  base: ParsedFile,
  theirs: ParsedFile,
  root: FileEditor,
  editors: FileEditor[]
): {taken: Fragment[]; notes: Note[]} {
  const listKeys = (file: ParsedFile, definitions = listDefinitions(file)): string[] =>
    definitions.map((one) => makeMergeKey(file, one))
  const isAmong = (keys: string[], file: ParsedFile, one: Fragment): boolean => keys.includes(makeMergeKey(file, one))
  const listLeft = (editor: FileEditor): Fragment[] =>
    editor.file.document.fragments.filter((one) => !editor.isRemoved(one))
  const [inBase, inTheirs] = [listKeys(base), listKeys(theirs)]
  const changed = listDefinitions(theirs).filter((one) => !isAmong(inBase, theirs, one))
  const [taken, notes]: [Fragment[], Note[]] = [[], []]
  for (const editor of editors) {
    const {file} = editor
    const text = listLeft(editor).filter((one) => !isDefinition(one))
    const [needed, incoming] = [addUsedDefinitions(file, text), new Set(changed)]
    for (const old of listLeft(editor).filter(isDefinition)) {
      if (!isAmong(inBase, file, old) || isAmong(inTheirs, file, old)) continue
      const label = readLabel(old.node)
      if (needed.has(old)) {
        const message = `The old branch changed or deleted [${label}], but text here still uses the earlier one. It stays.`
        notes.push({file: file.path, message})
        continue
      }
      const successors = [...incoming].filter((one) => readLabel(one.node) === label && incoming.delete(one))
      editor.drop('branch', [old])
      editor.add(editor.findPlace(old), move(theirs, successors))
      taken.push(...successors)
    }
  }
  const had = editors.flatMap(({file}) => listKeys(file))
  const left = editors.flatMap((editor) => listKeys(editor.file, listLeft(editor).filter(isDefinition)))
  const homeless = listDefinitions(theirs).filter(
    (one) => !taken.includes(one) && !isAmong(left, theirs, one) && (changed.includes(one) || isAmong(had, theirs, one))
  )
  root.add(findEnd(root.file.document), move(theirs, homeless))
  return {taken: [...taken, ...homeless], notes}
}
