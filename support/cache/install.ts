import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupError, messageOf } from '../core/errors.js';
import { installFromRelease } from './archive.js';
import { explainWriteFailure } from './atomic.js';
import { condaPrograms, installFromConda } from './conda.js';
import type { CacheOptions } from './folder.js';
import { checkServerRuns } from './programs.js';
import { installedServer, writeReceipt } from './receipt.js';
import type { Release } from './releases.js';
import { sweep } from './sweep.js';
import { inTurn } from './turns.js';

/** Fills an empty folder, and gives the path of the server in it. */
type Route = (folder: string) => Promise<string>;

/** Installs a build, unless another run does so while this one waits for its turn. */
export function install(name: string, buildDir: string, options: CacheOptions, listed?: Release): Promise<string> {
  return inTurn(options, async () => (await installedServer(buildDir)) ?? tryRoutes(name, buildDir, options, listed));
}

/** Tries each way of getting a build until one gives a server that runs. A listed release comes from its archive alone. */
async function tryRoutes(name: string, buildDir: string, options: CacheOptions, listed?: Release): Promise<string> {
  const programs = listed ? [] : await condaPrograms(options.env);
  const lacksConda = !listed && programs.length === 0;
  const routes: Route[] = [
    ...programs.map((program) => (folder: string) => installFromConda(program, name, folder, options)),
    (folder) => installFromRelease(name, folder, options, listed),
  ];
  const failures = lacksConda ? ['None of micromamba, mamba and conda is on PATH.'] : [];
  await sweep(buildDir, /^install-/);
  for (const route of routes) {
    const folder = await emptyFolder(buildDir);
    try {
      const server = await route(folder);
      await checkServerRuns(server, options.env);
      return await publish(buildDir, folder, server);
    } catch (error) {
      await rm(folder, { recursive: true, force: true });
      failures.push(messageOf(explainWriteFailure(folder, error)));
    }
  }
  const fix = `Check the build's number and the network${lacksConda ? ', install micromamba (https://mamba.readthedocs.io)' : ''}`;
  throw new SetupError(
    [
      `llama.cpp ${name} could not be installed:`,
      ...failures.map((failure) => `  ${failure}`),
      `${fix}, or install llama.cpp yourself and give the path of its llama-server with --server.`,
    ].join('\n'),
  );
}

async function emptyFolder(buildDir: string): Promise<string> {
  try {
    await mkdir(buildDir, { recursive: true });
    return await mkdtemp(join(buildDir, 'install-'));
  } catch (error) {
    throw explainWriteFailure(buildDir, error);
  }
}

/** Where another run finished first, its install may already be in use, so ours is the one to go. */
async function publish(buildDir: string, folder: string, server: string): Promise<string> {
  const other = await installedServer(buildDir);
  if (other === undefined) await writeReceipt(buildDir, server);
  else await rm(folder, { recursive: true, force: true });
  return other ?? server;
}
