// From the options of `check` and `tune` to their job. All that can be refused is, before any server starts.
import { readCommandLine, wordsIn } from '../backends/llama/command-line.js';
import type { Launcher } from '../backends/llama/launcher.js';
import type { Target } from '../backends/target.js';
import { withFields } from '../core/variation.js';
import { generated } from '../model/catalogue.js';
import { readPins } from '../store/pins.js';
import { readRequests, requestsFrom } from '../store/requests.js';
import type { CheckJob, Job } from '../survey/checking.js';
import type { ServerOptions } from './options.js';
import { type Host, openLauncher, openTarget } from './target.js';

export interface RequestOptions extends ServerOptions {
  rounds: number;
  minutes: number;
  against?: string;
}

type Opened<Kind> = Omit<Job, 'signal'> & { target: Kind };

export async function openCheck(
  host: Host,
  requests: string | readonly object[],
  options: RequestOptions,
): Promise<Omit<CheckJob, 'signal'>> {
  const file = typeof requests === 'string' ? requests : 'requests';
  const entries = typeof requests === 'string' ? await readRequests(requests) : requestsFrom(requests, file);
  const against =
    options.against === undefined ? undefined : { path: options.against, pins: await readPins(options.against) };
  const opened = await (options.url === undefined ? launched(host, options, openTarget) : running(host, options));
  // A file that was written for another provider names its models.
  const model = options.url === undefined ? undefined : (options.servedModel ?? options.model);
  const renamed = entries.map(({ request, ...entry }) => ({
    ...entry,
    request: model !== undefined && 'model' in request.body ? withFields(request, { model }) : request,
  }));
  return { ...opened, file, entries: renamed, against };
}

export async function openTuning(host: Host, file: string, options: RequestOptions): Promise<Opened<Launcher>> {
  const entries = await readRequests(file);
  return { ...(await launched(host, options, openLauncher)), file, entries };
}

async function launched<Kind extends Target>(
  host: Host,
  options: RequestOptions,
  open: (host: Host, options: ServerOptions) => Promise<Kind>,
): Promise<Omit<Opened<Kind>, 'file' | 'entries'>> {
  const { program, server } = readCommandLine(options.flags, options.model, host.surroundings.cwd);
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

async function running(host: Host, options: RequestOptions): Promise<Omit<Opened<Target>, 'file' | 'entries'>> {
  const target = await openTarget(host, { ...options, hasSteps: false });
  // No plan chooses a running server's model.
  return { ...termsOf(options, { model: generated('default'), flags: [] }), target };
}

function termsOf(
  { out, rounds, minutes, tolerance, timeout }: RequestOptions,
  server: Job['setUp']['server'],
): Pick<Job, 'out' | 'rounds' | 'minutes' | 'setUp'> {
  return { out, rounds, minutes, setUp: { server, tolerance, timeoutSeconds: timeout } };
}
