import {quoteText, type Problem} from '../finding.js'
import {listRemarks} from '../remarks.js'
import type {Scope} from '../scope.js'

/** A project uses only one package manager of each group. */
const rivals = ['npm|pnpm|yarn|bun', 'pip|uv|poetry|pipenv']
const things = '(?:install|add|manage) (?:packages|dependencies)'

/** Finds two whole sentences that each choose another package manager. One that says more may be an exception. */
export function findContradictions(scope: Scope): Problem[] {
  const remarks = listRemarks(scope, scope.pages).filter(({type}) => type === 'prose')
  return rivals.flatMap((tools) => {
    const order = new RegExp(
      `^(?:(?:always )?use|${things} (?:with|using)) \`?(${tools})\`?(?: to ${things})?\\.?$`,
      'i'
    )
    const choices = remarks.flatMap((remark) => {
      const tool = order.exec(remark.text)?.[1]?.toLowerCase()
      return tool ? {...remark, tool} : []
    })
    const [first] = choices
    // Two sections of one file may each be about their own part of the project.
    const other = choices.find(
      ({tool, file, headings}) =>
        tool !== first?.tool && (file !== first?.file || `${headings}` === `${first.headings}`)
    )
    if (!first || !other) return []
    const message = `${quoteText(other.text)} contradicts ${quoteText(first.text)} at ${first.file}:${first.line}.`
    return {
      id: 'contradiction',
      file: other.file,
      line: other.line,
      message,
      fix: 'Keep one, or say where each applies.'
    }
  })
}
