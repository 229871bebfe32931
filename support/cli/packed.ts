import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

import { cacheFolder } from '../cache/folder.js';

const PACKED = fileURLToPath(new URL('../packed/program.cjs', import.meta.url));
const LAST_COMPILE = fileURLToPath(new URL('../../.tsbuildinfo', import.meta.url));
const DIGEST_BYTES = 32;

type Program = typeof import('./program.js');

/**
 * The program and its dependencies as one file, which scripts/pack.js writes, with V8's compiled code from an earlier run of the command.
 * Loading some 900 modules one by one would take longer than a small feature does. Undefined if the file is out of date.
 */
export function loadPacked(
  env: NodeJS.ProcessEnv,
  command: string,
): { program: Program; keepCompiled(): Promise<void> } | undefined {
  const changedMs = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -1;
  if (changedMs(PACKED) <= changedMs(LAST_COMPILE)) return undefined;
  const source = readFileSync(PACKED, 'utf8');
  // The first line holds a hash of the rest, which ties an entry to the source that it was compiled from.
  const stamp = source.slice(0, source.indexOf('\n'));
  const cachePath = join(
    cacheFolder(env),
    'compiled',
    digestOf(PACKED, process.version, command).toString('hex', 0, 12),
  );
  const cachedData = readCompiled(cachePath, stamp);
  const script = new Script(`(function (module, require, __filename, __dirname) {${source}\n})`, {
    filename: PACKED,
    cachedData,
  });
  const isCompiled = cachedData !== undefined && !script.cachedDataRejected;
  // V8 would drop the code that ran only at the start, which is the code most worth keeping.
  if (!isCompiled) setFlagsFromString('--no-flush-bytecode');
  const module = { exports: {} as Program };
  (script.runInThisContext() as (...scope: unknown[]) => void)(module, createRequire(PACKED), PACKED, dirname(PACKED));
  return {
    program: module.exports,
    keepCompiled: async () => {
      if (isCompiled) return;
      // An entry holds only under the flags that it was made with.
      setFlagsFromString('--flush-bytecode');
      const data = script.createCachedData();
      const { writeAtomically } = await import('../cache/atomic.js');
      // It only saves time, so a cache that cannot be written is no error.
      await writeAtomically(cachePath, Buffer.concat([digestOf(stamp, data), data])).catch(() => {});
    },
  };
}

/** V8 does not check what it is given, and would crash on a damaged entry. */
function readCompiled(path: string, stamp: string): Buffer | undefined {
  try {
    const entry = readFileSync(path);
    const data = entry.subarray(DIGEST_BYTES);
    return digestOf(stamp, data).equals(entry.subarray(0, DIGEST_BYTES)) ? data : undefined;
  } catch {
    return undefined;
  }
}

function digestOf(...parts: (string | Buffer)[]): Buffer {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();
}
