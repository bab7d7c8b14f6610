import fc from 'fast-check'
import {expect, test} from 'vitest'
import {openProject} from '../../src/commands/project.js'
import {restorationOf} from '../../src/commands/restore.js'
import {migrate} from '../../src/index.js'
import {writeChanges} from '../../src/workspace/write.js'
import {opening, repository} from './project.js'

const kinds = ['append', 'editRoot', 'editSkill', 'rename', 'merge', 'restore', 'migrate']
const topics = [
  'Releasing',
  'Translating',
  'Billing',
  'Printing',
  'Releasing a hotfix',
  'Profiling',
  'Importing',
  'Scanning',
  'Packing',
  'Pricing'
]

function play(bridge, actions) {
  let count = 0
  // Each passage has a mark of its own, and an edit gives it a new one.
  const live = new Set()
  const mark = () => [...live.add(`m${++count}x`)].at(-1)
  const waiting = [...topics]
  const newSection = () => {
    const items = [1, 2, 3, 4].map(
      (at) => `${at}. Open the sheet ${mark()} of ${waiting[0].toLowerCase()} and fill in its fields.`
    )
    return `## ${waiting.shift()}\n\n<!-- skillshift: move -->\n\n${items.join('\n')}\n`
  }
  const first = `${opening.replace('tabs', `tabs ${mark()}`)}${newSection()}\n${newSection()}`
  const project = repository({'CLAUDE.md': first})
  const start = project.git(['rev-parse', 'HEAD']).trim()
  const root = bridge === 'none' ? 'CLAUDE.md' : 'AGENTS.md'
  const pick = (items, n) => items[n % items.length]
  const marksIn = (text) => text.match(/(?<=the sheet |with tabs )m\d+x/g) ?? []
  const skillPath = (n) => `.claude/skills/${pick(project.skills(), n)}/SKILL.md`
  const edit = (path, n) => {
    const old = project.has(path) && pick(marksIn(project.read(path)), n)
    if (old && live.delete(old)) project.edit(path, new RegExp(`(?<=the sheet |with tabs )${old}`), mark())
  }
  const run = () => {
    migrate(project.root, {bridge})
    const files = Object.values(project.tree()).join('\n')
    expect(marksIn(files).sort()).toEqual([...live].sort())
    expect(migrate(project.root, {bridge, dryRun: true}).files).toEqual([])
  }
  const does = {
    append: () => project.append(root, newSection()),
    editRoot: (n) => edit(root, n),
    editSkill: (n) => edit(skillPath(n), n >> 2),
    rename: (n) => {
      if (!project.has(skillPath(n))) return
      project.edit(skillPath(n), /^name: .*/m, `name: renamed-${++count}`)
      project.move(skillPath(n).slice(0, -9), `.claude/skills/renamed-${count}`)
    },
    merge: (n) => {
      run()
      project.commit()
      if (project.skills().length === 0) return
      project.git(['checkout', '-q', start])
      // Where our side has changed the same passage, both wordings must stay.
      const old = pick(marksIn(first), n)
      live.delete(old)
      project.edit('CLAUDE.md', old, mark())
      project.commit()
      const branch = project.git(['rev-parse', 'HEAD']).trim()
      project.git(['checkout', '-q', '-'])
      project.git(['merge', '-q', '--no-commit', '-s', 'ours', branch])
      project.git(['checkout', branch, '--', 'CLAUDE.md'])
      if (n % 2) project.commit()
      run()
    },
    restore: (n) => {
      if (!project.has(skillPath(n))) return
      const opened = openProject(project.root)
      writeChanges(opened.project, restorationOf(opened, pick(project.skills(), n), {}).changes)
    },
    migrate: run
  }
  run()
  project.commit()
  for (const [kind, n] of actions) {
    does[kind](n)
    project.commit()
  }
  run()
}

test.each(['import', 'none'])('no history loses or doubles a passage, with the bridge %s', (bridge) => {
  const actions = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(99)), {minLength: 4, maxLength: 8})
  fc.assert(
    fc.property(actions, (some) => play(bridge, some)),
    {seed: 7, numRuns: Number(process.env.RUNS ?? 12), endOnFailure: true}
  )
})
