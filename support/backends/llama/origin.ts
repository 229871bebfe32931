// Which of llama.cpp's builds a binary is, and how it was made. No finding depends on either.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

import { readShipped } from '../../core/package.js';
import type { ServerInfo } from '../../core/run.js';
import type { Libraries } from './libraries.js';

/** conda-forge's packages report the commit of their recipe, and its count of commits in place of llama.cpp's. */
const PACKAGED = readShipped<Record<string, number>>('fixtures/packages.json');
const PACKAGE_FOLDER = /^\/(usr\/bin|nix\/store)\/|\/Cellar\//;
/** A release has the CPU's kernels for several instruction sets, and chooses among them when it starts. */
const KERNELS_FOR_ANY_CPU = /ggml-cpu-/;

/** From "9222 (3c585b3)", "0.2.0 (build 10587, commit 3f545be)" or a running server's "b9222-3c585b3". */
export function buildIn(version = ''): number | undefined {
  const [, number, commit = ''] = /(?:^b?|\(build )(\d+)(?: \(|, commit |-)(\w+)/.exec(version) ?? [];
  return PACKAGED[commit.slice(0, 7)] ?? (Number(number) || undefined);
}

/** `said` is what its --version prints, and `installed` whether Lockstep put it there. */
export async function originOf(
  { program, own }: Libraries,
  said: string,
  installed: boolean,
): Promise<Pick<ServerInfo, 'version' | 'build' | 'made'>> {
  const version = /^version: *(.+)/m.exec(said)?.[1]?.trim();
  const packaged = await condaBuildOf(program);
  const build = packaged ?? buildIn(version);
  if (packaged !== undefined || PACKAGE_FOLDER.test(program)) return { version, build, made: 'a package' };
  if (installed || own.some((file) => KERNELS_FOR_ANY_CPU.test(basename(file))))
    return { version, build, made: 'a release archive' };
  const compiler = /^built with *(.+)/m.exec(said)?.[1]?.trim();
  return { version, build, made: compiler && `a native build with ${compiler}` };
}

/** An environment keeps a record of each package, beside `bin`, or on Windows beside `Library`. */
async function condaBuildOf(program: string): Promise<number | undefined> {
  const prefix = join(dirname(program), process.platform === 'win32' ? '../..' : '..');
  const records = await readdir(join(prefix, 'conda-meta')).catch(() => []);
  return records.flatMap((name) => Number(/^llama\.cpp-(\d+)-/.exec(name)?.[1]) || [])[0];
}
