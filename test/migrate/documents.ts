import fc from 'fast-check'

const titles = [
  ...['Releasing', 'Testing', 'Style', 'Architecture', 'Adding a provider', 'Debugging CI', 'Refunds', 'Notes'],
  ...['Database migrations', 'Overview', 'API (`src/api/`)', 'Déploiement', 'Costs & $5 plans', 'Review', 'Skills']
]
const anchors = ['releasing', 'testing', 'testing-1', 'style', 'notes', 'overview', 'déploiement', 'spot', 'guide']
const fence = '```'
const filler = 'The service reads the queue, checks the record against the ledger and writes the result to the cache.'

/** Each `§` becomes a word that the project has once, so a test can follow it without a parser. */
const blocks = [
  'Plain § prose.',
  `${filler} §\n${filler}\n${filler}`,
  Array.from({length: 8}, (_, at) => `${at + 1}. Run the § step, then check the output in the staging log.`).join('\n'),
  Array.from({length: 260}, (_, at) => `- Job ${at} of §`).join('\n'),
  '- One §\n- Two §\n  - Nested §',
  '* Loose §\n\n* Items §',
  '- [ ] Task §\n- [x] Done §',
  '> Quoted §\n>\n> ## Not a section §',
  '| Key | Value |\n| --- | --- |\n| § | costs $3 |\n| § | `a \\| b` |',
  'Read [the § guide](docs/guide.md#intro) and ![a § picture](./docs/a%20b.png "Title").',
  'Open <a href="docs/guide.md">§</a> or [§](<docs/a b.png>) or <https://example.com/a>.',
  ...anchors.map((anchor) => `Compare [§](#${anchor}).`),
  'Compare [§](CLAUDE.md#testing).',
  '<a id="spot"></a>',
  'Use [§][spec] and [other].',
  '[spec]: docs/guide.md "The spec"',
  '[other]: #releasing',
  'A claim §.[^why]',
  '[^why]: Because the log says [so][spec].',
  `${fence}sh\nmake §\n\n## a comment\n${fence}`,
  `\`${fence}md\n## Example §\n\n${fence}js\nrun()\n${fence}\n\`${fence}`,
  '~~~\n§\n~~~',
  'Indented:\n\n    code §',
  `${fence}sh\nawk '{print $1}' §\n${fence}`,
  `1. Count §:\n\n   ${fence}sh\n   echo $1 §\n   ${fence}\n\n2. Pay $2 for §.`,
  `${fence}bash\n#!/bin/bash\nset -e\nfor f in dist/*.js; do\n  gzip -k "$f" # §\ndone\nls dist\n${fence}`,
  'It costs $15.00 for §, or \\$2 with $ARGUMENTS.',
  'Try !`date` and `${CLAUDE_SKILL_DIR}` for §.',
  '- Unopened and within 30 days: full refund.\n- Opened and within 14 days: 50% of the price.\n- Otherwise: no refund.',
  '<details>\n<summary>§</summary>\n\n## Inside §\n\nHidden §.\n\n</details>',
  '<note>\nTagged §\n</note>',
  '<!-- A remark on § -->',
  '<!-- tool:START -->\n\n## Managed §\n\nBy a tool §.\n\n<!-- tool:END -->',
  '---',
  '@docs/guide.md',
  'Also read @.claude/extra.md for §.',
  'Ask @alice about §.',
  'Never force-push to main, not even for §.',
  'The § job is slow. Never commit secrets or `.env` files. Use the vault instead.',
  '**Never:**\n\n- run `git reset --hard` on §\n- delete the production database §',
  '- Do not edit generated files in `gen/§`; see [the guide](docs/guide.md) and [§](#testing).',
  'The handlers in `src/api/` serve §.',
  'A hard break §  \nand more 日本語 😀.'
]

const body = fc.array(fc.constantFrom(...blocks), {maxLength: 6})
const section = fc.record({
  title: fc.constantFrom(...titles),
  depth: fc.constantFrom(2, 2, 2, 2, 3, 3, 4, 1),
  isSetext: fc.constantFrom(false, false, true),
  marker: fc.constantFrom('', '', 'move', 'move', 'keep'),
  tag: fc.constantFrom('', '', '', '', '', 'docs'),
  body
})

function sectionText({title, depth, isSetext, marker, tag, body}) {
  const heading = isSetext && depth < 3 ? `${title}\n${depth === 1 ? '===' : '---'}` : `${'#'.repeat(depth)} ${title}`
  const parts = [heading, ...(marker ? [`<!-- skillshift: ${marker} -->`] : []), ...body]
  return tag ? [`<${tag}>`, ...parts, `</${tag}>`] : parts
}

const document = fc
  .record({
    frontMatter: fc.constantFrom([], [], ['---\nowner: §\n---']),
    title: fc.constantFrom(['# Guide'], [], ['# CLAUDE.md', 'This file provides guidance to Claude Code on §.']),
    opening: fc.array(fc.constantFrom(...blocks), {maxLength: 2}),
    sections: fc.array(section, {minLength: 1, maxLength: 7}),
    footer: fc.constantFrom([], [], ['---', 'Last updated by §']),
    start: fc.constantFrom('', '', '', '\uFEFF'),
    end: fc.constantFrom('\n', '\n', ''),
    ending: fc.constantFrom('\n', '\n', '\r\n')
  })
  .map(({frontMatter, title, opening, sections, footer, start, end, ending}) => {
    const parts = [...frontMatter, ...title, ...opening, ...sections.flatMap(sectionText), ...footer]
    return (start + parts.join('\n\n') + end).replaceAll('\n', ending)
  })

const trackedWord = /\bw\d+x\b/g

function numbered(files) {
  let count = 0
  const entries = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content.replaceAll('§', () => `w${++count}x`) : content
  ])
  return Object.fromEntries(entries)
}

const neighbours = {
  'docs/guide.md': '# Guide\n\n## Intro\n\nFor people.\n',
  'src/api/users.ts': 'export {}\n',
  '.claude/extra.md': 'An extra rule.\n'
}

const layouts = [
  (text) => ({'CLAUDE.md': text}),
  (text) => ({'AGENTS.md': text}),
  (text) => ({'.claude/CLAUDE.md': text}),
  (text) => ({'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': text}),
  (text) => ({'CLAUDE.md': {link: 'AGENTS.md'}, 'AGENTS.md': text}),
  (text) => ({'CLAUDE.md': text, 'AGENTS.md': {link: 'CLAUDE.md'}}),
  (text) => ({'CLAUDE.md': text.replaceAll('§', 'twin'), 'AGENTS.md': text.replaceAll('§', 'twin')}),
  (text) => ({'.claude/CLAUDE.md': text.replaceAll('§', 'twin'), 'AGENTS.md': text.replaceAll('§', 'twin')}),
  (text, other) => ({'CLAUDE.md': text, 'AGENTS.md': other}),
  (text, other) => ({
    'CLAUDE.md': text,
    'AGENTS.md': `${text.replaceAll('§', 'twin')}\n\n${other.replace(/^\uFEFF/, '')}`
  }),
  (text, other) => ({'CLAUDE.md': `${text}\n\n@.claude/more.md\n`, '.claude/more.md': other})
]

/** A project in any starting state, with the files that its documents link to. */
export const projects = fc
  .tuple(fc.constantFrom(...layouts), document, document)
  .map(([layout, text, other]) => numbered({...neighbours, ...layout(text, other)}))

/** A root and two packages, one inside the other. */
export const monorepos = fc
  .tuple(document, document, document)
  .map(([root, app, ui]) => numbered({...neighbours, 'CLAUDE.md': root, 'app/AGENTS.md': app, 'app/ui/CLAUDE.md': ui}))

export const optionSets = fc.constantFrom(
  {},
  {},
  {budget: 150},
  {budget: 600},
  {agents: ['claude', 'codex', 'gemini']},
  {rules: true},
  {bridge: 'none'},
  {canary: true, hooks: true}
)

/** `RUNS=100 SEED=7 npx vitest run test/migrate --testTimeout 0` looks further. */
export const runs = (count) => ({
  endOnFailure: true,
  numRuns: count * Number(process.env.RUNS ?? 1),
  seed: Number(process.env.SEED ?? 1)
})

export const wordsIn = (files) => new Set(Object.values(files).join('\n').match(trackedWord))

/** The tracked words of the files that a reader gets to from the roots, by the names that each file gives. */
export function reachableWords(files) {
  const reached = new Set(['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].filter((path) => path in files))
  for (const from of reached) {
    const text = String(files[from])
    const isNamed = (path) => text.includes(path.replace(/^\.claude\/(?:skills\/[^/]+\/(?=references\/))?/, ''))
    for (const path of Object.keys(files).filter(isNamed)) reached.add(path)
  }
  return wordsIn([...reached].map((path) => files[path]))
}
