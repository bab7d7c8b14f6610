import fs from 'node:fs'
import path from 'node:path'
import {beforeAll, describe, expect, test} from 'vitest'
import type {ClientReport, Report} from '../../src/audit/report.js'
import {readFrontMatter} from '../../src/document/front-matter.js'
import {readSkillsBelow, type Skill} from '../../src/runtimes/skills.js'
import {countTokens} from '../../src/tokens/count.js'
import {takeSnapshot} from '../../src/workspace/disk.js'
import {drivers, type Turn} from './drivers.js'
import {clientIds, repositoryWith, requestsOf, skillshift} from './session.js'

// The section with the prices moves whatever the classifier makes of it.
const fixture = fs
  .readFileSync('fixtures/repository.md', 'utf8')
  .replace('## Detention billing\n', '$&<!-- skillshift:move -->\n')
// Gemini CLI draws the first 200 entries of the folder tree, which a real project fills without its skills.
const sourceFiles = Object.fromEntries(Array.from({length: 250}, (_, at) => [`src/file${at}.ts`, '']))
const rootNames: Record<string, string> = {claude: 'CLAUDE.md', gemini: 'GEMINI.md'}

/** With `--user`, as the listing of some clients holds the project's real path. */
function billIn(folder: string, id: string): ClientReport {
  return skillshift<Report>(folder, 'audit', '--agents', id, '--user').packages[0]?.clients[0] as ClientReport
}

function longLines(text: string): string[] {
  return text.split('\n').filter((line) => line.length > 40 && !line.startsWith('<!--'))
}

describe.each(clientIds)('%s', (id) => {
  let folder: string
  let skills: Skill[]
  let request: string
  let delta: {predicted: number; captured: number; reported: number}
  const read = (file: string): string => fs.readFileSync(path.join(folder, file), 'utf8')

  beforeAll(async () => {
    folder = repositoryWith({...sourceFiles, [rootNames[id] ?? 'AGENTS.md']: fixture})
    const [[before = ''], bill] = [await requestsOf(id, folder), billIn(folder, id)]
    const {tokens} = skillshift<{tokens: {before: number; after: number}}>(folder, 'migrate', '--yes', '--agents', id)
    skills = readSkillsBelow(takeSnapshot({root: folder, hasGit: true}), '.claude/skills')
    request = (await requestsOf(id, folder))[0] ?? ''
    delta = {
      predicted: bill.tokens - billIn(folder, id).tokens,
      captured: countTokens(before) - countTokens(request),
      reported: tokens.before - tokens.after
    }
  })

  test('sends the whole root', () => {
    const lines = longLines(read(id === 'gemini' ? 'GEMINI.md' : 'AGENTS.md'))
    expect(lines.length).toBeGreaterThan(10)
    expect(lines.filter((line) => !request.includes(line))).toEqual([])
  })

  test('lists every skill', () => {
    // The index names each skill too, and must not pass for the listing.
    const listing = longLines(read(id === 'gemini' ? 'GEMINI.md' : 'AGENTS.md')).reduce(
      (rest, line) => rest.replace(line, ''),
      request
    )
    expect(skills.length).toBeGreaterThan(3)
    for (const {name, description} of skills) {
      expect(listing).toMatch(new RegExp(`- ${name}:|<name>${name}</name>`))
      if (id !== 'codex')
        expect(listing.replace(/&\w+;|&#\d+;|[&<>"']/g, '')).toContain(description.replace(/[&<>"']/g, ''))
    }
  })

  test("sends no skill's body", () => {
    const alwaysOn = read(id === 'gemini' ? 'GEMINI.md' : 'AGENTS.md') + skills.map((it) => it.description).join('\n')
    const moved = skills.flatMap((skill) => longLines(readFrontMatter(read(skill.path)).body))
    // A guardrail stands in both places on purpose.
    const own = moved.filter((line) => !alwaysOn.includes(line.trim()))
    expect(own.length).toBeGreaterThan(50)
    expect(own.filter((line) => request.includes(line))).toEqual([])
  })

  test('an opened skill arrives with its dollar amounts intact', async () => {
    const skill = skills.find((it) => read(it.path).includes('$45.00')) as Skill
    const opened = (await requestsOf(id, folder, drivers[id]?.open(skill.name))).at(-1) ?? ''
    for (const amount of ['$0.00', '$45.00', '$120.00', '$250.00']) {
      expect(request).not.toContain(amount)
      // Only Claude Code takes the escape out again; to the others it is Markdown.
      expect(id === 'claude' ? opened : opened.replaceAll('\\$', '$')).toContain(`| ${amount} |`)
    }
  })

  test('the predicted token delta is within 5% of the captured one', () => {
    console.log(`${id}: predicted ${delta.predicted}, captured ${delta.captured}`)
    expect(delta.captured).toBeGreaterThan(1000)
    expect(Math.abs(delta.predicted / delta.captured - 1)).toBeLessThan(0.05)
    if (id === 'claude') expect(delta.reported).toBe(delta.predicted)
  })
})

const shellTurns: Record<string, (command: string) => Turn> = {
  claude: (command) => ({call: {name: 'Bash', input: {command}}}),
  // The hook is the one that this test has just installed, and no one is there to trust it.
  codex: (cmd) => ({
    call: {name: 'exec_command', input: {cmd}},
    flags: ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access']
  }),
  gemini: (command) => ({
    call: {name: 'run_shell_command', input: {command}},
    flags: ['--allowed-tools', 'run_shell_command']
  })
}

test.each(clientIds.filter((id) => id in shellTurns))('%s: an installed hook blocks', async (id) => {
  const folder = repositoryWith({'CLAUDE.md': fixture})
  skillshift(folder, 'migrate', '--yes', '--hooks', '--agents', id)
  // The repository has no remote, so a push that gets through goes nowhere.
  const answerTo = async (command: string): Promise<string> =>
    (await requestsOf(id, folder, {...shellTurns[id]?.(command), approved: folder})).at(-1) ?? ''
  const [blocked, allowed] = [await answerTo('git push --force'), await answerTo('git push')]
  expect(blocked).toMatch(/Blocked by a rule of this project: .*Never force-push/)
  expect(blocked).not.toContain('No configured push destination')
  expect(allowed).toContain('No configured push destination')
})

test.runIf(clientIds.includes('claude'))('claude still gets the root in a package below it', async () => {
  const folder = repositoryWith({'CLAUDE.md': fixture, 'app/CLAUDE.md': '# App\n\nUse vite here.\n'})
  skillshift(folder, 'migrate', '--yes')
  const [request = ''] = await requestsOf('claude', path.join(folder, 'app'))
  expect(request).toContain('Never force-push')
  expect(request).toContain('/SKILL.md`')
})

test.runIf(clientIds.includes('codex'))('codex cuts an oversized file where audit says', async () => {
  const lines = Array.from({length: 1200}, (_, at) => `Zeile ${at + 1} trägt für sich 20 € ein.`)
  const folder = repositoryWith({
    'AGENTS.md': 'Shared by every package.\n'.repeat(40),
    'app/AGENTS.md': lines.join('\n')
  })
  const [cut] = billIn(path.join(folder, 'app'), 'codex').cuts
  const [request = ''] = await requestsOf('codex', path.join(folder, 'app'))
  expect(cut).toMatchObject({path: 'app/AGENTS.md', limit: '32,768 bytes'})
  expect(lines.filter((line) => request.includes(line))).toEqual(lines.slice(0, (cut?.line ?? 0) - 1))
})
