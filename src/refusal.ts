/** Input that skillshift will not act on. Nothing has been written when one is thrown. */
export class Refusal extends Error {
  override name = 'Refusal'

  constructor(
    /** The file, flag or field at fault. */
    readonly subject: string,
    readonly reason: string,
    /** What the user can do next. */
    readonly fix: string
  ) {
    super(`${subject}: ${reason}. ${fix}`)
  }
}

/** Several faults of one input. It reads as the first, and its message has a line for each. */
class Refusals extends Refusal {
  constructor(readonly all: [Refusal, ...Refusal[]]) {
    super(all[0].subject, all[0].reason, all[0].fix)
    this.message = all.map(({message}) => message).join('\n')
  }
}

/** Throws if there is any fault, naming all of them, so that one round of corrections is enough. */
export function refuseAll([first, ...rest]: Refusal[]): void {
  if (first) throw rest.length > 0 ? new Refusals([first, ...rest]) : first
}

export function listRefusals(refusal: Refusal): Refusal[] {
  return refusal instanceof Refusals ? refusal.all : [refusal]
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
