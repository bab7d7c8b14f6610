import {describeError, Refusal} from '../refusal.js'
import {clean, printJson} from './terminal.js'

/** One line and no stack trace. Exit code 2 promises that nothing was written, so only a refusal gets it. */
export function reportFailure(error: unknown, asJson: boolean): void {
  process.exitCode = error instanceof Refusal ? 2 : 1
  process.stderr.write(`skillshift: ${clean(describeError(error))}\n`)
  if (asJson) printJson({version: 1, error: describeError(error)})
}
