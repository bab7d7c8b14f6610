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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
