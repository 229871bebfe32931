import { stat } from 'node:fs/promises';
import { join } from 'node:path';

import { noteSecretsIn } from '../backends/llama/secrets.js';
import { type Bundle, bundleSchema } from '../core/bundle.js';
import { type Run, runSchema } from '../core/run.js';
import { readJsonFile } from './json-file.js';

export async function readBundle(path: string): Promise<Bundle> {
  const bundle = await readJsonFile(path, 'a bundle', bundleSchema);
  noteSecretsIn(bundle.plan);
  return bundle;
}

/** `path` is a run's folder, or its run.json. */
export async function readRun(path: string): Promise<Run> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  return readJsonFile(isFolder ? join(path, 'run.json') : path, 'a run', runSchema);
}
