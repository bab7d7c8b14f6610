/* global conditions, currency, flags, fs, listFingerprints, parseArgs, rules, toCents, usage, wording */
function fail(status, message) {
  console.error(message)
  process.exit(status)
}

function isWordingUnchanged() {
  const at = (path) => new URL(`../${path}`, import.meta.url)
  const references = fs.existsSync(at('references')) ? fs.readdirSync(at('references')) : []
  const pages = ['SKILL.md', ...references.map((name) => `references/${encodeURIComponent(name)}`)]
  const present = pages
    .filter((page) => page.endsWith('.md') && fs.existsSync(at(page)))
    .flatMap((page) => listFingerprints(fs.readFileSync(at(page), 'utf8')))
  return wording.split(' ').every((part) => present.includes(part))
}

function readArguments() {
  const options = Object.fromEntries(Object.keys(flags).map((name) => [name, {type: 'string'}]))
  try {
    return parseArgs({options: {...options, help: {type: 'boolean', short: 'h'}}}).values
  } catch (error) {
    fail(2, `${error.message}\n${usage}`)
  }
}

function readValue(name, text = '') {
  const {values} = flags[name]
  const value = values ? values.find((one) => one.toLowerCase() === text.toLowerCase()) : Number(text)
  if (values ? value !== undefined : /^\d{1,9}(\.\d{1,6})?$/.test(text)) return value
  fail(2, `--${name} needs ${values ? `one of: ${values.join(', ')}` : 'a number such as 24.50'}.\n${usage}`)
}

const args = readArguments()
if (!isWordingUnchanged()) fail(1, "The skill's text has changed since this script was written. Go by the text.")
if (args.help) {
  const described = Object.entries(flags).map(([name, {about}]) => `  --${name}  ${about}`)
  console.log([usage, '', ...described, '', 'Rules:', ...new Set(rules.map(({rule}) => `  ${rule}`))].join('\n'))
} else {
  const input = Object.fromEntries(Object.keys(flags).map((name) => [name, readValue(name, args[name])]))
  const match = rules.find(({when}) => when(input))
  const amount = match?.amount && toCents(match.amount(input))
  if (!match || (match.amount && !amount))
    fail(1, 'The rules give no answer for this case. Do not guess: ask whoever owns the policy.')
  const subjectTo = conditions.length > 0 ? conditions : undefined
  const answer = {outcome: match.outcome, amount, currency: amount && currency, rule: match.rule, subjectTo}
  console.log(JSON.stringify(answer, null, 2))
}
