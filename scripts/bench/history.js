// A large repository for the benchmark.
import {execFileSync} from 'node:child_process'

const words = 'api auth billing cache dock event form grid hook job list model page queue route slot user view'.split(
  ' '
)

/** A path in one of ten packages. No two files have the same name. */
function nameFile(number) {
  const pick = (step) => words[Math.floor(number / step) % words.length]
  return `packages/p${Math.floor(number / 2) % 10}/m${number % 30}/src/${pick(300)}/${pick(1)}-${pick(18)}-${number}.ts`
}

/** Gives a new repository this many files, and then this many commits that each change one. */
export function addHistory(root, files, commits) {
  const git = (args, input) => execFileSync('git', args, {cwd: root, input, encoding: 'utf8'})
  const branch = git(['symbolic-ref', 'HEAD']).trim()
  const blob = (mark) => `blob\nmark :${mark}\ndata 2\n${mark}\n`
  const commit = (at, subject, changes) =>
    `commit ${branch}\ncommitter Ada <ada@example.com> ${at} +0000\ndata ${subject.length}\n${subject}\n${changes}\n`
  const numbers = Array.from({length: files}, (_, at) => at)
  const first = commit(0, 'Start', numbers.map((at) => `M 644 :1 ${nameFile(at)}\n`).join(''))
  const later = numbers
    .slice(0, commits)
    .map((at) => commit(at, `Mend the ${words[at % words.length]}`, `M 644 :2 ${nameFile(at)}\n`))
  git(['fast-import', '--quiet'], blob(1) + blob(2) + first + later.join(''))
  git(['reset', '--quiet', '--hard'])
}
