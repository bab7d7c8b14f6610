import {stemWords} from './fires.mjs'

/** What most projects call the files of a topic, where its title would not say. Only what the tree has is used. */
interface Topic {
  titles: string
  /** Other words for it, in a request or in the names of files. */
  words?: string
  /** Whole names of folders and files. */
  entries?: string
  /** File types. `code` stands for the project's main languages. */
  types?: string
  commands?: string[]
  /** It holds only where the title names nothing else: "Naming" is about all code, and "Branch naming" is not. */
  standsAlone?: true
}

const topics: Topic[] = [
  {titles: 'test tdd mock fixture', words: 'test'},
  {titles: 'documentation docs markdown', words: 'docs', types: 'md mdx rst'},
  {
    titles: 'internationalization localization translation i18n',
    words: 'i18n translation',
    entries: 'locales locale',
    types: 'po'
  },
  {titles: 'ui frontend css theme accessibility', types: 'tsx jsx vue svelte css scss xaml'},
  {titles: 'database schema migration sql', words: 'migration schema', entries: 'db', types: 'sql prisma'},
  {titles: 'configuration config settings environment', words: 'config', entries: '.env.example'},
  {titles: 'authentication authorization', words: 'auth'},
  {titles: 'ci', entries: '.github .circleci .gitlab-ci.yml'},
  {titles: 'release changelog versioning', words: 'changelog', entries: '.changeset CHANGES.md HISTORY.md'},
  {titles: 'deployment', words: 'deploy', entries: 'Dockerfile'},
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

/** Looks up what belongs to the topics that these words of a title name. */
export function lookUpTopics(
  titleWords: readonly string[]
): Record<'words' | 'entries' | 'types' | 'commands', string[]> {
  const stems = stemWords(titleWords.join(' '))
  const named = topics.filter(({titles, standsAlone}) => {
    const shared = stemWords(titles).filter((stem) => stems.includes(stem))
    return shared.length > 0 && (!standsAlone || shared.length === stems.length)
  })
  const collect = (key: 'words' | 'entries' | 'types'): string[] =>
    named.flatMap((topic) => topic[key]?.split(' ') ?? [])
  const commands = named.flatMap(({commands = []}) => commands)
  return {words: collect('words'), entries: collect('entries'), types: collect('types'), commands}
}
