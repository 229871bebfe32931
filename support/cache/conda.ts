import { basename, join } from 'node:path';
import type { CacheOptions } from './folder.js';
import { findProgram, runProgram } from './programs.js';

const INSTALL_TIMEOUT_MS = 30 * 60_000;

/** The package managers at hand, fastest first. */
export async function condaPrograms(env: NodeJS.ProcessEnv): Promise<string[]> {
  const onPath = await Promise.all(['micromamba', 'mamba', 'conda'].map((name) => findProgram(name, env)));
  const found = onPath.filter((path) => path !== undefined);
  if (found.length > 0) return found;
  // Their shell set-up may define only a function, and leave the program's path in a variable.
  for (const path of [env.MAMBA_EXE, env.CONDA_EXE]) {
    if (path && (await findProgram(path, env))) return [path];
  }
  return [];
}

/** Installs conda-forge's CPU package of a build under `folder`, and gives the path of its server. */
export async function installFromConda(
  program: string,
  name: string,
  folder: string,
  { env, notify }: CacheOptions,
): Promise<string> {
  // micromamba refuses a prefix that exists and is not an environment.
  const prefix = join(folder, 'env');
  notify(`Downloading llama.cpp ${name} from conda-forge with ${basename(program)}, into ${folder}`);
  const args = [
    'create',
    '-y',
    '-p',
    prefix,
    '-c',
    'conda-forge',
    '--override-channels',
    `llama.cpp=${name.slice(1)}=cpu*`,
  ];
  await runProgram(program, args, { env, timeoutMs: INSTALL_TIMEOUT_MS });
  return process.platform === 'win32'
    ? join(prefix, 'Library', 'bin', 'llama-server.exe')
    : join(prefix, 'bin', 'llama-server');
}
