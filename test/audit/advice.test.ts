import {expect, test} from 'vitest'
import {markdown, moving, staying} from '../migrate/memory.js'
import {makeProject} from '../support/project.js'

const jobs = Array.from({length: 300}, (_, at) => `Job ${at} reads the queue and writes to the ledger. `.repeat(3))
const withJobs = (section) => markdown('# Shop', '## Style', 'Use tabs.', section('Jobs', ...jobs))
const front = '---\nname: jobs\ndescription: Runs the jobs. Use when one fails.\n---\n\n'

test.each([
  ['cut-by-limit', 'AGENTS.md', [], '`skillshift migrate`'],
  ['large-root', 'apps/my shop/CLAUDE.md', ['apps/my shop'], '`skillshift migrate "apps/my shop"`'],
  ['over-budget', 'CLAUDE.md', ['--budget', '500'], '`skillshift migrate --budget 500`'],
  ['long-skill', '.claude/skills/jobs/SKILL.md', [], '`skillshift migrate .claude/skills/jobs/SKILL.md`']
])('%s advises a migration only where that moves something', (id, path, args, command) => {
  const adviceOn = (section) => {
    const project = makeProject({
      'CLAUDE.md': '@AGENTS.md\n',
      [path]: (id === 'long-skill' ? front : '') + withJobs(section)
    })
    return JSON.parse(project.run('check', '--json', ...args).stdout).findings.find((finding) => finding.id === id).fix
  }
  expect(adviceOn(moving)).toContain(command)
  expect(adviceOn(staying)).not.toContain('skillshift migrate')
})
