import fs from 'node:fs'
import fc from 'fast-check'
import {expect, test} from 'vitest'
import {migrateBatch} from '../../src/batch/batch.js'
import {discover} from '../../src/batch/discover.js'
import {formatPatch} from '../../src/cli/migrate/diff.js'
import {migrate, undo} from '../../src/index.js'
import {migrationByPlan, prepareMigration, openProject, proposeProjectPlan} from '../../src/commands/project.js'
import {makeProject} from '../support/project.js'
import {monorepos, optionSets, projects, reachableWords, runs, wordsIn} from './documents.js'
import {migrated, snapshotOf, written} from './memory.js'

test('nothing is lost, and a second run changes nothing', () => {
  fc.assert(
    fc.property(projects, optionSets, (before, options) => {
      const {files} = migrated(before, options)
      expect(reachableWords(files)).toEqual(wordsIn(before))
      expect(migrated(files, options).changes).toEqual([])
    }),
    runs(60)
  )
})

test('whatever a plan moves, keeps or merges, nothing is lost and a later run changes nothing', () => {
  const edit = fc.constantFrom(
    {destination: 'root'},
    {destination: 'skill'},
    {destination: 'skill', name: 'merged'},
    {destination: 'rule', paths: ['src/**']}
  )
  fc.assert(
    fc.property(projects, fc.array(edit, {minLength: 1, maxLength: 6}), (before, edits) => {
      const opened = {project: {target: ''}, snapshot: snapshotOf(before)}
      const plan = proposeProjectPlan(opened, {})
      const isFixed = ({reasons}) => /keep marker|another tool|no text of its own/.test(reasons.join())
      plan.sections = plan.sections.map((entry, at) =>
        isFixed(entry) ? entry : {...entry, name: undefined, ...edits[at % edits.length]}
      )
      const files = written(before, migrationByPlan(opened, {}, plan).changes)
      expect(reachableWords(files)).toEqual(wordsIn(before))
      expect(migrated(files).changes).toEqual([])
    }),
    runs(30)
  )
})

test('the same input gives the same bytes, and line endings do not change the split', () => {
  const withText = (files, change) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, typeof text === 'string' ? change(text) : text])
    )
  const plain = (files) => withText(files, (text) => text.replace(/\uFEFF|\r/g, ''))
  fc.assert(
    fc.property(projects, (before) => {
      const crlf = withText(plain(before), (text) => text.replaceAll('\n', '\r\n'))
      expect(plain(migrated(crlf).files)).toEqual(migrated(plain(before)).files)
    }),
    runs(25)
  )
})

test('a second recursive run changes nothing', async () => {
  const batchOf = (files, options) => {
    const snapshot = snapshotOf(files)
    return migrateBatch({snapshot}, discover(snapshot, ''), options, () => undefined)
  }
  await fc.assert(
    fc.asyncProperty(monorepos, optionSets, async (before, options) => {
      const {changes, failures} = await batchOf(before, options)
      const files = written(before, changes)
      expect(failures).toEqual([])
      expect(wordsIn(files)).toEqual(wordsIn(before))
      expect(await batchOf(files, options)).toMatchObject({changes: [], failures: []})
    }),
    runs(25)
  )
})

test('the patch applied with git equals the migration, and undo restores every byte', () => {
  fc.assert(
    fc.property(projects, optionSets, (files, options) => {
      const project = makeProject(files)
      const before = project.tree()
      const patch = formatPatch(prepareMigration(openProject(project.root), options).changes)
      migrate(project.root, options)
      const after = project.tree()
      undo(project.root)
      expect(project.tree()).toEqual(before)
      if (patch) project.git(['apply', '--whitespace=nowarn'], patch)
      expect(project.tree()).toEqual(after)
      fs.rmSync(project.root, {recursive: true})
    }),
    runs(25)
  )
})
