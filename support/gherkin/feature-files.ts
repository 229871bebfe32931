import { existsSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';

import { noteSecretsIn } from '../backends/llama/secrets.js';
import { SetupError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { PACKAGE_ROOT } from '../core/package.js';
import { readText } from '../store/text-file.js';
import { normaliseFeature } from './feature-text.js';

export interface FeatureFile {
  /** As reports name it. */
  file: string;
  shipped: boolean;
  text: string;
  /** With `FILE:LINE`, the lines asked for; else empty. */
  lines: number[];
}

/** The files that the arguments name, each once; with no argument, the shipped features. */
export async function readFeatureFiles(given: readonly string[], cwd: string): Promise<FeatureFile[]> {
  const found = new Map<string, FeatureFile>();
  for (const argument of given.length === 0 ? [undefined] : given) {
    const { name, lines, shipped } = placeOf(argument, cwd);
    const base = shipped ? PACKAGE_ROOT : cwd;
    for (const path of await filesAt(resolve(base, name), name)) {
      const key = await realpath(path).catch(() => path);
      const earlier = found.get(key);
      const file = relative(base, path).split(sep).join('/');
      const text =
        earlier?.text ??
        normaliseFeature(await readText(path, LIMITS.featureBytes, path === resolve(base, name) ? name : file));
      noteSecretsIn(text);
      const asked = lines.length === 0 || earlier?.lines.length === 0 ? [] : [...(earlier?.lines ?? []), ...lines];
      found.set(key, { file: earlier?.file ?? file, shipped, text, lines: asked });
    }
  }
  return [...found.values()];
}

/** The files that the arguments name now. A run says what is wrong with them. */
export async function featurePathsOf(given: readonly string[], cwd: string): Promise<string[]> {
  const found = given.map((argument) => {
    const { name, shipped } = placeOf(argument, cwd);
    return filesAt(resolve(shipped ? PACKAGE_ROOT : cwd, name), name).catch(() => []);
  });
  return (await Promise.all(found)).flat();
}

/** A shipped scenario's place, as a report prints it, holds in any folder that has no such file of its own. */
function placeOf(argument: string | undefined, cwd: string): { name: string; lines: number[]; shipped: boolean } {
  if (argument === undefined) return { name: 'features', lines: [], shipped: true };
  const place = existsSync(resolve(cwd, argument)) ? null : /^(.+?)((?::\d+)+)( \(shipped\))?$/.exec(argument);
  if (!place) return { name: argument, lines: [], shipped: false };
  const [, name = '', lines = '', marked] = place;
  const isOurs = name.startsWith('features/') && existsSync(resolve(PACKAGE_ROOT, name));
  const shipped = isOurs && (marked !== undefined || !existsSync(resolve(cwd, name)));
  return { name, lines: lines.split(':').slice(1).map(Number), shipped };
}

async function filesAt(path: string, shown: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const files = await featuresUnder(path);
  if (files.length === 0)
    throw new SetupError(`${shown}: holds no .feature file. Name a feature, or a folder that has some.`);
  return files.sort();
}

async function featuresUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  // Hidden entries include editors' locks and macOS's "._" companions.
  const visible = entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules');
  const found = visible.map(async (entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return featuresUnder(path);
    return /\.feature$/i.test(entry.name) ? [path] : [];
  });
  return (await Promise.all(found)).flat();
}
