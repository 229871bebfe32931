import type { Command } from 'commander';

import { DEFAULT_OUT } from '../core/run-files.js';
import {
  type Define,
  MINUTES,
  MOST_ROUNDS,
  nonEmpty,
  numberFrom,
  REQUEST_DEFAULTS,
  SECONDS,
  wholeNumberFrom,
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
  withRequestOptions(withTargetOptions(check))
    .option('--out <folder>', 'where results go', nonEmpty, DEFAULT_OUT)
    .option('--against <answers>', 'also compare with the answers.jsonl of an earlier check', nonEmpty);

  const tune = define(
    'tune',
    'find the fewest server flags under which your requests keep their text',
    async () => (await import('./tune.js')).tune,
  );
  withRequestOptions(withServerOption(tune)).option('--out <folder>', 'where tune.json goes', nonEmpty, DEFAULT_OUT);

  define(
    'record',
    'write down the requests that your application sends, for check',
    async () => (await import('./record.js')).record,
  )
    .requiredOption('--url <address>', 'the server to pass them on to', nonEmpty)
    .option('--out <file>', 'the file to add them to', nonEmpty, 'requests.jsonl')
    .option('--port <n>', 'where to listen, on 127.0.0.1; 0 takes a free port', wholeNumberFrom(0, 65_535), 0);
}

function withRequestOptions(command: Command): Command {
  const { rounds, minutes, timeout } = REQUEST_DEFAULTS;
  return command
    .usage('[options] <requests> [-- flags, or a whole llama-server command]')
    .argument('<requests>', 'a file of JSON request bodies, batch lines, log lines or curl commands')
    .option('--model <file>', 'a GGUF file, unless the command after -- names one', nonEmpty)
    .option(
      '--rounds <n>',
      'how many shuffled rounds of concurrent requests, at least 2; more give a surer verdict',
      wholeNumberFrom(2, MOST_ROUNDS),
      rounds,
    )
    .option('--sample <n>', 'of many requests, send only so many, chosen to cover the rest', wholeNumberFrom(1))
    .option(
      '--tolerance <size>',
      'how far vectors and wanted logprobs may move; for texts, what counts as drift',
      numberFrom(0),
    )
    .option('--minutes <n>', 'stop after this long, with the best result so far', MINUTES, minutes)
    .option('--timeout <seconds>', 'how long a server may go without ending a request', SECONDS, timeout);
}
