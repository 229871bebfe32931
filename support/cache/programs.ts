import { access, constants, stat } from 'node:fs/promises';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { execa } from 'execa';
import { SetupError } from '../core/errors.js';

const LINES_SHOWN = 4;
const START_TIMEOUT_MS = 60_000;

/** Looks in PATH's absolute folders only: the working folder may hold a stranger's files. */
export async function findProgram(name: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.bat`] : [name];
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  for (const path of folders.flatMap((folder) => names.map((file) => join(folder, file)))) {
    if (await isProgram(path)) return path;
  }
  return undefined;
}

export async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

/** Runs a program to its end. A failure comes with the last lines that it printed. */
export async function runProgram(
  path: string,
  args: string[],
  { env, timeoutMs, cwd }: { env: NodeJS.ProcessEnv; timeoutMs: number; cwd?: string },
): Promise<void> {
  const result = await execa(path, args, {
    env,
    cwd,
    extendEnv: false,
    timeout: timeoutMs,
    stdin: 'ignore',
    all: true,
    reject: false,
  });
  if (!result.failed) return;
  const ending = result.timedOut
    ? `no end after ${timeoutMs / 1000} s`
    : (result.signal ?? result.code ?? `exit code ${result.exitCode}`);
  const lines = (result.all ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  throw new SetupError([`${basename(path)} failed (${ending})`, ...lines.slice(-LINES_SHOWN)].join('\n    '));
}

/** Shows that the binary suits this machine, and that it finds its libraries. */
export async function checkServerRuns(server: string, env: NodeJS.ProcessEnv): Promise<void> {
  // A mistake in one of the server's own variables would fail a sound install.
  const clean = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('LLAMA_')));
  await runProgram(server, ['--version'], { env: clean, timeoutMs: START_TIMEOUT_MS });
}
