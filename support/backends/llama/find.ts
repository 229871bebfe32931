import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

import { installBuild } from '../../cache/builds.js';
import { isInstallable } from '../../cache/names.js';
import { findProgram } from '../../cache/programs.js';
import { SetupError } from '../../core/errors.js';
import { Probes } from './probes.js';
import type { Surroundings } from './surroundings.js';

const PINNED_BUILD = 'b9222';

export interface Binary {
  /** As the user gave it, with a version or `latest` resolved to its build. */
  name: string;
  path: string;
}

/** `--server`, else LLAMA_SERVER_BIN_PATH, else PATH, else the pinned build. */
export async function findBinary(given: string | undefined, surroundings: Surroundings): Promise<Binary> {
  const { cwd, env } = surroundings;
  const named = (given ?? (env.LLAMA_SERVER_BIN_PATH || undefined))?.replace(/(?<=llama(\.exe)?) serve$/, '');
  const name = named ?? (await serverOnPath(surroundings)) ?? PINNED_BUILD;
  const written = resolve(cwd, name);
  const path = process.platform === 'win32' && existsSync(`${written}.exe`) ? `${written}.exe` : written;
  const problem = problemWith(path);
  if (problem === undefined) return { name, path };
  if (isInstallable(name)) return installBuild(name, surroundings);
  const command = /[\\/]/.test(name) ? undefined : await findProgram(name, env, cwd);
  if (command !== undefined) return { name, path: command };
  const source = given === undefined ? 'LLAMA_SERVER_BIN_PATH' : 'The server';
  throw new SetupError(`${source} ${JSON.stringify(name)} ${problem}`);
}

/** Other programs are called llama too. */
async function serverOnPath({ env, cwd }: Surroundings): Promise<string | undefined> {
  const server = await findProgram('llama-server', env, cwd);
  const path = server ?? (await findProgram('llama', env, cwd));
  if (server !== undefined || path === undefined) return server;
  return (await new Probes({ path, env }).program()).includes('serve') ? path : undefined;
}

function problemWith(path: string): string | undefined {
  const fix = `Give the path of llama-server or llama, a build such as ${PINNED_BUILD}, or a version such as v1.0.0.`;
  try {
    if (!statSync(path).isFile()) return `is a folder, not a program. ${fix}`;
  } catch {
    return / --?[a-z]+ /.test(path)
      ? 'is a whole command. Give only its program here, and its flags after "--".'
      : `does not exist. ${fix}`;
  }
  try {
    accessSync(path, constants.X_OK);
    return undefined;
  } catch {
    return 'is not executable. Run chmod +x on it; CI artefacts lose that permission.';
  }
}
