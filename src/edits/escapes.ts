// To Claude Code a SKILL.md is a template, so some text is spelled otherwise there than in any other file.
import {getSpan, walk} from '../document/markdown.js'
import {templateHazards} from '../document/template.js'
import {folderOf, nameOf} from '../workspace/paths.js'
import type {Rewrite, Slice} from './edits.js'

/** A bot's skills are in a folder of their own, which Claude Code never loads. */
export function isClaudeSkillFile(path: string): boolean {
  return nameOf(path) === 'SKILL.md' && !folderOf(folderOf(path)).endsWith('.skills')
}

function findEscapes({file, fragment}: Slice): Rewrite[] {
  const found: Rewrite[] = []
  walk(fragment.node, (node) => {
    const {start, end} = getSpan(node)
    const escapes =
      node.type === 'text'
        ? file.document.text.slice(start, end + 1).matchAll(/(?<!\\)\\(?=\$(?:\d|ARGUMENTS)|!`)/g)
        : []
    for (const {index} of escapes) found.push({start: start + index, end: start + index + 1, text: ''})
  })
  return found
}

/** Gives the rewrites by which text that enters or leaves a SKILL.md still says what it said. */
export function respellForSkill(slice: Slice, path: string): Rewrite[] {
  const {file, fragment} = slice
  if (file.path === path || slice.isVerbatim || !/[$!]/.test(fragment.text)) return []
  if (isClaudeSkillFile(path) && !isClaudeSkillFile(file.path))
    return templateHazards(fragment).flatMap(({start, escapable}) =>
      escapable ? [{start, end: start, text: '\\'}] : []
    )
  if (!isClaudeSkillFile(file.path) || isClaudeSkillFile(path)) return []
  const folders = [...fragment.text.matchAll(/\$\{CLAUDE_SKILL_DIR\}/g)].map(({0: name, index}) => ({
    start: fragment.start + index,
    end: fragment.start + index + name.length,
    text: folderOf(file.path)
  }))
  return [...findEscapes(slice), ...folders]
}
