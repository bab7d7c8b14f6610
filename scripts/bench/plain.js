// The yardstick: parses each file with remark and counts it with js-tiktoken, and does nothing else.
import fs from 'node:fs'
import {Tiktoken} from 'js-tiktoken/lite'
import ranks from 'js-tiktoken/ranks/o200k_base'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import {unified} from 'unified'

const [parser, encoding] = [unified().use(remarkParse).use(remarkGfm), new Tiktoken(ranks)]
let total = 0
for (const file of process.argv.slice(2)) {
  const text = fs.readFileSync(file, 'utf8')
  total += parser.parse(text).children.length + encoding.encode(text).length
}
console.log(total)
