// shell.mjs is also copied into the hook, so that what is checked here is what runs there.
export function splitCommands(line: string): string[][]
export function runs(command: string[], pattern: string): boolean
export function listShownFiles(line: string): string[]
