import fs from 'node:fs'

const calls = [
  'openSync',
  'writeFileSync',
  'fchmodSync',
  'fsyncSync',
  'renameSync',
  'symlinkSync',
  'mkdirSync',
  'unlinkSync',
  'rmdirSync'
]

/** Tells `before(call, path)` of each change that is about to be made below a folder. Returns a way to stop. */
export function watchWrites(root, before) {
  const originals = Object.fromEntries(calls.map((call) => [call, fs[call]]))
  const opened = new Map()
  let isInside = false
  for (const call of calls) {
    fs[call] = (...args) => {
      const named = args[call === 'renameSync' || call === 'symlinkSync' ? 1 : 0]
      const path = typeof named === 'number' ? opened.get(named) : String(named)
      const isRead = call === 'openSync' && (args[1] ?? 'r') === 'r'
      if (isInside) return originals[call](...args)
      isInside = true
      try {
        if (path?.startsWith(root) && !isRead) before(call, path)
        const result = originals[call](...args)
        if (call === 'openSync') opened.set(result, path)
        return result
      } finally {
        isInside = false
      }
    }
  }
  return () => Object.assign(fs, originals)
}

export function systemError(code) {
  return Object.assign(new Error(`${code}: injected`), {code})
}
