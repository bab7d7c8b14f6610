import {aider} from './aider.js'
import {claudeCode} from './claude.js'
import {cline} from './cline.js'
import {codex} from './codex.js'
import {copilot} from './copilot.js'
import {cursor} from './cursor.js'
import {gemini} from './gemini.js'
import {hermes} from './hermes.js'
import {moltis} from './moltis.js'
import {openclaw} from './openclaw.js'
import {opencode} from './opencode.js'
import type {Runtime} from './runtime.js'
import {windsurf} from './windsurf.js'

export const runtimes: Runtime[] = [
  claudeCode,
  codex,
  cursor,
  copilot,
  gemini,
  opencode,
  aider,
  openclaw,
  hermes,
  moltis,
  windsurf,
  cline
]
