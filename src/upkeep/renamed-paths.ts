// A migration writes a skill's path outside the index too: in links to its headings, and in the lines that name its scripts.
import {findLocalLinks, splitTarget} from '../document/links.js'
import {addEdits, type Draft} from '../edits/draft.js'
import {collectEdits, FileEditor} from '../edits/file-editor.js'
import {encodeTarget} from '../edits/relink.js'
import type {Layout} from '../layout/layout.js'
import {folderOf, isWithin, join, nameOf, relative} from '../workspace/paths.js'
import {findLinkingFiles} from './moved-text.js'

/** Makes those paths follow a skill whose folder has been renamed. */
export function followRename(draft: Draft, layout: Layout, from: string, to: string): Draft {
  const [was, is] = [`/${nameOf(from)}/`, `/${nameOf(to)}/`]
  const editors = findLinkingFiles(draft.after, layout, {path: from, folder: from}).map((file) => {
    const editor = new FileEditor(file)
    for (const fragment of file.document.fragments.filter(({text}) => text.includes(was))) {
      const links = findLocalLinks(fragment.node, file.document.text).flatMap((link) => {
        const {file: path, anchor} = splitTarget(link.target)
        const linked = join(folderOf(file.path), path)
        return anchor && isWithin(from, linked)
          ? [
              {
                ...link,
                text: `${encodeTarget(relative(folderOf(file.path), join(to, relative(from, linked))))}${link.target.slice(link.target.indexOf('#'))}`
              }
            ]
          : []
      })
      editor.rewrite(fragment, links)
      const script =
        isWithin(to, file.path) && fragment.node.type === 'paragraph' ? fragment.text.indexOf(`${was}scripts/`) : -1
      const start = fragment.start + script
      if (script >= 0) editor.reword(fragment, {start, end: start + was.length, text: is}, 'script')
    }
    return editor
  })
  return addEdits(draft, collectEdits(editors))
}
