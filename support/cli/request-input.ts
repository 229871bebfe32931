// Turns the options of `check` and `tune` into their job. All the input is checked before any server starts.
import { readCommandLine, wordsIn } from '../backends/llama/command-line.js';
import type { Launcher } from '../backends/llama/launcher.js';
import type { Target } from '../backends/target.js';
import { asString } from '../core/json.js';
import { commandLine } from '../core/shell.js';
import { generated } from '../model/catalogue.js';
import { readPins } from '../store/pins.js';
import { readRequests, requestsFrom } from '../store/requests.js';
import type { CheckJob, Job } from '../own-requests/check.js';
import { thinned } from '../own-requests/thinning.js';
import type { ServerOptions } from './options.js';
import { connect, type Host, openLauncher, openTarget } from './target.js';

export interface RequestOptions extends ServerOptions {
  rounds: number;
  minutes: number;
  sample?: number;
  against?: string;
}

type Input = Pick<Job, 'file' | 'entries' | 'notes'>;
type Opened<Kind> = Omit<Job, 'signal'> & { target: Kind };

export async function openCheck(
  host: Host,
  requests: string | readonly object[],
  options: RequestOptions,
): Promise<Omit<CheckJob, 'signal'>> {
  const input = await inputOf(requests, options);
  const { entries } = input;
  const against =
    options.against === undefined ? undefined : { path: options.against, pins: await readPins(options.against) };
  const tuneCommand = tuneCommandFor(input.file, options);
  if (options.url === undefined)
    return { ...(await launched(host, options, openTarget)), ...input, against, tuneCommand };
  const named = entries.map(({ request }) => asString(request.body.model));
  const target = await connect(host, options.url, { ...options, named });
  // A file that was written for another provider names its models.
  const addressed = entries.map(({ request, ...entry }) => ({
    ...entry,
    request: target.addressed(request, options.servedModel ?? options.model),
  }));
  // No plan chooses a running server's model.
  const terms = termsOf(options, { model: generated('default'), flags: [] });
  const isLlama = target.info.dialect === 'llama.cpp';
  return { ...terms, ...input, target, entries: addressed, against, tuneCommand: isLlama ? tuneCommand : undefined };
}

export async function openTuning(host: Host, file: string, options: RequestOptions): Promise<Opened<Launcher>> {
  const input = await inputOf(file, options);
  return { ...(await launched(host, options, openLauncher)), ...input };
}

async function inputOf(requests: string | readonly object[], { sample = Infinity }: RequestOptions): Promise<Input> {
  const file = typeof requests === 'string' ? requests : 'requests';
  const all =
    typeof requests === 'string' ? await readRequests(file) : { entries: requestsFrom(requests, file), notes: [] };
  const { entries, notes } = thinned(all.entries, sample);
  return { file, entries, notes: [...all.notes, ...notes] };
}

function tuneCommandFor(file: string, { url, server, model, sample, tolerance, flags }: RequestOptions): string {
  const own = { ...(url === undefined && { server, model }), sample, tolerance };
  const options = Object.entries(own).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, String(value)],
  );
  const line = commandLine([
    'lockstep',
    'tune',
    file,
    ...options,
    ...(flags.length > 0 ? ['--', ...wordsIn(flags)] : []),
  ]);
  return url === undefined ? line : `${line} -- followed by the command that starts your server`;
}

async function launched<Kind extends Target>(
  host: Host,
  options: RequestOptions,
  open: (host: Host, options: ServerOptions) => Promise<Kind>,
): Promise<Omit<Opened<Kind>, keyof Input>> {
  const { program, server } = await readCommandLine(options.flags, options.model, host.surroundings);
  const target = await open(host, {
    ...options,
    flags: [...wordsIn(options.flags)],
    server: options.server ?? program,
    model: server.model.path,
  });
  const ignored = Object.keys(host.surroundings.env).filter((name) => name.startsWith('LLAMA_ARG_'));
  if (ignored.length > 0)
    host.warn(`The server does not get ${ignored.join(', ')}. Give such settings as flags after "--".`);
  return { ...termsOf(options, server), target };
}

function termsOf(
  { out, rounds, minutes, tolerance, timeout }: RequestOptions,
  server: Job['setUp']['server'],
): Pick<Job, 'out' | 'rounds' | 'minutes' | 'setUp'> {
  return { out, rounds, minutes, setUp: { server, tolerance, timeoutSeconds: timeout } };
}
