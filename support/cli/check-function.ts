// `check` for a test suite. It prints nothing, and leaves the process's signals alone.
import { AssertionError } from 'node:assert';

import { z } from 'zod';

import { noteSecretsIn } from '../backends/llama/secrets.js';
import { cacheFolder } from '../cache/folder.js';
import { SetupError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { CheckReport } from '../core/own-requests.js';
import { DEFAULT_OUT } from '../core/run-files.js';
import { renderVerdict } from '../report/terminal.js';
import { renderRequests } from '../report/terminal-requests.js';
import { exitCodeOf } from '../runs/exit-code.js';
import { retire } from '../store/output.js';
import { REPORT_FILES, writeReports } from '../store/reports.js';
import { checkRequests } from '../own-requests/check.js';
import { MOST_RATE, MOST_ROUNDS, REQUEST_DEFAULTS } from './options.js';
import { openCheck } from './request-input.js';

/** The options of `lockstep check`. `flags` are what would follow `--`. */
export interface CheckOptions {
  server?: string;
  model?: string;
  flags?: string[] | string;
  url?: string;
  servedModel?: string;
  allowDisruptive?: boolean;
  rate?: number;
  against?: string;
  out?: string;
  rounds?: number;
  sample?: number;
  minutes?: number;
  timeout?: number;
  tolerance?: number;
  /** Ends it early, as Ctrl-C does the command. */
  signal?: AbortSignal;
}

const text = z.string().min(1).optional();
const optionsSchema = z
  .strictObject({
    server: text,
    model: text,
    flags: z.union([z.array(z.string()), z.string().transform((line) => [line])]).default([]),
    url: text,
    servedModel: text,
    allowDisruptive: z.boolean().optional(),
    rate: z.number().min(1).max(MOST_RATE).optional(),
    against: text,
    out: z.string().min(1).default(DEFAULT_OUT),
    rounds: z.int().min(2).max(MOST_ROUNDS).default(REQUEST_DEFAULTS.rounds),
    sample: z.int().min(1).optional(),
    minutes: z.number().positive().max(10_000).default(REQUEST_DEFAULTS.minutes),
    timeout: z.number().positive().max(LIMITS.seconds).default(REQUEST_DEFAULTS.timeout),
    tolerance: z.number().min(0).optional(),
    signal: z.instanceof(AbortSignal).default(() => new AbortController().signal),
  })
  .refine(({ server, url }) => server === undefined || url === undefined, 'Give "server" or "url", and not both');

/** Its message is what the command would print. */
export class CheckFailure extends AssertionError {
  constructor(
    message: string,
    /** What check.json holds. */
    readonly report: CheckReport,
    readonly exitCode: number,
  ) {
    super({ message });
  }
}

/**
 * Checks the requests in a file, or those given. It resolves only where the command would exit 0. Otherwise it throws a
 * `CheckFailure`, or a `SetupError` for bad input.
 */
export async function check(requests: string | readonly object[], options: CheckOptions = {}): Promise<CheckReport> {
  const { data: settled, error } = optionsSchema.safeParse(options);
  if (!settled) throw new SetupError(`The options of check() need mending:\n${z.prettifyError(error)}`);
  const { env } = process;
  const surroundings = { cwd: process.cwd(), env, cacheDir: cacheFolder(env), notify: (): void => {} };
  noteSecretsIn(settled.flags);
  await retire(settled.out, REPORT_FILES);
  const job = await openCheck({ surroundings, warn: () => {}, deaths: [] }, requests, settled);
  const { run, report, failure } = await checkRequests({ ...job, signal: settled.signal });
  await writeReports(settled.out, run);
  if (failure !== undefined) throw failure;
  const code = exitCodeOf(run);
  if (code === 0) return report;
  const context = { folder: settled.out };
  throw new CheckFailure(`${renderRequests(run, context)}\n${renderVerdict(run, context)}`, report, code);
}
