import type {Reply} from './mock.js'
import {anthropic, google, openai, type Protocol, type ToolCall} from './protocols.js'

export interface Turn {
  prompt?: string
  call?: ToolCall
  /** The model's part in a longer session, in place of `call`. */
  replyTo?: (turn: number, request: string) => Reply
  /** A project that the user has trusted, and allowed to import from above the working directory. */
  approved?: string
  flags?: string[]
}

/** How to run one client offline. */
export interface Driver {
  protocol: Protocol
  launch(
    url: string,
    prompt: string,
    approved?: string
  ): {args: string[]; env: Record<string, string>; home?: Record<string, string>}
  /** The turn in which a skill is opened. */
  open(skill: string): Turn
}

const claude: Driver = {
  protocol: anthropic,
  launch: (url, prompt, approved = '') => ({
    args: ['-p', prompt, '--allowedTools', 'Skill', 'Bash(git push:*)'],
    home: {'.claude.json': JSON.stringify({projects: {[approved]: {hasClaudeMdExternalIncludesApproved: true}}})},
    env: {
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: url,
      DISABLE_AUTOUPDATER: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1'
    }
  }),
  open: (skill) => ({call: {name: 'Skill', input: {skill, args: 'first second'}}})
}

const codex: Driver = {
  protocol: openai,
  launch: (url, prompt, approved) => ({
    args: ['exec', prompt],
    env: {MOCK_KEY: 'dummy'},
    home: {
      '.codex/config.toml': `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
model_providers.mock = {name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses"}
${approved ? `projects."${approved}".trust_level = "trusted"` : ''}
`
    }
  }),
  open: (skill) => ({prompt: `$${skill}`})
}

const gemini: Driver = {
  protocol: google,
  launch: (url, prompt) => ({
    args: ['-p', prompt, '--model', 'gemini-2.5-pro', '--allowed-tools', 'activate_skill'],
    env: {GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: 'true'},
    home: {
      '.gemini/settings.json': JSON.stringify({
        general: {enableAutoUpdate: false, enableAutoUpdateNotification: false},
        privacy: {usageStatisticsEnabled: false},
        security: {auth: {selectedType: 'gemini-api-key'}}
      })
    }
  }),
  open: (name) => ({call: {name: 'activate_skill', input: {name}}})
}

const opencode: Driver = {
  protocol: anthropic,
  launch: (url, prompt) => ({
    args: ['run', prompt],
    env: {
      ...Object.fromEntries(
        ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'].map((name) => [
          `OPENCODE_DISABLE_${name}`,
          '1'
        ])
      ),
      OPENCODE_PURE: '1',
      npm_config_offline: 'true',
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'anthropic/mock',
        provider: {anthropic: {options: {apiKey: 'dummy', baseURL: `${url}/v1`}, models: {mock: {}}}}
      })
    }
  }),
  open: (name) => ({call: {name: 'skill', input: {name}}})
}

const copilot: Driver = {
  protocol: anthropic,
  launch: (url, prompt) => ({
    args: ['-p', prompt, '--no-auto-update'],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'claude-sonnet-4.6',
      COPILOT_ALLOW_ALL: 'true'
    }
  }),
  open: (skill) => ({call: {name: 'skill', input: {skill}}})
}

export const drivers: Record<string, Driver> = {claude, codex, gemini, copilot, opencode}
