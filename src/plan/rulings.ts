import type {Marker} from '../document/blocks.js'
import {isPointer} from '../document/phrases.js'
import type {Section} from '../document/sections.js'
import {plainTitle} from '../document/titles.js'
import {judged, type JudgedPackage, type JudgedSource} from './judged.js'
import type {Options} from './plan.js'
import {pathScopeOf} from './scope.js'

/** A decision that no judge made. It holds for the subsections too, unless they have their own. */
export interface Ruling {
  decision: Marker
  reason: string
}

/** Under `--rules`, a section about one folder goes to a scoped rule unless it is this small or this surely needed. */
const scoped = {tokens: 45, chance: 0.1}

/** `*` matches any run of characters, slashes too: a heading is not a path. */
function matches(glob: string, text: string): boolean {
  const [first = '', ...parts] = glob.toLowerCase().split('*')
  const last = parts.pop()
  if (last === undefined) return text === first
  let at = text.startsWith(first) ? first.length : -1
  for (const part of parts) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length
  return at >= 0 && text.slice(at).endsWith(last)
}

/** Keep wins. */
function patternRuling({path}: Section, options: Options): Ruling | undefined {
  if (!options.keep && !options.move) return undefined
  const forms = [path, path.map(plainTitle)].flatMap((titles) =>
    titles.map((_, at) => titles.slice(at).join(' > ').toLowerCase())
  )
  for (const decision of ['keep', 'move'] as const) {
    const glob = options[decision]?.find((pattern) => forms.some((form) => matches(pattern, form)))
    if (glob) return {decision, reason: `matches the ${decision} pattern "${glob}"`}
  }
  return undefined
}

/** What the options say of a section, whatever marker it has. */
export function optionRuling(
  {bridged, layout}: JudgedPackage,
  source: JudgedSource,
  section: Section,
  options: Options
): Ruling | undefined {
  const byPattern = patternRuling(section, options)
  const {tokens, chanceAlone} = judged(source, section)
  if (byPattern || !options.rules || tokens < scoped.tokens || chanceAlone < scoped.chance) return byPattern
  const scope = pathScopeOf(bridged, layout.folder, [section])
  return scope?.isStated ? {decision: 'move', reason: `is about ${scope.paths.join()}`} : undefined
}

/** The sections that have a ruling of their own. A marker wins over the options. */
export function rulingsIn(judgedPackage: JudgedPackage, source: JudgedSource, options: Options): Map<Section, Ruling> {
  const rulings = new Map<Section, Ruling>()
  for (const section of source.document.sections) {
    const {marker, heading} = section
    const ruling: Ruling | undefined =
      heading.pin === 'region'
        ? {decision: 'keep', reason: 'another tool manages it'}
        : marker
          ? {decision: marker, reason: `has a ${marker} marker`}
          : optionRuling(judgedPackage, source, section, options)
    if (ruling) rulings.set(section, ruling)
  }
  return rulings
}

export function rulingOver(section: Section | undefined, rulings: ReadonlyMap<Section, Ruling>): Ruling | undefined {
  return section && (rulings.get(section) ?? rulingOver(section.parent, rulings))
}

/** Why a section's own text stays, unless a marker on it or a plan says otherwise. */
export function obstacleOf({blocks, marker}: Section): string | undefined {
  if (marker === 'move') return undefined
  if (blocks.some(({node, text}) => node.type === 'paragraph' && isPointer(text)))
    return 'is what an earlier run left of a section'
  return blocks.some(({pin}) => pin === 'unclosed') ? 'has a fence or comment that is never closed' : undefined
}
