import {claudeCode} from './claude.js'
import {codex} from './codex.js'
import type {Runtime} from './runtime.js'

export {claudeCode}
export type {Runtime}

export const runtimes: Runtime[] = [claudeCode, codex]
