import {execFileSync} from 'node:child_process'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {parseMarkdown} from '../../src/document/markdown.js'
import {proposeTriggers} from '../../src/triggers/propose.js'
import {replayHistory} from '../../src/triggers/replay.js'
import {summarizeRepository, viewRepository} from '../../src/triggers/repository.js'
import {readCommits} from '../../src/workspace/commits.js'
import {takeSnapshot} from '../../src/workspace/disk.js'
import {emptySnapshot} from '../../src/workspace/snapshot.js'
import {folderWith} from '../logic/scripts.js'

const propose = (piece, repository) =>
  proposeTriggers({...piece, nodes: parseMarkdown(piece.text).children}, repository)
const git = (cwd, args, input?) => execFileSync('git', args, {cwd, input, stdio: 'pipe'})
const snapshotAt = (root) => takeSnapshot({root, hasGit: true})

function makeRepository(commits) {
  const root = folderWith({})
  const stream = commits.map(({message, files, author = 'Ada', more = '', branch = 'main'}, at) => {
    const changes = files.map((file) => `M 644 inline ${file}\ndata <<END\n${at}\nEND\n`).join('')
    return `commit refs/heads/${branch}\nmark :${at + 1}\ncommitter ${author} <a@example.com> ${at} +0000\ndata <<END\n${message}\nEND\n${more}${changes}\n`
  })
  git(root, ['init', '-b', 'main'])
  git(root, ['fast-import'], stream.join(''))
  return root
}

describe('reading commits', () => {
  const history = [
    {message: 'Start', files: ['a.ts']},
    {message: 'Add prices\n\nWith a body.', files: ['prix é.ts', 'b.ts']},
    {message: 'Update a library', files: ['lock'], author: 'renovate[bot]'},
    {message: 'Reformat', files: Array.from({length: 50}, (_, at) => `f${at}`)},
    {message: 'Try', files: ['c.ts'], branch: 'topic', more: 'from :4\n'},
    {message: 'Merge pull request #1 from a/topic\n\nAdd refunds', files: ['c.ts'], more: 'merge :5\n'}
  ]

  test('takes a merged branch as one, and leaves out bots and bulk changes', () => {
    expect(readCommits(snapshotAt(makeRepository(history))).commits).toEqual([
      {subject: 'Add refunds', files: ['c.ts']},
      {subject: 'Add prices', files: ['b.ts', 'prix é.ts']}
    ])
  })

  test('says why there is nothing to replay', () => {
    const root = makeRepository(history)
    const clone = path.join(folderWith({}), 'clone')
    git(root, ['clone', '--depth=1', `file://${root}`, clone])
    const snapshots = [snapshotAt(clone), emptySnapshot(), snapshotAt(makeRepository([])), snapshotAt(root)]
    expect(snapshots.map((snapshot) => viewRepository(snapshot, '', readCommits(snapshot)).historyGap)).toEqual(
      [/shallow/, /no history/, /no history/, /too few/].map((words) => expect.stringMatching(words))
    )
    expect(replayHistory([], [])).toBeUndefined()
  })
})

const files =
  `src/app.ts src/billing/invoice.ts src/lib/rate_limiter.ts src/main.ts src/jobs/send.ts db/migrations/1.sql
  scripts/seed.py package.json a.test.ts b.test.ts c.test.ts d.test.ts`.split(/\s+/)
const inShop = (names) => names.map((name) => `apps/shop/${name}`)
const commits = Array.from({length: 20}, (_, at) =>
  at < 5
    ? {subject: 'Round the total', files: inShop(['src/billing/invoice.ts'])}
    : {subject: at < 7 ? 'Show refunds' : 'Polish', files: inShop(['src/app.ts'])}
)
const shop = viewRepository({...emptySnapshot(), files: () => [...inShop(files), 'apps/blog/db/x.sql']}, 'apps/shop', {
  commits: [...commits, {subject: 'Elsewhere', files: ['apps/blog/db/x.sql', 'apps/shop/AGENTS.md']}],
  isShallow: false
})

describe('proposing triggers in a package', () => {
  test.each([
    ['Billing', 'Round half up.', ['src/billing/**/*']],
    ['Notes', 'See `apps/shop/db/migrations/` and `jobs/send.ts`.', ['db/migrations/**/*', 'src/jobs/send.ts']],
    ['Notes', 'Go through the `RateLimiter`.', ['src/lib/rate_limiter.ts']],
    ['Notes', 'Create `src/jobs/<name>.job.ts`.', ['src/jobs/**/*']],
    ['Testing', 'Keep them quick.', ['*test*']],
    ['Code style', 'Use early returns.', ['*.ts']],
    ['Invoice layout', 'Keep it to a page.', []],
    ['Invoices', 'Keep them to a page.', ['src/billing/invoice.ts']],
    ['send_invoice.py', 'It has gone.', []],
    ['Branch naming', 'Keep it short.', []],
    ['AI', 'It is not in main.', []],
    ['Notes', 'Most work is in `src/app.ts`, and none in `gone/` or https://example.com/db/migrations/.', []],
    ['Notes', '```\n├── db/migrations/\n```', []]
  ])('%s: %s', (title, text, paths) => {
    expect(propose({title, text}, shop).paths).toEqual(paths)
  })

  test('takes no few scripts for the main language', () => {
    const units = Array.from({length: 200}, (_, at) => `src/unit${at}.pas`)
    const repository = {folder: '', files: [...units, 'tools/pack.py'], commits: []}
    expect(propose({title: 'Error handling', text: 'Raise them.'}, repository).paths).toEqual([])
  })

  test('takes the commands that are not everyday ones, and the words of the title', () => {
    const text =
      'Run `pnpm db:reset`.\n\n```sh\ncd x\nnpm test\nnpx prisma migrate dev --name x\npython scripts/seed.py\n```'
    expect(propose({title: 'Working with the database', text}, shop)).toMatchObject({
      commands: ['pnpm db:reset', 'prisma migrate', 'python scripts/seed.py'],
      words: ['database', 'migration', 'schema']
    })
  })
})

test('a replay gives the share of commits that load each skill', () => {
  const none = {paths: [], commands: [], words: []}
  const skills = [
    {name: 'billing', when: {...none, paths: ['src/billing/'], words: ['refund']}, tokens: 1000},
    {name: 'commits', when: {...none, commands: ['git commit']}, tokens: 10},
    {name: 'release', when: {...none, commands: ['npm publish']}, tokens: 500}
  ]
  expect(replayHistory(skills, shop.commits)).toEqual({
    commits: 20,
    shares: [0.35, 1, 0],
    share: 1,
    tokensPerTask: 360
  })
})

test('the summary says where the work happens', () => {
  expect(summarizeRepository(shop)).toContain('- src/billing/ (files: 1, 25% of commits)')
  expect(summarizeRepository(shop)).toContain('- src/app.ts (75% of commits)')
})
