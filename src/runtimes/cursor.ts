import {uniqueBy} from '../collections.js'
import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import {collectSkills, joinAlongChain, readAlongChain, readRuleFiles, writeTaggedEntry} from './files.js'
import type {ContextFile, Runtime} from './runtime.js'

/** Rule files are often not valid YAML (`alwaysApply:true`, `globs: *.ts`), so the line is read by itself. */
function alwaysApplies({path, text}: ContextFile): boolean {
  const whole = normalize(text).trimStart()
  const [, head = ''] = /^---[ \t]*\n(.*?)(?:\n---|$)/s.exec(whole) ?? []
  return path.endsWith('.mdc') && /^[ \t]*["']?alwaysApply["']?[ \t]*:[ \t]*["']?true\b/im.test(head)
}

export const cursor: Runtime = {
  id: 'cursor',
  name: 'Cursor',
  source: 'its pages on rules, skills and the CLI, as others quote them',
  checked: '2026-12',
  unconfirmed: ['the form of the skill listing'],
  signs: ['.cursor', '.cursorrules'],
  skillFolders: ['.agents/skills', '.cursor/skills'],
  load({snapshot, folder}) {
    const roots = readAlongChain({snapshot, folder}, ['.cursorrules', 'AGENTS.md', 'CLAUDE.md'])
    const rules = joinAlongChain(folder, ['.cursor/rules']).flatMap((it) => readRuleFiles(snapshot, it, alwaysApplies))
    return uniqueBy([...roots, ...rules], ({text}) => text)
  },
  // Its docs are quoted as saying that it reads the folders of Claude Code and Codex too, so those are counted.
  listSkills(place) {
    const folders = [...cursor.skillFolders, '.claude/skills', '.codex/skills']
    return collectSkills(place, joinAlongChain(place.folder, folders), folders, 6)
  },
  writeEntry: writeTaggedEntry,
  stripUnsent: (text) => readFrontMatter(text).body
}
