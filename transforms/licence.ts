// Where the root opens with a licence comment, a check such as `reuse lint` wants one for each new file too.
import type {Block} from '../src/document/blocks.js'
import type {Document} from '../src/document/document.js'
import {normalize} from '../src/document/endings.js'
import {makeFileChange} from '../src/edits/change.js'
import {addEdits, addFiles, type Draft} from '../src/edits/draft.js'
import {insert} from '../src/edits/edits.js'
import {collectEdits, FileEditor} from '../src/edits/file-editor.js'
import {parseFile} from '../src/edits/parsed-file.js'
import type {Package} from '../src/layout/sources.js'
import {fileAt, kindOf, type Entry} from '../src/workspace/snapshot.js'

/** REUSE reads the licence of a file that can hold no comment from a file beside it, with this added to its name. */
export const licenceSuffix = '.license'

/** Finds the comments above a file's text that start as a licence does. */
export function findLicence({blocks}: Document): Block[] {
  const end = blocks.findIndex(({node}) => node.type !== 'yaml' && node.type !== 'html')
  return blocks
    .slice(0, end)
    .filter(({text}) =>
      /^<!--\W*(?:SPDX-|copyright\b|licensed (?:to|under)\b|this source code form\b)[^]*-->$/i.test(text)
    )
}

export function copyLicence(draft: Draft, {sources: [root]}: Package): Draft {
  const licence = root ? findLicence(root.document) : []
  if (licence.length === 0) return draft
  const comment = licence.map(({text}) => text).join('\n')
  const lacksIt = (entry: Entry | undefined): boolean =>
    entry?.type === 'file' && !licence.every(({text}) => normalize(entry.text).includes(text))
  const files = draft.changes.flatMap(({path, before, after}) =>
    lacksIt(after) && !lacksIt(before) && after?.type === 'file' ? [{...after, path}] : []
  )
  const editors = files
    .filter(({path}) => draft.claims.has(path))
    .map((file) => new FileEditor(parseFile(draft.after, file)))
  for (const editor of editors)
    editor.add(editor.file.document.blocks[0]?.pin === 'front-matter' ? 1 : 0, [insert('marker', comment)])
  const tags = kindOf(draft.before, 'LICENSES') && comment.match(/(?:SPDX-|Copyright ).*?(?= *(?:-->|$))/gm)
  const others = files.filter(({path}) => tags && !draft.claims.has(path) && !fileAt(draft.after, path + licenceSuffix))
  return addFiles(
    addEdits(draft, collectEdits(editors)),
    others.map(({path}) => makeFileChange(draft.after, path + licenceSuffix, `${tags?.join('\n')}\n`))
  )
}
