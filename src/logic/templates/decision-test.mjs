/* global assert, cases, fileURLToPath, script, spawnSync, test */
for (const [args, outcome, amount] of cases) {
  test(args.join(' '), () => {
    const path = fileURLToPath(new URL(script, import.meta.url))
    const {status, stdout, stderr} = spawnSync(process.execPath, [path, ...args], {encoding: 'utf8'})
    assert.equal(status, outcome === null ? 1 : 0, stderr)
    if (outcome === null) return
    assert.equal(JSON.parse(stdout).outcome, outcome)
    assert.equal(JSON.parse(stdout).amount, amount)
  })
}
