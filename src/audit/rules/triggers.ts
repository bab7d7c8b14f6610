import {readFileText} from '../../runtimes/settings.js'
import {covers} from '../../triggers/fires.mjs'
import {splitCommands} from '../../triggers/shell.mjs'
import {readSkillWhen, triggerKinds} from '../../triggers/when.js'
import {isWithin, join, leavesProject, relative} from '../../workspace/paths.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {lineAt, type Problem} from '../finding.js'
import type {Scope} from '../scope.js'

/** What git ignores counts as a match, since a build may make it. */
function matchesAFile(snapshot: Snapshot, base: string, glob: string): boolean {
  const example = join(base, glob.replace(/^\//, '').replace(/\*+/g, 'x'))
  return (
    snapshot.files().some((path) => isWithin(base, path) && covers(glob, base ? relative(base, path) : path)) ||
    (!leavesProject(example) && snapshot.ignored([example]).size > 0)
  )
}

/** Triggers that can never fire: a path that no file has, more than one command, or a mistyped key. */
export function findUnmatchedTriggers({snapshot, folder, skills}: Scope): Problem[] {
  return skills.flatMap(({path: file, foundAt}) => {
    const text = readFileText(snapshot, file) ?? ''
    const base = foundAt.replace(/\/?\.\w+\/skills\/.*/, '')
    // A skill of a folder above is checked with that folder.
    if (base !== folder && base !== foundAt) return []
    const report = (key: string, message: string, fix: string): Problem => {
      const line = lineAt(text, text.search(new RegExp(`^ *${key}:`, 'm')))
      return {id: 'unmatched-trigger', file, line, message, fix}
    }
    const {paths, commands} = readSkillWhen(text)
    const frontMatter = /^\uFEFF?---[^]*?\n---/.exec(text)?.[0] ?? ''
    const unread = [...frontMatter.matchAll(/^( *)when-(path|command|word)(s?):/gm)].filter(
      ([, indent, , plural]) => !indent || !plural
    )
    const keys = triggerKinds.map((kind) => `\`when-${kind}\``).join(', ')
    return [
      ...paths
        .filter((glob) => !matchesAFile(snapshot, folder, glob))
        .map((glob) => report('when-paths', `No file matches the trigger ${glob}.`, 'Correct it, or delete it.')),
      ...commands
        .filter((command) => splitCommands(command)[0]?.length !== command.split(' ').length)
        .map((command) =>
          report('when-commands', `No command matches the trigger ${command}.`, 'Give one program and its words.')
        ),
      ...unread.map(([, , kind, plural]) =>
        report(`when-${kind}${plural}`, 'This key is not read as a trigger.', `Put ${keys} under \`metadata\`.`)
      )
    ]
  })
}
