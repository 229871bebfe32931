// A launch with no model of its own, which starts a server for each model that requests name.
import { join } from 'node:path';

import { writeAtomically } from '../../cache/atomic.js';
import { shortHashOf } from '../../core/hash.js';
import { asArray, asObject, type JsonObject } from '../../core/json.js';
import type { Router, ServerSpec } from '../../core/plan.js';
import { generatedFolder } from '../../model/generate.js';
import { hasFlag, withValues } from './options.js';

/** What a lone generated model gets. On the router's own command line, these would overrule the presets. */
const USUAL_PRESET = ['-np', '1', '-c', '2048', '-t', '1'];

/** Where a launch finds its models, if it is a router. `written` are all its flags. */
export function routerSourceOf({ router }: ServerSpec, written: readonly string[]): Router['from'] | undefined {
  if (router) return router.from;
  if (hasFlag(written, '-m')) return undefined;
  return hasFlag(written, '--models-preset') ? 'presets' : hasFlag(written, '--models-dir') ? 'folder' : undefined;
}

/** The folder of its models, and the file of its presets. */
export async function routerFiles(router: Router, cacheDir: string): Promise<{ folder: string; presets: string }> {
  const models = router.models.map(({ name, model }) => ({ name, recipe: model.recipe }));
  const folder = await generatedFolder(models, cacheDir);
  const presets = join(folder, `${shortHashOf(router)}.ini`);
  if (router.from === 'presets') await writeAtomically(presets, `${presetLines(router, folder).join('\n')}\n`);
  return { folder, presets };
}

export function presetLines({ models, flags: shared }: Router, folder: string): string[] {
  const lines = (groups: string[][]): string[] =>
    groups.map(([flag, value = 'true']) => `${flag!.replace(/^-+/, '')} = ${value}`);
  const sections = models.flatMap(({ name, flags }) => {
    const usual = withValues(USUAL_PRESET).filter(([flag]) => !hasFlag([...shared, ...flags], flag!));
    return [`[${name}]`, `model = ${folder}/${name}.gguf`, ...lines([...usual, ...withValues(flags)])];
  });
  return [...(shared.length > 0 ? ['[*]', ...lines(withValues(shared))] : []), ...sections];
}

/** Older routers pass over that section in silence. Each lists the arguments that it would launch a model with. */
export function lacksSharedPreset({ flags }: Router, listed: JsonObject[]): boolean {
  return listed.some(({ status }) => {
    const args = asArray(asObject(status).args).map(String);
    return args.length > 0 && !withValues(flags).some(([flag]) => hasFlag(args, flag!));
  });
}
