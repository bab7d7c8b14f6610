import type {AuditReport} from '../../audit/report.js'
import {unique} from '../../collections.js'

/** SARIF 2.1.0, as GitHub's code scanning takes it. Paths start from the project's root. */
export function asSarif({findings}: AuditReport): object {
  const rules = unique(findings.map(({id}) => id)).map((id) => ({
    id,
    shortDescription: {text: id.replaceAll('-', ' ')}
  }))
  const results = findings.map(({id, severity, file, line, message, fix}) => {
    const artifactLocation = {uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%'}
    return {
      ruleId: id,
      level: severity,
      // In a message, brackets would make a link and braces a placeholder.
      message: {text: `${message} ${fix}`.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&')},
      locations: [{physicalLocation: {artifactLocation, region: {startLine: line}}}]
    }
  })
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{tool: {driver: {name: 'skillshift', rules}}, results}]
  }
}
