// A shared build's server is a stub. Its code is in libraries, which a copied binary may go on loading from its old place.
import { readdir, realpath } from 'node:fs/promises';
import { basename, delimiter, dirname, join } from 'node:path';

import { execa } from 'execa';

import { withoutToken } from '../../cache/programs.js';
import { SetupError } from '../../core/errors.js';
import { filesFingerprint } from '../shared/fingerprint.js';

const LIBRARY = /^(lib)?(llama|ggml|mtmd).*\.(so[.\d]*|dylib|dll)$/;
const TRACE_WAIT_MS = 20_000;

/** How a system's loader says what it loads, and the variable that tells it where to look first. */
interface Loader {
  command: (program: string) => string[];
  env?: NodeJS.ProcessEnv;
  line: RegExp;
  variable: string;
}

/** Windows looks beside the program first. */
const LOADERS: Partial<Record<NodeJS.Platform, Loader>> = {
  linux: {
    command: (program) => ['ldd', program],
    line: /^\s*(?<name>\S+) => (?:(?<path>.+) \(0x|not found)/gm,
    variable: 'LD_LIBRARY_PATH',
  },
  darwin: {
    command: (program) => [program, '--version'],
    env: { DYLD_PRINT_LIBRARIES: '1' },
    line: /^dyld(?:\[\d+\])?: (?:(?:loaded: )?(?:<[\w-]+> )?(?<path>\/.+)|Library not loaded: .*\/(?<name>.+))$/gm,
    variable: 'DYLD_LIBRARY_PATH',
  },
};

export interface Libraries {
  /** The binary itself. All paths here have their links resolved. */
  program: string;
  /**
   * The libraries in the binary's folder. The server opens its backends among them at run time, so the loader does not
   * list those.
   */
  own: string[];
  /** Those that the system's loader gives it. Not known on Windows, or for a script. */
  loaded: string[];
  /** The environment in which it gets its own. */
  env: NodeJS.ProcessEnv;
}

/** Finds out what a binary loads, and sees to it that the libraries beside it win over any others. */
export async function librariesOf(
  path: string,
  env: NodeJS.ProcessEnv,
  platform = process.platform,
): Promise<Libraries> {
  const loader = LOADERS[platform];
  const program = await realpath(path);
  const [own, usual] = await Promise.all([librariesBeside(program), trace(program, env, loader)]);
  const strayAmong = (loaded: Map<string, string>): [string, string] | undefined =>
    [...loaded].find(([name, file]) => own.some((each) => each.name === name) && !files.includes(file));
  const files = [...new Set(own.map(({ file }) => file))];
  const found = (loaded: Map<string, string>): string[] => [...loaded.values()].filter((file) => file !== '');
  if (!strayAmong(usual)) return { program, own: files, loaded: found(usual), env };

  const { variable } = loader!;
  const folders = [...new Set(own.map(({ folder }) => folder)), ...(env[variable] ? [env[variable]] : [])];
  const corrected = { ...env, [variable]: folders.join(delimiter) };
  const loaded = await trace(program, corrected, loader);
  const [name, file] = strayAmong(loaded) ?? [];
  if (name === undefined) return { program, own: files, loaded: found(loaded), env: corrected };
  throw new SetupError(
    `${path}: cannot be made to load the ${name} that lies with it${file ? `, and loads ${file}` : ''}. ` +
      'Run it where it was built, or build it with -DCMAKE_BUILD_RPATH_USE_ORIGIN=ON or -DBUILD_SHARED_LIBS=OFF.',
  );
}

/** A library through which two different programs would run one build's code. They may share a ggml of the system's. */
export function sharedLibrary(first: Libraries, second: Libraries): string | undefined {
  if (first.program === second.program) return undefined;
  const isOfABuild = (file: string): boolean =>
    !basename(file).includes('ggml') || first.own.includes(file) || second.own.includes(file);
  return first.loaded.find((file) => second.loaded.includes(file) && isOfABuild(file));
}

async function librariesBeside(program: string): Promise<{ folder: string; name: string; file: string }[]> {
  const found = [];
  for (const folder of [dirname(program), join(dirname(program), '..', 'lib')]) {
    const names = await readdir(folder).catch(() => []);
    for (const name of names.filter((entry) => LIBRARY.test(entry)).sort()) {
      const file = await realpath(join(folder, name)).catch(() => undefined);
      if (file !== undefined) found.push({ folder, name: nameOf(name), file });
    }
  }
  return found;
}

/** The file for each of llama.cpp's libraries that the program needs, or the empty string where none is found. */
async function trace(
  program: string,
  env: NodeJS.ProcessEnv,
  loader: Loader | undefined,
): Promise<Map<string, string>> {
  const loaded = new Map<string, string>();
  if (!loader) return loaded;
  const [file = '', ...args] = loader.command(program);
  // execa's clean-up would make a limit on file size kill this process, where it should be reported.
  const options = { all: true, reject: false, timeout: TRACE_WAIT_MS, cleanup: false, extendEnv: false };
  const { all } = await execa(file, args, {
    ...options,
    env: { ...withoutToken(env), ...loader.env },
    stdin: 'ignore',
  });
  for (const { groups: { path = '', name = basename(path) } = {} } of String(all).matchAll(loader.line)) {
    if (LIBRARY.test(name)) loaded.set(nameOf(name), path && (await realpath(path)));
  }
  return loaded;
}

/** macOS names the file that a link leads to, whose version may be another build's. */
function nameOf(file: string): string {
  return file.replace(/(\.\d+)*\.dylib$/, '.dylib');
}

/** Most of a shared build's code is in its libraries. */
export function binaryFingerprint({ program, own, loaded }: Libraries, cacheDir: string): Promise<string> {
  return filesFingerprint([program, ...new Set([...own, ...loaded])], cacheDir);
}
