import { existsSync, realpathSync } from 'node:fs';
import module from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

import { supportCodeLibraryBuilder } from '@cucumber/cucumber';
import type { ISupportCodeLibrary } from '@cucumber/cucumber/api';

import { messageOf, SetupError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { readText } from '../store/text-file.js';
import { FOREIGN_WORLD, isOurWorld } from './hooks.js';
import type { StepDefinition } from './phrases.js';

/** The part of Cucumber's library that we read. Its public type is opaque. */
export interface Library extends ISupportCodeLibrary {
  World: unknown;
  beforeTestRunHookDefinitions: unknown[];
  afterTestRunHookDefinitions: unknown[];
  stepDefinitions: StepDefinition[];
}

let loaded: Promise<Library> | undefined;

/** Our steps and the user's. Modules load once, so a process has one library. */
export function loadLibrary(stepFiles: readonly string[], cwd: string): Promise<Library> {
  loaded ??= load(stepFiles, cwd);
  return loaded;
}

async function load(stepFiles: readonly string[], cwd: string): Promise<Library> {
  const userFiles = stepFiles.map((shown) => ({ shown, path: resolve(cwd, shown) }));
  const missing = userFiles.find(({ path }) => !existsSync(path));
  if (missing) throw new SetupError(`${missing.shown}: no such step file. Check the path after --steps.`);
  // A step file must reach the copy of Cucumber that is running, whatever lies beside it, or if nothing does.
  const data = userFiles.map(({ path }) => pathToFileURL(realpathSync(path)).href);
  if (data.length > 0) await addModuleHooks(data);
  let ids = 0;
  supportCodeLibraryBuilder.reset(cwd, () => `support-${ids++}`);
  // oxlint-disable-next-line lockstep/layers -- steps/ is written over this layer, and loaded by it as a user's file is
  await import('../../steps/index.js');
  for (const file of userFiles) await importUserFile(file);
  const library = finalise(stepFiles);
  if (isOurWorld(library.World)) return library;
  throw new SetupError(`${stepFiles.join(', ')}: ${FOREIGN_WORLD}`);
}

/** From Node 25 on, `register` is deprecated, and `registerHooks` takes its place. */
async function addModuleHooks(stepFiles: string[]): Promise<void> {
  if (Number.parseInt(process.versions.node, 10) < 25)
    return module.register('./module-hooks.js', import.meta.url, { data: stepFiles });
  const hooks = await import('./module-hooks.js');
  await hooks.initialize(stepFiles);
  (module as unknown as { registerHooks(given: object): void }).registerHooks(hooks);
}

/** Cucumber reads the patterns only now. */
function finalise(stepFiles: readonly string[]): Library {
  try {
    return supportCodeLibraryBuilder.finalize() as unknown as Library;
  } catch (error) {
    throw new SetupError(`${stepFiles.join(', ')}: a step's pattern cannot be read. ${messageOf(error)}`);
  }
}

async function importUserFile({ path, shown }: { path: string; shown: string }): Promise<void> {
  // Node would put a stand-in for each byte that is not UTF-8, in prompts too, and say nothing.
  await readText(path, LIMITS.storedBytes, shown);
  try {
    await import(pathToFileURL(path).href);
  } catch (error) {
    const fix = /outside a module|ES module/.test(messageOf(error))
      ? 'Name it .mjs or .ts to use import, or .cjs to use require.'
      : 'Mend it, and run again.';
    throw new SetupError(`${shown}: the step file did not load (${messageOf(error)}). ${fix}`);
  }
}
