// The subjects that most projects' instructions have. Their headings say little, but when they are needed is known.
import {listWords} from '../document/titles.js'
import {isStatement, trimTitle} from './headings.js'
import {isVague, type Subject} from './subject.js'

export interface UsualSubject {
  /** For a skill that joins several sections on it. */
  name: string
  /** What its text does, as a description starts. */
  summary: string
  /** It follows "Use when". */
  occasion: string
  /** A heading is on this subject if it has one of these words, and no others but those of `beside` and fillers. */
  words: string
  beside?: string
  /** It is about the whole repository. */
  isMap?: true
  /** Nearly every task needs it, so the offline judge leaves it in the root. */
  isEveryday?: true
}

/** These could stand in the heading of any subject. */
const fillers = new Set(
  `the and to of for project code codebase repo repository monorepo key core main major common important essential additional
  related quick high level overall technical current detailed development dev local overview guide guidelines notes
  details reference instructions tips strategy patterns process workflow workflows management information understand concepts their roles`.split(
    /\s+/
  )
)
const layoutWords =
  'structure layout organization organisation map where look source file files folder folders directory directories dirs locations entry points navigation'

const usualSubjects: UsualSubject[] = [
  {
    name: 'code-map',
    isMap: true,
    summary: 'Shows where things are in the repository',
    occasion: 'looking for a file, or deciding where a new one belongs',
    words: layoutWords,
    beside: 'module package'
  },
  {
    name: 'architecture',
    isMap: true,
    summary: 'Explains the architecture',
    occasion: 'finding where code belongs, or changing how the parts work together',
    words: 'architecture architectural components layers modules packages services responsibilities',
    beside: `${layoutWords} system component module diagrams`
  },
  {
    name: 'design-decisions',
    summary: 'Gives the reasons for the design',
    occasion: 'making or revisiting a design decision',
    words: 'decision decisions philosophy rationale',
    beside: 'design architecture architectural log'
  },
  {
    name: 'testing',
    summary: 'Explains the tests',
    occasion: 'writing, running or fixing tests',
    words: 'test tests testing',
    beside: `${layoutWords} running writing framework infrastructure architecture commands considerations`
  },
  {
    name: 'troubleshooting',
    summary: 'Helps to find and fix faults',
    occasion: 'debugging an error or unexpected behavior',
    words: 'troubleshooting debugging debug problems solutions known',
    beside: 'issues'
  },
  {
    name: 'development-setup',
    summary: 'Explains how to set up the project',
    occasion: 'setting up or repairing a development environment',
    words: 'setup setting installation started',
    beside: 'up getting first time initial environment'
  },
  {
    name: 'releasing',
    summary: 'Explains how a release is made',
    occasion: 'preparing or publishing a release',
    words: 'release releases releasing publishing'
  },
  {
    name: 'deployment',
    summary: 'Explains how the project is deployed',
    occasion: 'deploying, or changing how the project is deployed',
    words: 'deployment deploying',
    beside: 'options architecture'
  },
  {
    name: 'configuration',
    summary: 'Describes the settings',
    occasion: 'adding, changing or looking up a setting',
    words: 'configuration config settings',
    beside: 'environment variables system options file files structure'
  },
  {
    name: 'environment-variables',
    summary: 'Describes the environment variables',
    occasion: 'setting, adding or looking up an environment variable',
    words: 'variables',
    beside: 'environment'
  },
  {
    name: 'commands',
    isEveryday: true,
    summary: 'Lists the commands for development',
    occasion: 'looking for the command to run',
    words: 'commands targets',
    beside: 'make build'
  },
  {
    name: 'finding-docs',
    isMap: true,
    summary: 'Points to further documentation',
    occasion: 'looking for more detail on a subject',
    words: 'index links references resources',
    beside: 'docs documentation'
  },
  {
    name: 'project-status',
    summary: 'Records what has been done',
    occasion: 'checking what is finished, planned or recently changed',
    words: 'status recent achievements roadmap',
    beside: 'implementation changes'
  }
]

function lookUp(title: string): UsualSubject | undefined {
  const telling = listWords(title).filter((word) => !fillers.has(word))
  const countIn = (list: string): number => telling.filter((word) => list.split(' ').includes(word)).length
  return usualSubjects.find(
    ({words, beside = ''}) => countIn(words) > 0 && countIn(`${words} ${beside}`) === telling.length
  )
}

/** The one heading that says what a subject is, and the one above it if it says too little alone. */
export function chooseHeading({titles, parent}: Subject): {title: string; above?: string} {
  const [first = ''] = titles
  const title = trimTitle(titles.length === 1 && !isVague(first) ? first : (parent ?? first))
  const isBelow = parent && !parent.startsWith(title) && !lookUp(parent) && !isStatement(parent)
  return {title, above: isBelow ? trimTitle(parent) : undefined}
}

/** The usual subject that all of a subject's headings are on, if there is one. */
export function findUsualSubject(subject: Subject): UsualSubject | undefined {
  const {title, above} = chooseHeading(subject)
  const [first, ...rest] = (subject.parent ? [title] : subject.titles.map(trimTitle)).map(lookUp)
  return above || rest.some((other) => other !== first) ? undefined : first
}
