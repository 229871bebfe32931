import { basename, delimiter, dirname, isAbsolute, resolve } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { SetupError } from '../core/errors.js';
import { lastLines } from '../core/wording.js';

const LINES_SHOWN = 4;
const START_TIMEOUT_MS = 60_000;

/** The working folder may hold a stranger's files, so PATH's relative folders count only where `cwd` is given. */
export async function findProgram(name: string, env: NodeJS.ProcessEnv, cwd?: string): Promise<string | undefined> {
  const folders = (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) || (cwd && folder))
    .map((folder) => resolve(cwd ?? '', folder));
  const found = await which(name, { path: folders.join(delimiter), pathExt: '.EXE;.BAT', all: true, nothrow: true });
  // On Windows, and with no folder at all, it would also look in the working folder.
  return found?.find((path) => isAbsolute(name) || folders.includes(dirname(path)));
}

/** Runs a program to its end. A failure comes with the last lines that it printed. */
export async function runProgram(
  path: string,
  args: string[],
  { env, timeoutMs }: { env: NodeJS.ProcessEnv; timeoutMs: number },
): Promise<void> {
  const result = await execa(path, args, {
    env,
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
  const lines = lastLines(result.all ?? '', LINES_SHOWN).map((line) => line.trim());
  throw new SetupError([`${basename(path)} failed (${ending})`, ...lines].join('\n    '));
}

/** The token is for our look-ups of releases, and a server may be a stranger's pull request. */
export function withoutToken({ GITHUB_TOKEN: _token, ...env }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return env;
}

/** Shows that the binary suits this machine, and that it finds its libraries. */
export async function checkServerRuns(server: string, env: NodeJS.ProcessEnv): Promise<void> {
  // A mistake in one of the server's own variables would fail a sound install.
  const clean = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('LLAMA_')));
  await runProgram(server, ['--version'], { env: withoutToken(clean), timeoutMs: START_TIMEOUT_MS });
}
