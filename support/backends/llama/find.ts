import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';

import { installBuild, installLatest, isInstallable, LATEST } from '../../cache/builds.js';
import { findProgram } from '../../cache/programs.js';
import { SetupError } from '../../core/errors.js';

const PINNED_BUILD = 'b9222';

/** What the server layer needs of the world outside. */
export interface Surroundings {
  cwd: string;
  env: NodeJS.ProcessEnv;
  cacheDir: string;
  notify: (message: string) => void;
}

export interface Binary {
  /** As the user gave it, with `latest` resolved. */
  name: string;
  path: string;
}

/** `--server`, else LLAMA_SERVER_BIN_PATH, else PATH, else the pinned build. */
export async function findBinary(given: string | undefined, surroundings: Surroundings): Promise<Binary> {
  const { cwd, env } = surroundings;
  const fromEnvironment = env.LLAMA_SERVER_BIN_PATH || undefined;
  const name = given ?? fromEnvironment ?? (await findProgram('llama-server', env, cwd)) ?? PINNED_BUILD;
  const path = resolve(cwd, name);
  if (isInstallable(name) && problemWith(path) !== undefined) {
    return name === LATEST ? installLatest(surroundings) : { name, path: await installBuild(name, surroundings) };
  }
  const problem = problemWith(path);
  const command = problem !== undefined && !/[\\/]/.test(name) ? await findProgram(name, env, cwd) : undefined;
  if (problem === undefined || command !== undefined) return { name, path: command ?? path };
  const source = given === undefined ? 'LLAMA_SERVER_BIN_PATH' : 'The server';
  throw new SetupError(`${source} ${JSON.stringify(name)} ${problem}`);
}

function problemWith(path: string): string | undefined {
  const fix = `Give the path of a llama-server binary, or a build name such as ${PINNED_BUILD}.`;
  try {
    if (!statSync(path).isFile()) return `is a folder, not a program. ${fix}`;
  } catch {
    return `does not exist. ${fix}`;
  }
  try {
    accessSync(path, constants.X_OK);
    return undefined;
  } catch {
    return 'is not executable. Run chmod +x on it; CI artefacts lose that permission.';
  }
}
