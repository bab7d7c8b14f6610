// Stands in for a local model. Run N prints reply N of REPLIES, or the last; each prompt is added to LOG.
import fs from 'node:fs'

const {LOG, REPLIES} = process.env
const prompt = fs.readFileSync(0, 'utf8')
fs.appendFileSync(LOG, `${JSON.stringify(prompt)}\n`)
const replies = JSON.parse(REPLIES)
const reply = replies[fs.readFileSync(LOG, 'utf8').split('\n').length - 2] ?? replies.at(-1)
const ranges = [...prompt.matchAll(/^(\d+) ## Releasing/gm)].map(([, line]) => [Number(line), Number(line) + 9])
const skills =
  ranges.length > 0
    ? [{name: 'release', trigger: 'Cutting a release', description: 'Covers releases.', lines: ranges}]
    : []
const isGood = reply === 'GOOD' && !prompt.includes('Refuse me')
console.log(isGood ? `Here it is:\n\`\`\`json\n${JSON.stringify({version: 1, skills, rules: []})}\n\`\`\`` : reply)
