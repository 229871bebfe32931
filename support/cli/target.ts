import { resolve } from 'node:path';

import type { AttachedTarget } from '../backends/attached/attached.js';
import type { WantedModels } from '../backends/attached/detection.js';
import { Launcher } from '../backends/llama/launcher.js';
import { noteSecretsIn } from '../backends/llama/secrets.js';
import { usableCores } from '../backends/shared/load.js';
import type { Target } from '../backends/target.js';
import { SetupError } from '../core/errors.js';
import type { Model } from '../core/plan.js';
import { count, listOf } from '../core/wording.js';
import type { Jobs } from '../engine/jobs.js';
import { scenariosThatFit } from '../engine/run-context.js';
import type { Console } from './console.js';
import { DEFAULT_RATE, type ServerOptions } from './options.js';

/** By default: the jobs to begin with, the most for each core while launches wait, and the most in all. */
const JOBS = { first: 8, perCore: 8, most: 32 };

/** The parts of the console that `check()` has to provide when it runs inside another program. */
export type Host = Pick<Console, 'surroundings' | 'warn' | 'deaths'>;
type TargetOptions = Omit<ServerOptions, 'out'> & Pick<WantedModels, 'named'>;

/** The server that the options name. A missing binary, server or model is reported here, before anything runs. */
export async function openTarget(console: Host, options: TargetOptions): Promise<Target> {
  if (options.url !== undefined) return connect(console, options.url, options);
  const stray = Object.entries({
    '--served-model': options.servedModel,
    '--allow-disruptive': options.allowDisruptive,
    '--rate': options.rate,
  }).find(([, value]) => value !== undefined);
  if (stray) throw new SetupError(`${stray[0]} is for a server that is already running. Add --url, or leave it out.`);
  return openLauncher(console, options);
}

/** For the commands that must launch their servers. */
export async function openLauncher(console: Host, options: TargetOptions): Promise<Launcher> {
  noteSecretsIn(options.flags);
  const target = await Launcher.find(options.server, console.surroundings);
  target.cleanExit = options.cleanExit === true;
  console.deaths.push(target.deaths);
  const model = modelOption(console, options);
  if (model) await target.describe(model);
  return target;
}

/** A user's own model takes all the cores, and scenarios on a shared server would disturb each other. */
export async function jobsFor(
  target: Target,
  { jobs, model, flags }: Pick<ServerOptions, 'model' | 'flags'> & { jobs?: number },
): Promise<Jobs> {
  const fixed = jobs ?? (model === undefined && target.can.isolate ? undefined : 1);
  if (fixed !== undefined) return { least: fixed, most: fixed };
  const cores = usableCores();
  const onDevice = scenariosThatFit(0, (await target.freeDeviceBytes?.(flags)) ?? Infinity);
  const most = Math.min(JOBS.perCore * cores, JOBS.most, onDevice);
  return { least: Math.min(cores, JOBS.first, most), most };
}

/** With --url, --model names a served model and no file. */
export function modelOption(
  { surroundings }: Host,
  { model, url }: Pick<ServerOptions, 'model' | 'url'>,
): Model | undefined {
  return model === undefined || url !== undefined
    ? undefined
    : { kind: 'file', path: resolve(surroundings.cwd, model) };
}

export async function connect(console: Host, url: string, options: TargetOptions): Promise<AttachedTarget> {
  const { model, servedModel = model, named, allowDisruptive, rate = DEFAULT_RATE, flags } = options;
  if (options.cleanExit)
    throw new SetupError('--clean-exit is for servers that Lockstep starts. Leave it out, or use --server for --url.');
  if (flags.length > 0)
    throw new SetupError(
      'Flags after "--" cannot be given to a running server. Remove them, or use --server for --url.',
    );
  if (model !== undefined && model !== servedModel)
    throw new SetupError('With --url, --model and --served-model both name the served model. Give one of them.');
  const attached = await import('../backends/attached/attached.js');
  const { env } = console.surroundings;
  const target = await attached.AttachedTarget.connect(url, {
    servedModel,
    named,
    allowDisruptive,
    requestsPerSecond: rate,
    env,
  });
  const { dialect, models, slots } = target.detected;
  const slotCount = slots === undefined ? 'it does not say how many slots it has' : `it has ${count(slots, 'slot')}`;
  const unapplied = named ? '' : ' Slot, batch and context steps are not applied.';
  console.warn(`Found ${dialect.name}, serving ${listOf(models.map(({ name }) => name))}; ${slotCount}.${unapplied}`);
  return target;
}
