import {takeFreeSlug} from '../describe/slug.js'
import {isSeparator, type Fragment} from '../document/fragments.js'
import {shortTitle} from '../document/titles.js'
import {checkDecision, joinChoices} from '../logic/decision/check.js'
import {renderDecision} from '../logic/decision/render.js'
import type {Decision} from '../logic/decision/schema.js'
import type {Script, ScriptPlace} from '../logic/script.js'
import {Refusal, refuseAll} from '../refusal.js'
import {folderOf, join} from '../workspace/paths.js'
import {listFolder} from '../workspace/snapshot.js'
import {getJudgement} from './caution.js'
import type {JudgedPackage} from './judged.js'
import type {Move, PlacedScript} from './resolved.js'

export function joinFragments(fragments: Fragment[]): string {
  return fragments
    .map(({text, block}, at) => (block === fragments[at - 1]?.block ? '\n' : '\n\n') + text)
    .join('')
    .trim()
}

/** What is wrong with an agent's decisions, given the text that they are said to come from. */
export function findDecisionFaults(decisions: Decision[], text: string, subject: string): Refusal[] {
  return decisions.flatMap((decision, at) =>
    checkDecision(joinChoices(decision), text).map(
      (problem) =>
        new Refusal(`${subject}decisions[${at}]`, problem.replace(/\.$/, ''), 'Correct the decision, or leave it out.')
    )
  )
}

/** The scripts of one skill. A bot's tool runs only the scripts that decide, so there a program stays text. */
export function makeScripts({afterBridge, layout}: JudgedPackage, move: Move, decisions: Decision[]): PlacedScript[] {
  const {folder, isForApi, prefix} = layout
  const home = folderOf(move.path)
  const stems = new Set(listFolder(afterBridge, `${home}/scripts`).map((name) => name.replace(/\..*/, '')))
  const render = (name: string, make: (place: ScriptPlace) => Script): Script => {
    const place = {
      stem: takeFreeSlug(name, 'script', stems),
      folder: prefix ? folderOf(move.indexPath) : join(folder, folderOf(move.indexPath)),
      isForApi,
      phrases: move.source.phrases
    }
    const {files, sentence} = make(place)
    return {sentence, files: files.map((file) => ({...file, path: join(home, file.path)}))}
  }
  const all = move.excerpts.flatMap(({fragments}) => fragments).filter((fragment) => !isSeparator(fragment))
  const text = joinFragments(all)
  refuseAll(findDecisionFaults(decisions, text, `${move.name}: `))
  const decided = decisions.map((decision) => {
    const quoted =
      all.findLast((fragment) => decision.rules.some(({quote}) => fragment.text.includes(quote.trim()))) ?? all.at(-1)
    const passage = move.excerpts
      .map(({source}) => source.document.passageByFragment.get(quoted as Fragment))
      .find(Boolean)
    const fragment = passage?.fragments.findLast((one) => all.includes(one)) ?? (quoted as Fragment)
    return {
      ...render(decision.name, (place) => renderDecision(joinChoices(decision), text, place)),
      fragment,
      replacesFragment: false
    }
  })
  const found = move.excerpts.flatMap(({source, fragments, copies}) => {
    const own = new Set(fragments.filter((fragment) => !copies.has(fragment)))
    const sections = new Set(fragments.flatMap(({section}) => section ?? []))
    return [...sections]
      .flatMap((section) => getJudgement(source, section).logic)
      .flatMap((logic) => {
        const pieces = source.document.fragmentsByBlock.get(logic.block) ?? []
        const isWanted = 'program' in logic ? !isForApi : decisions.length === 0
        if (!isWanted || !pieces.every((piece) => own.has(piece))) return []
        const name = ('program' in logic && logic.program.name) || shortTitle(logic.section.title)
        return [
          {...render(name, logic.render), fragment: pieces.at(-1) as Fragment, replacesFragment: 'program' in logic}
        ]
      })
  })
  return [...found, ...decided]
}
