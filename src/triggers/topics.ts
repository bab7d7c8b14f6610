import {stemWords} from './fires.mjs'

/** What most projects call the files of a topic, where its title would not say. Only what the tree has is used. */
interface Topic {
  titles: string
  /** Words in the names of files and folders. */
  names?: string
  /** File types. `code` stands for the project's main languages. */
  types?: string
  commands?: string[]
  /** It holds only where the title names nothing else: "Naming" is about all code, and "Branch naming" is not. */
  standsAlone?: true
}

const topics: Topic[] = [
  {titles: 'test tdd mock fixture', names: 'test'},
  {titles: 'documentation docs markdown', names: 'docs', types: 'md mdx rst'},
  {
    titles: 'internationalization localization translation i18n l10n',
    names: 'i18n l10n locale translation',
    types: 'po'
  },
  {titles: 'ui frontend css theme accessibility', types: 'tsx jsx vue svelte css scss xaml'},
  {titles: 'database schema migration sql', names: 'migration schema db', types: 'sql prisma'},
  {titles: 'configuration config settings environment', names: 'config env'},
  {titles: 'authentication authorization', names: 'auth'},
  {titles: 'ci', names: 'workflows'},
  {titles: 'release changelog versioning', names: 'changelog changeset'},
  {titles: 'deployment', names: 'deploy dockerfile'},
  {titles: 'style naming formatting comment docstring error import', types: 'code', standsAlone: true},
  {titles: 'typescript', types: 'ts tsx'},
  {titles: 'javascript', types: 'js jsx mjs'},
  {titles: 'react', types: 'tsx jsx'},
  {titles: 'python', types: 'py'},
  {titles: 'rust', types: 'rs'},
  {titles: 'commit', commands: ['git commit']},
  {titles: 'git', commands: ['git commit'], standsAlone: true},
  {titles: 'pr pull', commands: ['gh pr create']}
]

/** What belongs to the topics that these stems of a title name. */
export function lookUpTopics(stems: readonly string[]): {names: string[]; types: string[]; commands: string[]} {
  const named = topics.filter(({titles, standsAlone}) => {
    const shared = stemWords(titles).filter((stem) => stems.includes(stem))
    return shared.length > 0 && (!standsAlone || shared.length === stems.length)
  })
  return {
    names: named.flatMap(({names = ''}) => stemWords(names)),
    types: named.flatMap(({types}) => types?.split(' ') ?? []),
    commands: named.flatMap(({commands = []}) => commands)
  }
}
