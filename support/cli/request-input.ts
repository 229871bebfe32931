// From the options of `check` and `tune` to their job. All that can be refused is, before any server starts.
import { readCommandLine, wordsIn } from '../backends/llama/command-line.js';
import type { Launcher } from '../backends/llama/launcher.js';
import type { Target } from '../backends/target.js';
import { asString } from '../core/json.js';
import { generated } from '../model/catalogue.js';
import { readPins } from '../store/pins.js';
import { readRequests, requestsFrom } from '../store/requests.js';
import type { CheckJob, Job } from '../survey/checking.js';
import type { ServerOptions } from './options.js';
import { connect, type Host, openLauncher, openTarget } from './target.js';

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
  if (options.url === undefined) return { ...(await launched(host, options, openTarget)), file, entries, against };
  const named = entries.map(({ request }) => asString(request.body.model));
  const target = await connect(host, options.url, { ...options, named });
  // A file that was written for another provider names its models.
  const addressed = entries.map(({ request, ...entry }) => ({
    ...entry,
    request: target.addressed(request, options.servedModel ?? options.model),
  }));
  // No plan chooses a running server's model.
  return { ...termsOf(options, { model: generated('default'), flags: [] }), target, file, entries: addressed, against };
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
