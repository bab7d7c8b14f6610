// What the text names and the repository lacks. Any way in which it could exist counts as existing.
import {groupBy} from '../../collections.js'
import {getValue, readFileText, readSettingsFile} from '../../runtimes/settings.js'
import {listPages} from '../../runtimes/skills.js'
import {listFoldersDownTo, folderOf, join, nameOf, findPackageFolder} from '../../workspace/paths.js'
import {aboutProject, kindAt, type Snapshot} from '../../workspace/snapshot.js'
import type {Problem} from '../finding.js'
import {listRemarks, type Remark} from '../remarks.js'
import {readPage, type Scope} from '../scope.js'
import {notYetOrNoMore, placeholder, toBeMade} from './words.js'

interface Mention {
  remark: Remark
  /** This is how the text writes it. */
  text: string
  name: string
}

const script = /(?:^|&& |\$ )((?:npm|pnpm|yarn|bun) run |(?:pnpm|yarn) (?=[\w-]+:))([a-z][\w:-]*\w)(?=\s|$)/gi
const makeTarget = /(?:^|&& |\$ )(make )([a-z][\w-]*\w)(?=\s*$|\s+(?:[#&|]|[A-Z_]+=))/g
const filePath = /^(\.\/)?((?:[\w.-]+\/)+[\w.-]*\w\.[a-z]{1,5})$/g

/** Lists the scripts of every package, and its dependencies, whose programs `run` also starts. */
function listPackageScripts(snapshot: Snapshot): Set<string> {
  const manifests = snapshot.files().filter((path) => nameOf(path) === 'package.json')
  return new Set(
    manifests.flatMap((path) => {
      const manifest = readSettingsFile(snapshot, 'json', path)
      return ['scripts', 'bin', 'dependencies', 'devDependencies'].flatMap((key) =>
        Object.keys(getValue(manifest, key) ?? {})
      )
    })
  )
}

/** Gives all makefiles as one text, or nothing if they can have targets that they do not spell out. */
function readMakefiles(snapshot: Snapshot): string | undefined {
  const paths = snapshot.files().filter((path) => /^(?:GNU)?makefile|\.ma?k$/i.test(nameOf(path)))
  const text = paths.map((path) => readFileText(snapshot, path) ?? '').join('\n')
  const isOpen =
    /^[-s]?include\s+(?!\S*\.env\S*$)|^[^\s#=:]*(?:%|\$[({][^\s:=]*)[^\s=:./]*\s*:(?!=)|^\.DEFAULT:|\$\(eval /m
  return isOpen.test(text) ? undefined : text
}

/** TypeScript's imports, and manifests, name a source by the file that is built from it. */
const toBuiltName = (path: string): string => path.replace(/\.([cm]?)ts$/, '.$1js')

function groupFilesByName(snapshot: Snapshot): Map<string, string[]> {
  return groupBy(snapshot.files(), (path) => nameOf(toBuiltName(path)))
}

function findNames(remarks: Remark[], pattern: RegExp, excuses: RegExp[] = [notYetOrNoMore]): Mention[] {
  const found = remarks.flatMap((remark) => {
    const spans = remark.type === 'code' ? [remark.text.trim()] : (remark.text.match(/(?<=`)[^`]+(?=`)/g) ?? [])
    return spans
      .flatMap((span) => [...span.matchAll(pattern)])
      .map(([, start = '', name = '']) => ({remark, text: start + name, name}))
  })
  // A name that is once said to be an example, or gone, is not meant to exist.
  const isMeant = ({remark: {text, lead, headings}, name}: Mention): boolean => {
    const around = [text, lead, ...headings].join(' ').replace(/`[^`]*`/g, '')
    return !placeholder.test(name) && !excuses.some((words) => words.test(around))
  }
  return [...groupBy(found, ({name}) => name).values()].flatMap((same) => (same.every(isMeant) ? same.slice(0, 1) : []))
}

/** Each file gets one finding, since a file that has fallen behind would otherwise give dozens. */
function reportByFile(stale: Mention[], id: Problem['id'], what: string): Problem[] {
  return [...groupBy(stale, ({remark}) => remark.file)].map(([file, [first, ...rest]]) => {
    const others = rest.slice(0, 5).map(({text, remark}) => `\`${text}\` (line ${remark.line})`)
    const more = rest.length > 0 ? ` The same goes for ${others.join(', ')}${rest.length > 5 ? ' and more' : ''}.` : ''
    const message = `\`${first?.text}\` ${what}.${more}`
    return {id, file, line: first?.remark.line ?? 1, message, fix: 'Correct the text, or delete it.'}
  })
}

function isNear(snapshot: Snapshot, {remark}: Mention, name: string): boolean {
  return listFoldersDownTo(findPackageFolder(remark.file)).some((folder) => kindAt(snapshot, join(folder, name)))
}

function keepMissingPaths(snapshot: Snapshot, mentions: Mention[]): Mention[] {
  const listPossiblePaths = ({remark, name}: Mention): string[] =>
    listFoldersDownTo(folderOf(remark.file)).map((folder) => join(folder, name))
  const missing = mentions.filter((mention) => {
    const [top = ''] = mention.name.split('/')
    const twins = aboutProject(snapshot, groupFilesByName).get(nameOf(toBuiltName(mention.name))) ?? []
    return (
      !top.startsWith('.') &&
      isNear(snapshot, mention, top) &&
      !listPossiblePaths(mention).some((path) => kindAt(snapshot, path)) &&
      !twins.some((path) => `/${toBuiltName(path)}`.endsWith(`/${toBuiltName(mention.name)}`)) &&
      // An empty folder is a submodule that is not checked out.
      !listPossiblePaths(mention)
        .flatMap(listFoldersDownTo)
        .some((path) => kindAt(snapshot, path) === 'folder' && snapshot.list(path).size === 0)
    )
  })
  const ignored = snapshot.ignored(missing.flatMap(listPossiblePaths))
  return missing.filter((mention) => !listPossiblePaths(mention).some((path) => ignored.has(path)))
}

export function findStaleNames(scope: Scope): Problem[] {
  const {snapshot, pages, skills} = scope
  // A licence marks a skill from elsewhere, which speaks of other repositories.
  const own = skills.filter(({frontMatter}) => !frontMatter.license).flatMap((skill) => listPages(snapshot, skill))
  const remarks = listRemarks(scope, [...pages, ...own.flatMap((path) => readPage(snapshot, path))])
  const scripts = findNames(remarks, script).filter(
    (mention) =>
      isNear(snapshot, mention, 'package.json') && !aboutProject(snapshot, listPackageScripts).has(mention.name)
  )
  const targets = findNames(remarks, makeTarget).filter((mention) => {
    const text = isNear(snapshot, mention, 'Makefile') ? aboutProject(snapshot, readMakefiles) : undefined
    return text !== undefined && !new RegExp(`^(?:[^\\s#:][^#:\\n]* )?${mention.name}(?: [^:\\n]*)?:`, 'm').test(text)
  })
  const prose = remarks.filter(({type}) => type !== 'code')
  const paths = findNames(prose, filePath, [notYetOrNoMore, toBeMade])
  return [
    ...reportByFile(scripts, 'stale-command', 'names a script that no package.json has'),
    ...reportByFile(targets, 'stale-command', 'names a target that no makefile has'),
    ...reportByFile(keepMissingPaths(snapshot, paths), 'stale-path', 'does not exist')
  ]
}
