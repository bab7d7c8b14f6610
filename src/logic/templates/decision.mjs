/* global provisos, usage, flags, rules */
const formats = {
  amount: [/^-?\d{1,9}(\.\d{1,2})?$/, 'an amount such as 24.50'],
  number: [/^-?\d{1,9}(\.\d{1,6})?$/, 'a number'],
  integer: [/^-?\d{1,9}$/, 'a whole number']
}

function fail(status, message) {
  console.error(message)
  process.exit(status)
}

function readValue(name, text) {
  const {type, values, signed} = flags[name]
  const [format, expected] = formats[type] ?? [undefined, `one of: ${values.join(', ')}`]
  const value = text.toLowerCase()
  if (!(format?.test(value) ?? values.includes(value))) fail(2, `--${name} must be ${expected}.\n${usage}`)
  if (format && !signed && value.startsWith('-')) fail(2, `--${name} must not be negative.\n${usage}`)
  return format ? Number(value) : value
}

function readInput(args) {
  const input = {}
  while (args.length > 0) {
    const arg = args.shift()
    const [, name, inline] = /^--([^=]+)(?:=(.*))?$/s.exec(arg) ?? []
    if (!name || !Object.hasOwn(flags, name)) fail(2, `Unknown argument ${JSON.stringify(arg)}.\n${usage}`)
    if (Object.hasOwn(input, name)) fail(2, `--${name} is given twice.\n${usage}`)
    input[name] = readValue(name, inline ?? args.shift() ?? '')
  }
  const missing = Object.keys(flags).filter((name) => !Object.hasOwn(input, name))
  if (missing.length > 0) fail(2, `Missing --${missing.join(', --')}.\n${usage}`)
  return input
}

const args = process.argv.slice(2)
if (args.includes('--help') || args.includes('-h')) {
  const described = Object.entries(flags).map(([name, flag]) => `  --${name}  ${flag.about ?? flag.values.join(', ')}`)
  const quoted = new Set(rules.filter(({rule}) => rule).map(({rule}) => `  ${rule}`))
  console.log([usage, '', ...described, '', 'Rules:', ...quoted].join('\n'))
} else {
  const input = readInput(args)
  const match = rules.find(({when}) => when(input)) ?? {unclear: 'No rule covers this case'}
  if (match.unclear) fail(1, `${match.unclear}. Do not guess: ask whoever owns the policy.`)
  const {outcome, amount, currency, calculation, rule} = match
  const subjectTo = provisos.length > 0 ? provisos : undefined
  console.log(JSON.stringify({outcome, amount: amount?.(input), currency, calculation, rule, subjectTo}, null, 2))
}
