import type {Config} from '../config/config.js'
import {route} from '../judge/lexical.js'
import {claudeCode} from '../runtimes/claude.js'
import {uniqueByPath} from '../runtimes/files.js'
import {findPackageFolder} from '../workspace/paths.js'
import {locateText, type Problem} from './finding.js'
import type {Scope} from './scope.js'

export const routingNote =
  'Routing was tried lexically (BM25), as a stand-in for a model; `skillshift evals` tests a real one.'

/** Lists the skills that compete with the expected one, which may belong to another package. */
function listCandidates({snapshot, skills}: Scope, expected: string | null): Scope['skills'] {
  if (expected === null || skills.some(({name}) => name === expected)) return skills
  const path = snapshot.files().find((file) => file.endsWith(`.claude/skills/${expected}/SKILL.md`))
  return path ? claudeCode.listSkills({snapshot, folder: findPackageFolder(path)}) : skills
}

export function findMisroutedRequests(scope: Scope, {requests = [], path = ''}: Config): Problem[] {
  return requests.flatMap(({request, skill}) => {
    const skills = uniqueByPath(listCandidates(scope, skill))
    const opened = route(request, skills)[0]?.name ?? null
    if (opened === skill) return []
    const exists = skill === null || skills.some(({name}) => name === skill)
    return {
      id: 'misrouted-request',
      ...locateText(scope.snapshot, path, JSON.stringify(request)),
      message: exists
        ? `By its words, "${request}" opens ${opened ?? 'no skill'}, and should open ${skill ?? 'none'}.`
        : `"${request}" should open ${skill}, and no skill of that name is listed.`,
      fix: exists ? "Put the words that users say into the right skill's description." : "Correct the skill's name."
    }
  })
}
