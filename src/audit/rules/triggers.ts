import {readFileText} from '../../runtimes/settings.js'
import {findSkillPackage} from '../../runtimes/skills.js'
import {covers} from '../../triggers/fires.mjs'
import {splitCommands} from '../../triggers/shell.mjs'
import {readSkillWhen, triggerKinds} from '../../triggers/when.js'
import {isWithin, join, leavesProject, relative} from '../../workspace/paths.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {locateKey, type Problem} from '../finding.js'
import type {Scope} from '../scope.js'

/** What git ignores counts as a match, since a build may make it. */
export function matchesAFile(snapshot: Snapshot, folder: string, glob: string, atAnyDepth = false): boolean {
  const bare = glob.replace(/^\.?\//, '')
  const [wanted, example] = [atAnyDepth ? `**/${bare}` : glob, join(folder, bare.replace(/\*+/g, 'x'))]
  return (
    snapshot.files().some((path) => isWithin(folder, path) && covers(wanted, folder ? relative(folder, path) : path)) ||
    (!leavesProject(example) && snapshot.ignored([example]).size > 0)
  )
}

/** Finds triggers that can never fire: a path that no file has, more than one command, or a mistyped key. */
export function findUnmatchedTriggers({snapshot, folder, skills}: Scope): Problem[] {
  return skills.flatMap((skill) => {
    const text = readFileText(snapshot, skill.path) ?? ''
    // A skill of a folder above is checked with that folder.
    if (![folder, skill.foundAt].includes(findSkillPackage(skill))) return []
    const report = (key: string, message: string, fix: string): Problem => {
      return {id: 'unmatched-trigger', ...locateKey(snapshot, skill.path, key), message, fix}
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
