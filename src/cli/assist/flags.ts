import {Option, type Command} from 'commander'
import {clientIds, type ClientId} from '../../assist/client.js'
import {Refusal} from '../../refusal.js'
import {makeNumberParser} from '../flags.js'

/** These are flags only: a repository's config must never start a program or send text anywhere. */
export interface AssistFlags {
  assist?: ClientId | true
  assistCommand?: string
  model?: string
  assistTimeout?: number
  fresh?: boolean
}

export function addAssistOptions(command: Command, purpose: string): Command {
  const others = ['plan', 'answer']
  return command
    .addOption(
      new Option('--assist [client]', `have your installed agent ${purpose}`).choices(clientIds).conflicts(others)
    )
    .addOption(
      new Option(
        '--assist-command <command>',
        'the same by any program: a question on stdin, its answer on stdout'
      ).conflicts([...others, 'assist', 'model'])
    )
    .option('--model <name>', "the client's model (default: its own)")
    .addOption(
      new Option('--assist-timeout <seconds>', 'the time limit of each request').argParser(makeNumberParser(0.001))
    )
}

export function isAssisted({assist, assistCommand}: AssistFlags): boolean {
  return assist !== undefined || assistCommand !== undefined
}

export function refuseIdleFlags({model, assistTimeout, fresh}: AssistFlags): void {
  const flag = model ? '--model' : assistTimeout ? '--assist-timeout' : fresh ? '--fresh' : undefined
  if (flag) throw new Refusal(flag, 'it is about asking an agent', 'Add --assist.')
}
