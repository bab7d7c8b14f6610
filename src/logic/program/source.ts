import {javaScriptNames, nodeModules, pythonModules, pythonNames} from './words.js'

const pythonText = /#.*|(?:\b[rbf]{1,2})?(?:"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/gi
const javaScriptText =
  /^#!.*|\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`|(?<=[(,=] ?)\/(?:\\.|[^/\\\n])+\/[a-z]*/g

/** Without a shebang, code that imports anything but the standard library is taken to be an example of that API. */
export function isCompletePython(source: string, hasShebang: boolean): boolean {
  const bare = source.replace(pythonText, (text) => (text.startsWith('#') ? '' : '0'))
  if (!isBalanced(bare) || !isIndented(bare)) return false
  if (hasShebang) return /^(?!import |from |def |class |@)\S/m.test(bare)
  const imports = [...bare.matchAll(/^[ \t]*(?:from +(\S+)|import +(.+))/gm)].flatMap(([, from, list]) =>
    (from ?? list ?? '').split(',').map((name) => name.trim().split(/[. ]/)[0] ?? '')
  )
  const bindings = /\b(?:import|from|def|lambda) .*|\b(?:class|as) \w+|\bfor [\w, ()]+? in\b|\b\w+(?:, \w+)* *:?=(?!=)/g
  return (
    imports.length > 0 &&
    imports.every((name) => pythonModules.has(name)) &&
    /^(?:if|for|while|with|try)\b/m.test(bare) &&
    /\bprint\(|\bsys\.(?:exit|stdout)|\bsubprocess\./.test(bare) &&
    definesItsNames(bare, bindings, pythonNames)
  )
}

export function isCompleteJavaScript(source: string, hasShebang: boolean): boolean {
  const bare = source.replace(javaScriptText, (text) => (/^(?:#|\/[/*])/.test(text) ? '' : '0'))
  const isTyped = /\b(?:const|let) \w+:|\binterface \w+ \{|\bfunction \w*\(\w+\??:|\): \w+ (?:\{|=>)/.test(bare)
  if (!isBalanced(bare) || isTyped) return false
  if (isCommonJs(source) && /^(?:import |export |await |(?:const|let) .*= await )/m.test(bare)) return false
  if (hasShebang) return bare.trim() !== ''
  const imports = [...source.matchAll(/\b(?:from |import[ (]|require\()['"]([^'"]+)/g)].map(([, name = '']) => name)
  const bindings =
    /\bimport [^0]*|\b(?:const|let|var) (?:\w+|[[{][^=]*)|\b(?:function|catch)\b[^)]*|\bclass \w+|(?:\([^()]*\)|\b\w+) *=>|\b\w+:/g
  return (
    imports.every((name) => name.startsWith('node:') || nodeModules.has(name)) &&
    (imports.length > 0 || /\bprocess\.argv\b/.test(bare)) &&
    /^(?:if|for|while|switch|try)\b/m.test(bare) &&
    /\bconsole\.|\bprocess\.(?:exit|stdout)/.test(bare) &&
    !/^export |\bmodule\.exports\b/m.test(bare) &&
    definesItsNames(bare, bindings, javaScriptNames)
  )
}

export function isCommonJs(source: string): boolean {
  return /\brequire\(|\b__dirname\b|\bmodule\.exports\b/.test(source) && !/\bimport\.meta\b/.test(source)
}

function isBalanced(bare: string): boolean {
  const open: string[] = []
  for (const [mark] of bare.matchAll(/[()[\]{}'"`]/g)) {
    if ('([{'.includes(mark)) open.push(')]}'.charAt('([{'.indexOf(mark)))
    else if (open.pop() !== mark) return false
  }
  return open.length === 0
}

/** A block opens exactly where a line ends with a colon, and closes at a depth that was open. */
function isIndented(bare: string): boolean {
  let nesting = 0
  const joined = bare.replace(/\\\n|[()[\]{}\n]/g, (mark) => {
    if (!mark.endsWith('\n')) nesting += '([{'.includes(mark) ? 1 : -1
    return mark === '\\\n' || (mark === '\n' && nesting > 0) ? ' ' : mark
  })
  const depths = [0]
  let opens = false
  for (const line of joined.split('\n').filter((line) => line.trim())) {
    const depth = line.search(/\S/)
    if (opens !== depth > (depths.at(-1) ?? 0) || (!opens && !depths.includes(depth))) return false
    if (/^\s*(?:(?:if|elif|for|while|def|class|with) [^:]*$|print [^(])/.test(line)) return false
    if (opens) depths.push(depth)
    else depths.length = depths.indexOf(depth) + 1
    opens = line.trimEnd().endsWith(':')
  }
  return !opens
}

/** A fragment uses names that were defined somewhere else. */
function definesItsNames(bare: string, bindings: RegExp, builtIn: Set<string>): boolean {
  const name = /(?<![\w.$])[A-Za-z_]\w*/g
  const defined = new Set((bare.match(bindings) ?? []).join(' ').match(name))
  return (bare.match(name) ?? []).every((used) => defined.has(used) || builtIn.has(used))
}
