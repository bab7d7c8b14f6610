import {execFileSync} from 'node:child_process'
import {createHash} from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {listWords} from '../src/document/titles.js'
import {readLines, type LabelledText, type Labels, type PublicFile} from './labels.js'

const hashOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex')

/** Fetches one file, and none of the repository's others. */
function download({repo, commit, path: file}: PublicFile, host: string): Buffer | undefined {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'skillshift-training-'))
  const git = (...args: string[]): Buffer =>
    execFileSync('git', args, {cwd, stdio: 'pipe', env: {...process.env, GIT_TERMINAL_PROMPT: '0'}})
  try {
    git('init', '--bare')
    git('remote', 'add', 'origin', `${host}/${repo}`)
    git('fetch', '--depth=1', '--filter=blob:none', 'origin', commit)
    return git('show', `${commit}:${file}`)
  } catch {
    return undefined
  } finally {
    fs.rmSync(cwd, {recursive: true, force: true})
  }
}

/** The texts of these files that are in the folders, under any name. With `host`, git gets the others into the first. */
export function publicTexts(files: PublicFile[], folders: string[], host?: string): LabelledText[] {
  const found = new Map<string, Buffer>()
  for (const folder of folders) {
    fs.mkdirSync(folder, {recursive: true})
    for (const name of fs
      .readdirSync(folder, {recursive: true, encoding: 'utf8'})
      .filter((one) => one.endsWith('.md'))) {
      const bytes = fs.readFileSync(path.join(folder, name))
      found.set(hashOf(bytes), bytes)
    }
  }
  return files.flatMap((file) => {
    const bytes = found.get(file.sha256) ?? (host && !file.extracted ? download(file, host) : undefined)
    if (!bytes || hashOf(bytes) !== file.sha256) return []
    if (!found.has(file.sha256)) fs.writeFileSync(path.join(folders[0] ?? '.', `${file.sha256}.md`), bytes)
    return [{...file, text: bytes.toString()}]
  })
}

interface Handbook {
  title: string
  opening: string
  sections: {heading: string; text: string; moves: boolean; guardrails: string[]}[]
}

function handbookText({title, opening, sections}: Handbook): LabelledText {
  const lines = [`# ${title}`, '', ...opening.split('\n')]
  const [skills, rules]: [Labels['skills'], NonNullable<Labels['rules']>] = [[], []]
  for (const {heading, text, moves, guardrails} of sections) {
    const first = lines.push('', `## ${heading}`)
    lines.push('', ...text.split('\n'))
    if (moves) skills.push({lines: [[first, lines.length]]})
    for (const rule of guardrails) {
      const at = lines.findLastIndex((line) => line.includes(rule))
      const before = lines[at]?.slice(0, lines[at].indexOf(rule))
      if (before !== undefined)
        rules.push({kind: 'guardrail', at: [at + 1, listWords(before).length, Math.min(8, listWords(rule).length)]})
    }
  }
  return {repo: title, set: 'written', text: `${lines.join('\n')}\n`, skills, rules, standingIn: 'skills'}
}

/** Support handbooks and rules outside English are rare in public, so a model wrote some. */
export function writtenTexts(): {handbooks: LabelledText[]; sentences: LabelledText[]} {
  const sentences = readLines<{kind: 'guardrail' | 'standing' | 'none'; heading: string; text: string}>(
    'training/written/sentences.jsonl'
  )
  return {
    handbooks: readLines<Handbook>('training/written/handbooks.jsonl').map(handbookText),
    sentences: sentences.map(({kind, heading, text}, at) => ({
      repo: `sentence ${at}`,
      set: 'written',
      text: `# Notes\n\n## ${heading}\n\n${text}\n`,
      isLoneSentence: true,
      skills: [],
      keep: [],
      move: [],
      rules:
        kind === 'none'
          ? []
          : text.split('\n').map((line, down) => ({kind, at: [5 + down, 0, listWords(line).length]})),
      standingIn: 'all'
    }))
  }
}
