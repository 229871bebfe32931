import { resolve } from 'node:path';

import type { Model } from '../core/plan.js';
import { Launcher } from '../server/launcher.js';
import type { Target } from '../server/target.js';
import { secretsAmong } from '../store/secrets.js';
import type { Console } from './console.js';
import type { ServerOptions } from './options.js';

/** The server that the options name. A missing binary or model is reported here, before anything runs. */
export async function openTarget(
  console: Console,
  options: Pick<ServerOptions, 'server' | 'model' | 'flags'>,
): Promise<Target> {
  const target = await Launcher.find(options.server, console.surroundings);
  target.secrets.push(...secretsAmong(options.flags));
  const model = modelOption(console, options);
  if (model) await target.describe(model);
  return target;
}

export function modelOption({ surroundings }: Console, { model }: Pick<ServerOptions, 'model'>): Model | undefined {
  return model === undefined ? undefined : { kind: 'file', path: resolve(surroundings.cwd, model) };
}
