import type {Change} from './snapshot.js'

declare const proof: unique symbol

/** Text that goes from one file to another. */
export interface Flow {
  from: string
  to: string
  /** It is only quoted there, as a rule is in a hook, so nothing is lost if a commit lacks that file. */
  isQuote?: boolean
}

/** What the writer takes. Only src/verify makes one. */
export interface Verified {
  /** In an order that leaves all text in some file at every moment. */
  changes: Change[]
  /** The writer asks git about these, and a batch does so for all its packages at once. */
  flows: Flow[]
  readonly [proof]: true
}
