import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { execaNode } from 'execa';

import { findBinary } from '../backends/llama/find.js';
import { librariesOf } from '../backends/llama/libraries.js';
import { featurePathsOf } from '../gherkin/feature-files.js';
import type { Console } from './console.js';
import type { ServerOptions, SuiteFlags } from './options.js';

const POLL_MS = 300;

/**
 * Runs the command again whenever a feature, a step file, the model or the server changes. Each run is a process of its
 * own, since a step file loads only once. Files are polled: a linker or an editor replaces them, which ends a watch.
 */
export async function watch(
  console: Console,
  features: string[],
  options: ServerOptions & SuiteFlags,
): Promise<number> {
  const { cwd } = console.surroundings;
  const fixed = [...options.steps, ...(options.url === undefined ? await serverFiles(console, options) : [])];
  const look = async (): Promise<string> =>
    stateOf([...(await featurePathsOf(features, cwd)), ...fixed.map((path) => resolve(cwd, path))]);
  const [main, ...words] = process.argv.slice(1).toSpliced(process.argv.indexOf('--watch') - 1, 1);
  console.catchSignals();
  for (let seen = await look(); !console.signal.aborted;) {
    const outdated = new AbortController();
    const running = execaNode(main!, words, {
      stdio: ['ignore', 'inherit', 'inherit'],
      ipc: false,
      reject: false,
      cancelSignal: outdated.signal,
      killSignal: 'SIGINT',
    }).then(
      ({ isCanceled }) => isCanceled || console.signal.aborted || console.print('Watching for changes. Ctrl-C stops.'),
    );
    seen = await nextState(look, seen, console.signal);
    outdated.abort();
    await running;
  }
  return 0;
}

async function serverFiles({ surroundings }: Console, { server, model }: ServerOptions): Promise<string[]> {
  const { path } = await findBinary(server, surroundings);
  const { own } = await librariesOf(path, surroundings.env);
  return [path, ...own, ...(model === undefined ? [] : [model])];
}

async function stateOf(paths: string[]): Promise<string> {
  const stats = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  return JSON.stringify(stats.map((each, place) => [paths[place], each?.size, each?.mtimeMs, each?.ctimeMs]));
}

/** Waits for a change, and then until the files hold still. */
async function nextState(look: () => Promise<string>, seen: string, signal: AbortSignal): Promise<string> {
  for (let last = seen; !signal.aborted;) {
    await sleep(POLL_MS);
    const now = await look();
    if (now !== seen && now === last) return now;
    last = now;
  }
  return seen;
}
