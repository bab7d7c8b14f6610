/* global assert, cases, fileURLToPath, script, spawnSync, test */
function run(args) {
  const path = fileURLToPath(new URL(script, import.meta.url))
  return spawnSync(process.execPath, [path, ...args], {encoding: 'utf8'})
}

for (const [args, outcome, amount] of cases) {
  test(args, () => {
    const {status, stdout, stderr} = run(args.split(' '))
    assert.equal(status, outcome === null ? 1 : 0, stderr)
    if (outcome === null) return
    assert.equal(JSON.parse(stdout).outcome, outcome)
    assert.equal(JSON.parse(stdout).amount, amount)
  })
}

test('a missing argument is an error', () => {
  assert.equal(run([]).status, 2)
})
