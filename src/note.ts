/** Something that the user should know about a migration. */
export interface Note {
  file: string
  line?: number
  message: string
}
