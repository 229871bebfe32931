import { type Command, InvalidArgumentError, Option } from 'commander';

import { LIMITS } from '../core/limits.js';
import { DEFAULT_OUT } from '../core/run-files.js';
import type { Console } from './console.js';

export const DEFAULT_RATE = 20;
export const MOST_RATE = 1000;
export const MOST_ROUNDS = 1000;
/** Of `check` and `tune`. A user's own request may be long, and wait in a queue. */
export const REQUEST_DEFAULTS = { rounds: 6, minutes: 60, timeout: 600 };

/** Each command's file exports one of these. It is imported only when it runs, which keeps the start short. */
// oxlint-disable-next-line typescript/no-explicit-any -- each command states the arguments and options declared for it
export type Handler = (console: Console, argument: any, options: any) => Promise<number>;

export type Define = (name: string, description: string, load: () => Promise<Handler>) => Command;

export interface ServerOptions {
  server?: string;
  url?: string;
  servedModel?: string;
  allowDisruptive?: boolean;
  rate?: number;
  model?: string;
  out: string;
  tolerance?: number;
  timeout?: number;
  cleanExit?: boolean;
  /** What followed `--`. */
  flags: string[];
}

export interface SuiteFlags {
  tags: string[];
  name: string[];
  steps: string[];
  repeat: number;
  jobs?: number;
  shard?: { index: number; total: number };
  keepAll?: boolean;
  list?: boolean;
  quick?: boolean;
}

export function withBundle(command: Command): Command {
  return command.argument('<bundle>', 'a saved finding: the id that a run prints for it, FOLDER/ID, or its file');
}

export function withServerOption(command: Command): Command {
  return command.option(
    '--server <path or build>',
    'llama-server, llama, or a build to install: b9222, v1.0.0, latest',
    nonEmpty,
  );
}

/** For commands that can also test a server that is already running. */
export function withTargetOptions(command: Command): Command {
  return withServerOption(command)
    .addOption(
      new Option(
        '--url <address>',
        'a running llama-server, Ollama or OpenAI-compatible server; key in LOCKSTEP_API_KEY',
      )
        .argParser(nonEmpty)
        .conflicts('server'),
    )
    .option('--served-model <name>', 'with --url, the model to test (default: the only one)', nonEmpty)
    .option('--allow-disruptive', 'with --url, also run what could crash the server or change its state')
    .option(
      '--rate <n>',
      `with --url, the most requests a second (default: ${DEFAULT_RATE})`,
      numberFrom(1, MOST_RATE),
    );
}

/** The options of every command that runs plans. */
export function withPlanOptions(command: Command): Command {
  return withJudgingOptions(
    command.option('--model <file>', 'a GGUF file, in place of every model step', nonEmpty),
  ).option(
    '--timeout <seconds>',
    'how long a server may go without ending a request (default: 30, and 1 more for each 2 MB of a large model)',
    SECONDS,
  );
}

export function withJudgingOptions(command: Command): Command {
  return command
    .option('--out <folder>', 'where results go', nonEmpty, DEFAULT_OUT)
    .option(
      '--tolerance <logprob>',
      'the logprob difference that counts as float rounding (default: measured on the model)',
      numberFrom(0),
    );
}

export const MINUTES = numberFrom(0.001, 10_000);
export const SECONDS = numberFrom(0.001, LIMITS.seconds);

export function withSuiteOptions(command: Command): Command {
  const collect = (value: string, earlier: string[]): string[] => [...earlier, nonEmpty(value)];
  return command
    .argument('[features...]', 'feature files, folders or FILE:LINE; with none, the shipped features')
    .option('--quick', 'of the shipped scenarios, only the few that reach most of the server; your own run whole')
    .option('--tags <expression>', 'only scenarios with these tags, such as "@seeds and not @cache"', collect, [])
    .option('--name <pattern>', 'only scenarios whose name or id has this text or regular expression', collect, [])
    .option('--steps <file>', 'a JavaScript or TypeScript file with steps of your own', collect, [])
    .option('--repeat <n>', 'run each scenario this many times, and compare the repeats', wholeNumberFrom(1), 1)
    .option(
      '--jobs <n>',
      'scenarios at once (default: as many as the cores and the memory allow; 1 with --model or --url)',
      wholeNumberFrom(1, 256),
    )
    .option('--shard <i/n>', 'run the i-th of n shares, counting from 1', parseShard)
    .option('--keep-all', 'write a bundle for every scenario, and not only for findings')
    .option(
      '--clean-exit',
      'let each server shut down by itself, so that it writes its coverage counters or reports its leaks',
    )
    .option('--list', 'check and list the selected scenarios, with no server');
}

export function wholeNumberFrom(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${least}${most === Number.MAX_SAFE_INTEGER ? ' up' : ` to ${most}`}.`,
    );
  };
}

export function numberFrom(least: number, most = Number.MAX_VALUE): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${least}${most === Number.MAX_VALUE ? ' up' : ` to ${most}`}.`);
  };
}

/** An unset shell variable must not quietly select a default. */
export function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It is empty. Give a value, or leave the option out.');
  return text;
}

function parseShard(text: string): { index: number; total: number } {
  const [index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total)
    throw new InvalidArgumentError('Write it like 2/4, with the first number from 1 to the second.');
  return { index, total };
}
