import {createHash} from 'node:crypto'
import type {AuditReport} from '../../audit/report.js'
import {groupBy} from '../../collections.js'

/** In a message, brackets would make a link and braces a placeholder. */
const escapeMessage = (text: string): string => text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&')

/** Writes SARIF 2.1.0, as GitHub's code scanning takes it. Paths start from the project's root. */
export function formatSarif({findings}: AuditReport): object {
  const rules = [...groupBy(findings, ({id}) => id)].map(([id, [first]]) => ({
    id,
    shortDescription: {text: id.replaceAll('-', ' ')},
    fullDescription: {text: `The finding ${id} of skillshift check. The manual's reference.md says what it means.`},
    help: {text: escapeMessage(first?.fix ?? '')}
  }))
  const seen: string[] = []
  const results = findings.map(({id, severity, file, line, message, fix}) => {
    const artifactLocation = {uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%'}
    const hash = createHash('sha256')
      .update([id, file, message.replace(/\d[\d,]*/g, '')].join('\0'))
      .digest('hex')
      .slice(0, 16)
    seen.push(hash)
    return {
      ruleId: id,
      level: severity,
      message: {text: escapeMessage(`${message} ${fix}`)},
      // An alert stays the same one when its line moves, or a figure in it changes.
      partialFingerprints: {primaryLocationLineHash: `${hash}:${seen.filter((other) => other === hash).length}`},
      locations: [{physicalLocation: {artifactLocation, region: {startLine: line}}}]
    }
  })
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{tool: {driver: {name: 'skillshift', rules}}, results}]
  }
}
