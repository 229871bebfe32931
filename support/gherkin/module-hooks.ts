// How Node finds and reads a user's step files.
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';

const PINNED = new Set(['@cucumber/cucumber', 'llama-lockstep', 'llama-lockstep/steps']);
const TYPESCRIPT = /^file:.*\.[cm]?ts$/;
const COMMON_JS = new URL('common-js.js', import.meta.url).href;

let stepFiles: string[] = [];

/** Takes the URLs of the files that were named with --steps. */
export const initialize: InitializeHook<string[]> = (urls) => void (stepFiles = urls);

/** The pinned packages resolve from here, and chai too if the importer has none of its own. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const fromHere = { ...context, parentURL: import.meta.url };
  const importsSource = specifier.startsWith('.') && TYPESCRIPT.test(context.parentURL ?? '');
  try {
    return await next(specifier, PINNED.has(specifier) ? fromHere : context);
  } catch (error) {
    if (specifier === 'chai') return next(specifier, fromHere);
    // TypeScript names a file by what it compiles to, or with no extension.
    if (importsSource) return next(specifier.replace(/(?:\.([cm]?)js)?$/, '.$1ts'), context);
    throw error;
  }
};

export const load: LoadHook = async (url, context, next) => {
  if (TYPESCRIPT.test(url)) return withoutTypes(url, context, next);
  const loaded = await next(url, context);
  if (loaded.format !== 'commonjs' || !stepFiles.includes(url)) return loaded;
  return { format: 'module', source: `import { run } from ${JSON.stringify(COMMON_JS)}; run(import.meta.filename);` };
};

/** Types are taken out, and not checked. */
const withoutTypes: LoadHook = async (url, context, next) => {
  const [{ transform }, { source }] = await Promise.all([
    import('sucrase'),
    next(url, { ...context, format: 'module' }),
  ]);
  const text = Buffer.from(source as Uint8Array).toString();
  const { code } = transform(text, {
    transforms: ['typescript'],
    filePath: fileURLToPath(url),
    disableESTransforms: true,
  });
  return { format: 'module', source: code };
};
