import {words} from '../text.js'

export type ProgramLanguage = 'shell' | 'python' | 'javascript'

/** Fence languages and interpreters. `console` and `shell-session` are transcripts, so they are absent. */
export const fenceLanguages = new Map<string, ProgramLanguage>([
  ...['sh', 'bash', 'zsh', 'shell'].map((name) => [name, 'shell'] as const),
  ...['py', 'python', 'python3'].map((name) => [name, 'python'] as const),
  ...['js', 'javascript', 'mjs', 'cjs', 'node'].map((name) => [name, 'javascript'] as const)
])

/** An introduction that shows code, as opposed to handing it over. */
export const exampleLead =
  /\b(?:examples?|e\.g|for instance|templates?|skeleton|boilerplate|(?:anti-?)?patterns?|pseudo-?code|looks? like|like this|style|wrong|incorrect|(?:never|do not|don't) (?:run|do|write|use))\b|\b(?:bad|good|avoid|correct|before|after|instead) ?:|^(?:bad|good)\b|[❌✅✗]/im

export const exampleLine =
  /^[ \t]*(?:(?:#|\/\/) *(?:(?:bad|good|wrong|correct|incorrect|avoid|don't|do|before|after|or|example)(?: *[:(-]| *$)|option \w\b|alternatively\b|or,? |[❌✅✗])|\$ |>>> )/im

export const placeholders = [
  /(?<![<\w])<[A-Za-z][\w ./|:-]{0,60}(?<! )>|\w<[a-z][\w-]{0,40}>/,
  /(?:^|[ \t([{,])(?:\.\.\.|…)(?:$|[ \t)\]},;])/m,
  /\{\{ ?[A-Za-z]|\byour[-_]\w|\bpath\/to\/|\b(?:changeme|replace_?me|xxx+)\b|\bexample\.(?:com|org)\b/i
]

export const shellVariables =
  words(`HOME PATH PWD OLDPWD USER SHELL TMPDIR IFS RANDOM SECONDS LINENO OSTYPE HOSTNAME UID
  EUID PPID REPLY OPTARG OPTIND PIPESTATUS BASH_SOURCE BASH_REMATCH BASH_VERSION FUNCNAME CI _`)

/** Commands that show nothing is being done, when a fence holds no others. */
export const idleCommands = words('echo printf true false : [ [[ test exit return set local shift break continue read')

/** What these change is lost when a script ends, so a fence that ends on one is meant to be pasted. */
export const sessionCommands = words('export source . alias cd unset eval nvm conda')

export const pythonModules = words(`__future__ argparse ast base64 calendar collections configparser contextlib csv
  dataclasses datetime decimal difflib enum fnmatch fractions functools glob gzip hashlib io itertools json logging math
  os pathlib platform pprint random re secrets shlex shutil sqlite3 statistics string subprocess sys tarfile tempfile
  textwrap time tomllib typing urllib uuid xml zipfile zoneinfo`)

export const pythonNames =
  words(`and as assert async await break case class continue def del elif else except finally for
  from global if import in is lambda match nonlocal not or pass raise return try while with yield True False None abs all
  any bool bytes chr dict divmod enumerate exit filter float format getattr hasattr input int isinstance iter len list map
  max min next open ord print range repr reversed round set sorted str sum super tuple type zip __name__ __file__ __doc__
  Exception SystemExit KeyboardInterrupt ValueError KeyError TypeError IndexError OSError RuntimeError FileNotFoundError`)

export const nodeModules = words('assert child_process crypto fs fs/promises os path process readline url util zlib')

export const javaScriptNames =
  words(`as async await break case catch class const continue default delete do else extends
  false finally for from function if import in instanceof let new null of return switch this throw true try typeof
  undefined var void while Array BigInt Boolean Buffer Date Error Infinity Intl JSON Map Math NaN Number Object Promise
  RegExp Set String URL console fetch isNaN module parseFloat parseInt process require setTimeout __dirname __filename`)
