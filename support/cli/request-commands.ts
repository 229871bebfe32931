import type { Command } from 'commander';

import {
  DEFAULT_OUT,
  type Define,
  MINUTES,
  MOST_ROUNDS,
  nonEmpty,
  REQUEST_DEFAULTS,
  SECONDS,
  wholeNumberFrom,
  withJudgingOptions,
  withServerOption,
  withTargetOptions,
} from './options.js';

/** The commands for a user's own requests. */
export function defineRequestCommands(define: Define): void {
  const check = define(
    'check',
    'say which of your own requests keep their text',
    async () => (await import('./check.js')).check,
  );
  withJudgingOptions(withRequestOptions(withTargetOptions(check))).option(
    '--against <answers>',
    'also compare with the answers.jsonl of an earlier check',
    nonEmpty,
  );

  const tune = define(
    'tune',
    'find the fastest settings that keep those texts',
    async () => (await import('./tune.js')).tune,
  );
  withRequestOptions(withServerOption(tune)).option('--out <folder>', 'where tune.json goes', nonEmpty, DEFAULT_OUT);
}

function withRequestOptions(command: Command): Command {
  const { rounds, minutes, timeout } = REQUEST_DEFAULTS;
  return command
    .usage('[options] <requests> [-- flags, or a whole llama-server command]')
    .argument('<requests>', "JSON Lines or a JSON array of request bodies, OpenAI's batch form, or one body")
    .option('--model <file>', 'a GGUF file, unless the command after -- names one', nonEmpty)
    .option(
      '--rounds <n>',
      'orders in company, at least 2; up to four times as many follow after a close call',
      wholeNumberFrom(2, MOST_ROUNDS),
      rounds,
    )
    .option('--minutes <n>', 'stop after this long, with the best result so far', MINUTES, minutes)
    .option('--timeout <seconds>', 'how long a server may go without ending a request', SECONDS, timeout);
}
