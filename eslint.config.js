import js from '@eslint/js'
import globals from 'globals'
import typescript from 'typescript-eslint'

export default typescript.config(
  {ignores: ['dist', 'fixtures']},
  js.configs.recommended,
  typescript.configs.strict,
  {languageOptions: {globals: globals.node}},
  {
    files: ['src/**/*.ts', 'transforms/**/*.ts'],
    rules: {'@typescript-eslint/explicit-function-return-type': ['error', {allowExpressions: true}]}
  }
)
