import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { writeAtomically } from '../cache/atomic.js';
import { singleFlight } from '../cache/single-flight.js';
import { sha256 } from '../core/hash.js';
import type { AdapterRecipe, ProjectorRecipe, Recipe } from '../core/recipe.js';
import type { Gguf } from './gguf.js';

const once = singleFlight<string>();

/** Raise this whenever a recipe's bytes change, or caches will go on serving the old ones. */
const WRITER_VERSION = 3;

/** The path of the recipe's GGUF file, which is written on first use, and again if it has been damaged. */
export function generatedModel(recipe: Recipe, cacheDir: string): Promise<string> {
  return modelAt(pathOf(cacheDir, recipe.architecture, [recipe]), recipe);
}

/** A folder that holds these models alone, each under its name. */
export async function generatedFolder(models: { name: string; recipe: Recipe }[], cacheDir: string): Promise<string> {
  const contents = models.flatMap(({ name, recipe }) => [{ name }, recipe]);
  const folder = pathOf(cacheDir, 'folder', contents).replace(/\.gguf$/, '');
  await Promise.all(models.map(({ name, recipe }) => modelAt(join(folder, `${name}.gguf`), recipe)));
  return folder;
}

/** The path of a LoRA adapter that fits `base`. */
export function generatedAdapter(adapter: AdapterRecipe, base: Recipe, cacheDir: string): Promise<string> {
  return cached(pathOf(cacheDir, 'adapter', [adapter, base]), async () =>
    (await import('./adapter.js')).buildAdapter(adapter, base),
  );
}

/** The path of an image projector that fits `base`. */
export function generatedProjector(projector: ProjectorRecipe, base: Recipe, cacheDir: string): Promise<string> {
  return cached(pathOf(cacheDir, 'projector', [projector, base]), async () =>
    (await import('./projector.js')).buildProjector(projector, base),
  );
}

function modelAt(path: string, recipe: Recipe): Promise<string> {
  return cached(path, async () => (await import('./build.js')).buildModel(recipe));
}

function pathOf(cacheDir: string, kind: string, recipes: object[]): string {
  const canonical = recipes.map((recipe) => JSON.stringify(recipe, Object.keys(recipe).toSorted()));
  return resolve(cacheDir, 'models', `${kind}-${sha256([WRITER_VERSION, ...canonical].join()).slice(0, 16)}.gguf`);
}

function cached(path: string, build: () => Promise<Gguf>): Promise<string> {
  return once(path, () => writeUnlessIntact(path, build));
}

/** Processes that race here write the same bytes, so they need no lock. */
async function writeUnlessIntact(path: string, build: () => Promise<Gguf>): Promise<string> {
  if (await isIntact(path)) return path;
  const { encodeGguf } = await import('./gguf.js');
  const bytes = encodeGguf(await build());
  await writeAtomically(path, bytes);
  await writeAtomically(`${path}.sha256`, sha256(bytes));
  return path;
}

/** A server loads damaged weights without complaint, so the whole file is hashed; that takes a few milliseconds. */
async function isIntact(path: string): Promise<boolean> {
  try {
    const [bytes, expected] = await Promise.all([readFile(path), readFile(`${path}.sha256`, 'utf8')]);
    return sha256(bytes) === expected;
  } catch {
    return false;
  }
}
