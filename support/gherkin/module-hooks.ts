// How Node finds and reads a user's step files. No hook waits, so that they serve on Node's own thread and on another.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire, type InitializeHook, type LoadFnOutput, type LoadHook, type ResolveHook } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { transform } from 'sucrase';

const PINNED = new Set(['@cucumber/cucumber', 'llama-lockstep', 'llama-lockstep/steps']);
const TYPESCRIPT = /^file:.*\.[cm]?ts$/;
const COMMON_JS = new URL('common-js.js', import.meta.url).href;

let stepFiles: string[] = [];

/** Takes the URLs of the files that were named with --steps. */
export const initialize: InitializeHook<string[]> = (urls) => void (stepFiles = urls);

/** The pinned packages resolve from here, and chai too if the importer has none of its own. */
export const resolve: ResolveHook = (specifier, context, next) => {
  const { parentURL = '' } = context;
  if (PINNED.has(specifier) || (specifier === 'chai' && !hasChai(parentURL)))
    return next(specifier, { ...context, parentURL: import.meta.url });
  // TypeScript names a file by what it compiles to, or with no extension.
  const namesSource =
    specifier.startsWith('.') && TYPESCRIPT.test(parentURL) && !existsSync(new URL(specifier, parentURL));
  return next(namesSource ? specifier.replace(/(?:\.([cm]?)js)?$/, '.$1ts') : specifier, context);
};

export const load: LoadHook = (url, context, next) => {
  if (TYPESCRIPT.test(url)) return { format: 'module', source: withoutTypes(fileURLToPath(url)), shortCircuit: true };
  const loaded = next(url, context);
  if (!stepFiles.includes(url)) return loaded;
  return loaded instanceof Promise ? loaded.then(asModule) : asModule(loaded);
};

function hasChai(importer: string): boolean {
  const folders = importer.startsWith('file:') ? createRequire(importer).resolve.paths('chai') : undefined;
  return folders?.some((folder) => folder.endsWith('node_modules') && existsSync(join(folder, 'chai'))) === true;
}

function asModule(loaded: LoadFnOutput): LoadFnOutput {
  if (loaded.format !== 'commonjs') return loaded;
  return { format: 'module', source: `import { run } from ${JSON.stringify(COMMON_JS)}; run(import.meta.filename);` };
}

/** Types are taken out, and not checked. */
function withoutTypes(filePath: string): string {
  return transform(readFileSync(filePath, 'utf8'), { transforms: ['typescript'], filePath, disableESTransforms: true })
    .code;
}
