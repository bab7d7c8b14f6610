// test/verify has a case for each clause. These show that no command gets past the verifier.
import {beforeEach, expect, test, vi} from 'vitest'
import {prepareRestoration} from '../../src/commands/restore.js'
import {startDraft} from '../../src/edits/draft.js'
import {renderEdits} from '../../src/edits/render.js'
import {repair} from '../../src/upkeep/repairs.js'
import {guide, migrated, snapshotOf} from './memory.js'

vi.mock('../../src/edits/render.js', {spy: true})

const real = await vi.importActual('../../src/edits/render.js')
const {files} = migrated({'CLAUDE.md': guide})
const skill = '.claude/skills/releasing/SKILL.md'
const refusal = /\.md:\d+: verification failed: this text would be altered\. Nothing was written/

/** From now on the renderer changes a word. */
function breakRenderer() {
  renderEdits.mockImplementation((edits) => {
    const {pages, anchors} = real.renderEdits(edits)
    return {anchors, pages: pages.map((page) => ({...page, text: page.text.replace('Bump', 'Drop')}))}
  })
}

beforeEach(() => void renderEdits.mockReset())

test.each([
  ['a split', () => migrated({'CLAUDE.md': guide}, {bridge: 'none'})],
  ['a bridge', () => migrated({'CLAUDE.md': 'Bump it.\n'}, {bridge: 'import'})],
  ['a merge', () => migrated({'AGENTS.md': 'Be brief.\n', 'GEMINI.md': 'Bump it.\n'}, {unify: true})],
  ['a restore', () => prepareRestoration({project: {target: ''}, snapshot: snapshotOf(files)}, 'releasing', {})]
])('%s that goes wrong is refused', (_, run) => {
  expect(run().changes).not.toEqual([])
  breakRenderer()
  expect(run).toThrow(refusal)
})

test('a repair that goes wrong is not made', () => {
  const draft = startDraft(snapshotOf({...files, [skill]: `${files[skill]}\nIt costs $15.\n`}))
  const run = () => repair(draft, {id: 'unsafe-skill', file: skill}).changes
  expect(run()).toHaveLength(1)
  breakRenderer()
  expect(run()).toEqual([])
})
