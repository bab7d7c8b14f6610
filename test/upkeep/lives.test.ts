// Plays random lives of a repository. Each block of text has a mark of its own, by which a model says where it belongs.
import fc from 'fast-check'
import {expect, test} from 'vitest'
import {migrate, undo} from '../../src/index.js'
import {runs} from '../migrate/documents.js'
import {readLines} from './oracle.js'
import {repository, restore} from './project.js'

const topics = 'Releasing Translating Billing Printing Profiling Importing Scanning Packing Pricing Hiring'.split(' ')
const markPattern = /\bm\d+x\b/

/** Each `§` becomes a mark. */
const shapes = [
  '1. Open sheet §.\n2. Pay $5 for sheet §.\n3. Read [sheet §](docs/a.md).\n4. File sheet §.',
  'The queue holds sheet §.\n\n### Details\n\nThe steps for § are:\n\n- Sort sheet §.\n- Count sheet §.\n\n### Later\n\nDrop sheet §.',
  "| Sheet | Use |\n|---|---|\n| § | one |\n| § | two |\n\nRun this for §:\n\n```sh\nawk '{print $1}' §\n```",
  '- Wash sheet §.\n- Dry sheet §.\n- Fold sheet §.\n\nNever force-push to main for §.',
  'This applies only to sheet §.\n\n### Details\n\nTurn sheet §.\n\n### Later\n\n> Keep sheet §.'
]

const pick = (items, n) => items[n % items.length]

class Life {
  /** For each mark: its line's words, its headings and its place in the order. */
  blocks = new Map()
  /** The marks that must be found. A conflict may bring back others, and leaves two versions of a section. */
  live = new Set()
  hasConflict = false
  typed = []
  waiting = [...topics]

  constructor(bridge, shapesAtStart) {
    this.root = bridge === 'none' ? 'CLAUDE.md' : 'AGENTS.md'
    const style = this.record('## Style\n\n<!-- skillshift: keep -->\n\nIndent sheet § with tabs.\n')
    this.first = ['# Acme\n', style, ...shapesAtStart.map((n) => this.makeSection(n))].join('\n')
    this.project = repository({'CLAUDE.md': this.first, 'docs/a.md': 'A\n'})
    this.start = this.project.git(['rev-parse', 'HEAD']).trim()
    this.migrate({bridge})
    this.project.commit()
  }

  record(template) {
    let count = this.blocks.size
    const text = template.replaceAll('§', () => `m${++count}x`)
    for (const {words, under} of readLines(text).filter(({words}) => markPattern.test(words))) {
      const [mark] = markPattern.exec(words)
      this.blocks.set(mark, {words, under, rank: this.blocks.size})
      this.live.add(mark)
    }
    return text
  }

  makeSection(n, marker = 'move') {
    const title = this.waiting.shift() ?? `Topic ${this.blocks.size}`
    return this.record(`## ${title}\n\n<!-- skillshift: ${marker} -->\n\n${pick(shapes, n)}\n`)
  }

  /** Gives a block a new mark, as someone who rewords it does. */
  reword(old) {
    const [mark, block] = [`m${this.blocks.size + 1}x`, this.blocks.get(old)]
    this.blocks.set(mark, {...block, words: block.words.replace(old, mark)})
    this.live.add(mark).delete(old)
    return mark
  }

  listFiles() {
    const tree = Object.entries(this.project.tree())
    return tree.filter(([path, content]) => /^\d/.test(content) && path !== 'docs/a.md').map(([path]) => path)
  }

  expectModel() {
    const found = new Set()
    for (const path of this.listFiles()) {
      const [text, isSkill] = [this.project.read(path), path.includes('/skills/')]
      let rank = -1
      const marks = []
      for (const {words, under, isHeading} of readLines(text, {hasTitle: !isSkill || text.includes('title added')})) {
        const [mark] = markPattern.exec(words) ?? []
        if (isHeading) rank = -1
        if (!mark) continue
        const block = this.blocks.get(mark)
        expect({words, under}, path).toEqual({words: block.words, under: block.under})
        expect(block.rank, `the order in ${path}`).toBeGreaterThan(rank)
        rank = block.rank
        marks.push(mark)
        found.add(mark)
      }
      if (!this.hasConflict) expect(marks, path).toEqual([...new Set(marks)])
    }
    expect([...found].filter((mark) => !this.hasConflict || this.live.has(mark)).sort()).toEqual([...this.live].sort())
    for (const words of this.typed) expect(this.project.read(this.root)).toContain(words)
  }

  migrate(options) {
    const {notes} = migrate(this.project.root, options)
    this.hasConflict ||= notes.some(({message}) => message.startsWith('Both sides changed'))
    this.expectModel()
    expect(migrate(this.project.root, {...options, dryRun: true}).files).toEqual([])
  }
}

const actions = {
  migrate: (life) => life.migrate(),
  append: (life, n) => life.project.append(life.root, life.makeSection(n)),
  edit(life, n) {
    const old = pick([...life.live], n)
    const mark = life.reword(old)
    for (const path of life.listFiles()) life.project.edit(path, new RegExp(`\\b${old}`, 'g'), mark)
  },
  typeIntoIndex(life, n) {
    const line = pick(life.project.read(life.root).match(/^- .*SKILL\.md`$/gm) ?? [], n)
    if (!line) return
    const words = `Ask clerk ${life.typed.length} first`
    life.typed.push(words)
    life.project.edit(life.root, line, n % 2 ? `$&\n  - ${words}.` : line.replace('- ', `- ${words}. `))
  },
  renameAndRepair(life, n) {
    const {project} = life
    const name = pick(project.skills(), n)
    if (!name) return
    project.move(`.claude/skills/${name}`, `.claude/skills/${name}-x`)
    project.json('check', '--fix')
    life.expectModel()
    expect(project.read(life.root)).toContain(`${name}-x/SKILL.md`)
    expect(project.read(life.root)).not.toContain(`${name}/SKILL.md`)
  },
  mergeOldBranch(life, n) {
    const {project} = life
    life.migrate()
    project.commit()
    // Only text that stands in a skill shows that a branch is from before a migration.
    const inSkills = life.listFiles().filter((path) => path.includes('/skills/'))
    const marks = life.first.match(/\bm\d+x\b/g)
    if (!inSkills.some((path) => marks.some((mark) => project.read(path).includes(mark)))) return
    const old = pick(marks, n)
    project.git(['checkout', '-q', life.start])
    project.edit('CLAUDE.md', new RegExp(`\\b${old}`), life.reword(old))
    project.commit()
    const branch = project.git(['rev-parse', 'HEAD']).trim()
    project.git(['checkout', '-q', '-'])
    project.git(['merge', '-q', '--no-commit', '-s', 'ours', branch])
    project.git(['checkout', branch, '--', 'CLAUDE.md'])
    if (n % 2) project.commit()
    life.migrate()
  },
  unify(life, n) {
    const path = pick(['.cursorrules', '.github/copilot-instructions.md', '.windsurfrules'], n)
    const [style] = /## Style\n\n.*\n\n.*\n/.exec(life.project.read(life.root))
    life.project.write(path, `# Acme\n\n${style}\n${life.makeSection(n, n % 2 ? 'move' : 'keep')}`)
    life.migrate({unify: true})
    expect(life.project.has(path)).toBe(false)
  },
  restore(life, n) {
    const name = pick(life.project.skills(), n)
    if (name) restore(life.project, name)
    life.expectModel()
  },
  undo(life, n) {
    const {project} = life
    project.append(life.root, life.makeSection(n))
    const [before, name] = [project.tree(), n % 2 ? pick(project.skills(), n) : undefined]
    if (name) restore(project, name)
    else migrate(project.root)
    expect(project.tree()).not.toEqual(before)
    undo(project.root)
    expect(project.tree()).toEqual(before)
  }
}

function restoreAll(life) {
  const {project, root} = life
  for (const name of project.skills()) restore(project, name)
  life.expectModel()
  expect(project.skills()).toEqual([])
  const text = project.read(root)
  expect(text).not.toContain('SKILL.md')
  const lines = readLines(text).slice(1)
  const headings = lines.filter(({isHeading}) => isHeading).map(({under, words}) => `${under} > ${words}`)
  const isEmpty = ({isHeading, words}, at) => isHeading && !lines[at + 1]?.under.endsWith(words)
  expect(lines.filter(isEmpty)).toEqual([])
  if (!life.hasConflict) expect(headings).toEqual([...new Set(headings)])
}

test('in any life of a repository, each block keeps its words, its headings and its order', () => {
  const number = fc.nat(99)
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(actions)), number), {minLength: 3, maxLength: 7})
  const start = fc.array(number, {minLength: 2, maxLength: 3})
  fc.assert(
    fc.property(fc.constantFrom('import', 'none'), start, steps, (bridge, shapesAtStart, some) => {
      const life = new Life(bridge, shapesAtStart)
      for (const [action, n] of some) {
        actions[action](life, n)
        life.project.commit()
      }
      life.migrate()
      restoreAll(life)
    }),
    runs(8)
  )
})
