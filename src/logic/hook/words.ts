import {makeWordSet} from '../text.js'

/** "Never use `x`" is about a command only if x is one of these; "never run `x`" always is. */
export const programs =
  makeWordSet(`git gh npm npx pnpm yarn bun bunx deno node tsc pip pip3 pipenv poetry conda uv python python3
  pytest go cargo rustup make task just mvn gradle bundle gem rake rails composer dotnet docker docker-compose kubectl helm
  terraform aws gcloud az rm sudo chmod chown curl wget sed grep kill killall pkill brew apt apt-get psql`)

export const packageManagers = 'npm|pnpm|yarn|bun|pip|poetry|conda|pipenv|uv'

export const forcePush = ['git push --force', 'git push -f', 'git push --force-with-lease', 'git push +*']

export const noVerify = [
  ...['commit', 'push', 'merge', 'rebase'].map((command) => `git ${command} --no-verify`),
  'git commit -n'
]

export const spellings = new Map([
  ['git push --force', ['git push -f', 'git push +*']],
  ['git push -f', ['git push --force', 'git push +*']],
  ['git commit --no-verify', ['git commit -n']],
  ['git add -A', ['git add --all']],
  ['npm install', ['npm i']],
  ['pip', ['pip3', 'python -m pip', 'python3 -m pip']],
  ['pip install', ['pip3 install', 'python -m pip install', 'python3 -m pip install']]
])

export const fileName =
  /^\.[\w.-]+$|\.(?:[cm]?[jt]sx?|json|ya?ml|toml|lockb?|md|py|go|rs|rb|java|kt|swift|cs|c|h|cpp|php|sql|css|html|xml|txt|snap|sum|mod|proto|graphql|svg|sh|pbxproj|dart)$/

const web = 'js jsx mjs cjs ts tsx mts cts json css'

/** Formatters that rewrite a file named on their command line, with the extensions that they read. */
export const fileFormatters: [RegExp, string][] = [
  [/\bprettier\b.* (?:--write|-w)\b/, `${web} scss less html vue md yaml yml`],
  [/\bbiome (?:format|check)\b.* --write\b/, web],
  [/\b(?:ruff format|black|isort)(?: |$)/, 'py pyi'],
  [/\b(?:gofmt|gofumpt|goimports)\b.* -w\b/, 'go'],
  [/\brustfmt(?: |$)/, 'rs'],
  [/\bclang-format\b.* -i\b/, 'c h cc cpp hpp m mm'],
  [/\bshfmt\b.* -w\b/, 'sh'],
  [/\bdart format(?: |$)/, 'dart']
]

export const projectFormatter =
  /^(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just|task|cargo|go|deno|mix|dotnet|terraform|zig) (?:format|fmt|prettier)(?::(?:write|fix))?(?: --all| \.\/\.\.\.| -recursive)?$/

export const runner = /^(?:(?:npx|bunx|uvx|(?:pnpm|yarn)(?: exec)?|(?:uv|poetry) run|python3? -m) )?/

export const languages = new Map(
  Object.entries({python: 'py pyi', go: 'go', rust: 'rs', typescript: 'ts tsx mts cts', javascript: 'js jsx mjs cjs'})
)

export const negation =
  /\b(?:never|not|no|don't|dont|avoid|forbidden|prohibited|banned|instead of|rather than|wrong|bad|incorrect)\b|[❌🚫]/iu

export const exception =
  /\b(?:unless|except|exceptions?|without (?:\S+ ){0,4}?(?:ask|permission|approv|confirm|consent|check|being)\w*|ask(?:ing)? (?:\w+ ){0,2}(?:first|before)|only (?:if|when|with|after)|(?:is|are|it's) (?:fine|ok|okay|allowed|acceptable|permitted)|if you (?:must|have to|need)|last resort)\b/i

/** An opening that ties what follows to one situation. */
export const situation =
  /^(?:when|whenever|while|during|if|once|until|before|after|inside|within|in(?! this (?:repo|project|codebase))|on|for|step \d|phase \d)\b/i
