import { existsSync } from 'node:fs';
import { dirname, resolve, win32 } from 'node:path';

import { refuseUnsafeFlags } from '../backends/llama/bundle-safety.js';
import type { Bundle } from '../core/bundle.js';
import { SetupError } from '../core/errors.js';
import { shortHashOf } from '../core/hash.js';
import type { Action, Model, Plan } from '../core/plan.js';
import type { Result } from '../core/run.js';
import { readBundle } from '../store/read.js';
import type { Console } from './console.js';
import type { ServerOptions } from './options.js';
import { modelOption } from './target.js';

/** Reads a bundle, and fits its plan to this machine and to the options. The bundle's own server is never run. */
export async function openBundle(
  console: Console,
  path: string,
  options: Omit<ServerOptions, 'server' | 'out'>,
): Promise<{ bundle: Bundle; plan: Plan }> {
  const bundle = await readBundle(path);
  refuseUnsafeFlags(path, bundle.plan, options.flags);
  const override = modelOption(console, options);
  const actions = bundle.plan.actions.map((action): Action => {
    if (action.do !== 'launch' || options.url !== undefined) return action;
    return { ...action, server: { ...action.server, model: override ?? located(action.server.model, path) } };
  });
  const { tolerance = bundle.plan.tolerance, timeout: timeoutSeconds = bundle.plan.timeoutSeconds } = options;
  return {
    bundle,
    plan: { ...bundle.plan, actions, flags: [...bundle.plan.flags, ...options.flags], tolerance, timeoutSeconds },
  };
}

/** A finding that belongs to no check came from comparing repeats, and shows only in as many again. */
export function repeatsOf({ finding, trials }: Result): number {
  return finding && finding.action === undefined ? (trials?.total ?? 1) : 1;
}

/** Other flags or another tolerance make another plan, whose bundle must not replace the recorded one. */
export function sourceHashWith({ sourceHash }: Result, { flags = [], tolerance }: Partial<ServerOptions>): string {
  const changes = [...(flags.length > 0 ? [flags] : []), ...(tolerance === undefined ? [] : [tolerance])];
  return changes.length === 0 ? sourceHash : shortHashOf([sourceHash, ...changes]);
}

/** A model file is looked for where it was, and then beside the bundle. */
function located(model: Model, bundlePath: string): Model {
  if (model.kind !== 'file') return model;
  const path = [model.path, resolve(dirname(bundlePath), win32.basename(model.path))].find((each) => existsSync(each));
  if (path !== undefined) return { kind: 'file', path };
  throw new SetupError(
    `${bundlePath}: needs the model ${model.path}, which is not here. Put it beside the bundle, or give it with --model.`,
  );
}
