// What a repository shows of who else needs its instruction files as they are.
import type {Note} from '../note.js'
import {listFoldersDownTo, join, nameOf, findPackageFolder} from '../workspace/paths.js'
import {aboutProject, fileAt, kindOf, listFolder, type Snapshot} from '../workspace/snapshot.js'
import type {RealFile} from './files.js'
import {findReaders} from './mentions.js'

const banner =
  /(?:this (?:file|document) (?:is|was|has been)|^\W*(?:code |file )?)\s*(?:auto(?:matically)?[- ]?)?generated (?:by|from|file|with|via)|this (?:file|document) (?:is|was) (?:auto|generated)|^\W*auto-?generated\b|^\W*(?:do not|don't) (?:edit|modify)(?: this file| manually| directly| by hand)*\s*(?:[.:!-]|$)|@generated/i
const bannerLines = 8
/** The folders from which these tools write each client's file. */
const generators = {'.ruler': 'Ruler', '.rulesync': 'rulesync'}

/** Says who writes this file, if a generator does. */
export function describeGenerator(snapshot: Snapshot, folder: string, {path, text}: RealFile): Note | undefined {
  const undone = 'so its next run would bring the moved text back, beside the skills.'
  for (const [name, tool] of Object.entries(generators)) {
    const source = join(folder, name)
    if (kindOf(snapshot, source) && !path.startsWith(`${source}/`))
      return {
        file: path,
        message: `${tool} writes this file from ${source}/, ${undone} Split the source instead: \`skillshift migrate ${source}/FILE\`.`
      }
  }
  const opening = text.split(/^##/m, 1).join().split('\n', bannerLines)
  const at = opening.findIndex((line) => banner.test(line.slice(0, 300)))
  if (at < 0) return undefined
  const message = `A generator writes this file ("${opening[at]?.trim().slice(0, 160)}"), ${undone} Split its source instead.`
  return {file: path, line: at + 1, message}
}

export function findMarkdownlintConfig(snapshot: Snapshot, folder: string): string | undefined {
  const configs = listFoldersDownTo(folder).flatMap((above) =>
    listFolder(snapshot, above)
      .filter((name) => name.startsWith('.markdownlint'))
      .map((name) => join(above, name))
  )
  return (
    configs[0] ??
    ['package.json', '.pre-commit-config.yaml'].find((path) => fileAt(snapshot, path)?.text.includes('markdownlint'))
  )
}

/** Gives, for each folder, an instruction file of a package below it. */
function mapNestedFiles(snapshot: Snapshot): Map<string, string> {
  const files = snapshot.files().filter((path) => nameOf(path) === 'CLAUDE.md' || nameOf(path) === 'AGENTS.md')
  const listAbove = (path: string): string[] => listFoldersDownTo(findPackageFolder(path)).slice(0, -1)
  return new Map(files.toReversed().flatMap((path) => listAbove(path).map((folder) => [folder, path] as const)))
}

/** Says why a CLAUDE.md that only imports the text would fail someone, wherever the text is. */
export function explainWhyNoImport(snapshot: Snapshot, folder: string): string | undefined {
  const [below, lint] = [aboutProject(snapshot, mapNestedFiles).get(folder), findMarkdownlintConfig(snapshot, folder)]
  if (below) return `Claude Code skips an import when it starts in a subfolder, such as that of ${below}`
  return lint && `markdownlint, which ${lint} sets up, fails a file that starts with an import`
}

/** claude-code-action 1.0 takes CLAUDE.md from the base branch, and what that imports or links to from the pull request. */
function findReviewWorkflow(snapshot: Snapshot): string | undefined {
  const workflows = listFolder(snapshot, '.github/workflows').map((name) => `.github/workflows/${name}`)
  return workflows.find((path) => fileAt(snapshot, path)?.text.includes('anthropics/claude-code-action'))
}

/** Lists the lines that have a file's name, apart from headings. */
export function listLinesNaming({text}: Pick<RealFile, 'text'>, name: string): number[] {
  const pattern = new RegExp(`(?<![\\w/~.-])(?:\\./)?${name.replace('.', '\\.')}`)
  return text.split('\n').flatMap((line, at) => (pattern.test(line) && !/^\W*# /.test(line) ? [at + 1] : []))
}

/** Says why the text must stay in the file that is called CLAUDE.md. */
export function explainWhyTextStays(
  snapshot: Snapshot,
  folder: string,
  claude: RealFile,
  hasAgents: boolean
): string | undefined {
  const workflow = folder === '' ? findReviewWorkflow(snapshot) : undefined
  if (workflow) return `claude-code-action, in ${workflow}, shields it from a pull request's edits, and not AGENTS.md`
  const [mention] = findReaders(snapshot, claude.path)
  if (mention) return `${mention.file}:${mention.line} names it`
  for (const name of [nameOf(claude.path), ...(hasAgents ? [] : ['AGENTS.md'])]) {
    const [line] = listLinesNaming(claude, name)
    if (line) return `its line ${line} names ${name} and would be false in another file`
  }
  return undefined
}
