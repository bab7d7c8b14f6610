import js from '@eslint/js'
import globals from 'globals'
import typescript from 'typescript-eslint'

/** A folder imports only from those before it. docs/architecture.md gives their jobs. */
const layers = [
  'src/tokens',
  'src/document',
  'src/workspace',
  'src/edits',
  'src/runtimes',
  'src/triggers',
  'src/logic',
  'src/judge',
  'src/describe',
  'src/layout',
  'src/config',
  'src/plan',
  'src/verify',
  'src/audit',
  'transforms',
  'src/upkeep',
  'src/report',
  'src/commands',
  'src/assist',
  'src/evals',
  'src/usage',
  'src/batch',
  'src/cli'
]
/** src/tokens reads only the package's own vocabulary. */
const readsDisk = ['src/workspace', 'src/tokens']
const opensProjects = ['src/workspace', 'src/commands', 'src/assist', 'src/evals', 'src/usage', 'src/batch', 'src/cli']

function rulesOf(layer, at) {
  const later = layers.slice(at + 1).map((folder) => folder.replace('src/', ''))
  const patterns = [
    later.length > 0 && {regex: `^(\\.\\./)+(src/)?(${later.join('|')})/`, message: 'Imports go one way.'},
    !readsDisk.includes(layer) && {
      regex: '^node:(fs|child_process)',
      message: 'Only src/workspace touches disk or git.'
    },
    !opensProjects.includes(layer) && {
      regex: '/workspace/(?!paths|snapshot)',
      allowTypeImports: true,
      message: 'This folder is a pure function of a snapshot.'
    }
  ]
  const printing = ['stdout', 'stderr'].map((property) => ({object: 'process', property}))
  return {
    files: [`${layer}/**/*.ts`],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', {patterns: patterns.filter(Boolean)}],
      ...(layer !== 'src/cli' && {'no-console': 'error', 'no-restricted-properties': ['error', ...printing]})
    }
  }
}

export default typescript.config(
  {ignores: ['dist', 'fixtures']},
  js.configs.recommended,
  typescript.configs.strict,
  {languageOptions: {globals: globals.node}},
  {files: ['bin/*.js'], rules: {'@typescript-eslint/no-require-imports': 'off'}},
  {
    files: ['src/**/*.ts', 'transforms/**/*.ts'],
    rules: {'@typescript-eslint/explicit-function-return-type': ['error', {allowExpressions: true}]}
  },
  layers.map(rulesOf)
)
