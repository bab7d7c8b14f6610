import {parse} from 'jsonc-parser'
import type {Hook} from '../runtimes/runtime.js'
import {getValue, toStrings} from '../runtimes/settings.js'
import {countTokens} from '../tokens/count.js'
import type {HookResult} from '../workspace/run-hook.js'
import {addItems, type Bill, type Item} from './bill.js'

/** Of a hook that answers in JSON, only one field reaches the model. */
function readHookContext(output: string): string {
  if (!/^\s*\{.*\}\s*$/s.test(output)) return output
  return toStrings(getValue(parse(output), 'hookSpecificOutput', 'additionalContext')).join('\n')
}

/** Of a longer output, Claude Code sends a preview and the path of a file with the rest. */
function cutToPreview(context: string): string {
  return context.length > 10_000 ? context.slice(0, 2000) : context
}

/** Adds the output of each hook that ran to its end. */
export function addHookOutput(bill: Bill, findResult: (hook: Hook) => HookResult | undefined): Bill {
  const items: Item[] = []
  const unmeasured = bill.unmeasured.flatMap((hook) => {
    const result = findResult(hook)
    if (!result || 'failure' in result) return {...hook, ...result}
    items.push({
      path: hook.path,
      category: 'hook',
      tokens: countTokens(cutToPreview(readHookContext(result.output))),
      personal: hook.personal
    })
    return []
  })
  return addItems({...bill, unmeasured}, items)
}
