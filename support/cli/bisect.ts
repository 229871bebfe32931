import { join } from 'node:path';

import { findBinary } from '../backends/llama/find.js';
import { isInstallable } from '../cache/names.js';
import type { Bisection, BuildResult } from '../core/bisection.js';
import { messageOf, SetupError } from '../core/errors.js';
import type { Finding } from '../core/finding.js';
import { findingsOf } from '../core/verdict.js';
import { count, listOf, shorten } from '../core/wording.js';
import { runPlan } from '../engine/plan-run.js';
import { RunContext } from '../engine/run-context.js';
import { printable } from '../report/text.js';
import { bisectionExitCodeOf } from '../runs/exit-code.js';
import { unlikeBuilds } from '../runs/machine.js';
import { asRecorded } from '../runs/replayed.js';
import { bisectBuilds, bisectionOf, type BuildReading, readBuild } from '../search/bisect.js';
import { type Attempt, triesFor } from '../search/trial.js';
import { prepareFolder, retire, writeOutput } from '../store/output.js';
import { openBundle, repeatsOf } from './bundle-input.js';
import type { Console } from './console.js';
import type { ServerOptions } from './options.js';
import { beginSearch, untilStopped } from './search-time.js';
import { openTarget } from './target.js';

interface BisectOptions extends Omit<ServerOptions, 'server'> {
  builds: string[];
  repeat?: number;
  minutes?: number;
}

const GIT_WORDS: Partial<Record<BuildReading['finding'], string>> = { present: 'bad', absent: 'good' };

export async function bisect(console: Console, path: string, options: BisectOptions): Promise<number> {
  const { bundle, plan } = await openBundle(console, path, options);
  // A mistyped path is reported at once. A build is installed only when its turn comes.
  for (const name of options.builds) if (!isInstallable(name)) await findBinary(name, console.surroundings);
  await prepareFolder(options.out, ['bisect.json']);
  await retire(options.out, ['bisect.json']);
  const signal = await beginSearch(console, options.minutes);
  const { finding, trials, id } = bundle.result;
  const tries = options.repeat ?? triesFor(trials ?? { failed: 1, total: 1 });
  const width = Math.max(...options.builds.map(({ length }) => length));
  console.print(printable(`Trying each build for ${finding ? 'the' : 'any'} finding of ${id}`));

  const tryBuild = async (server: string): Promise<BuildReading> => {
    try {
      const context = new RunContext(await openTarget(console, { server, flags: options.flags }), signal);
      const seen: Finding[] = [];
      const attempt: Attempt = async (each) => {
        const outcome = asRecorded(await runPlan(each, context, repeatsOf(bundle.result)), bundle.result);
        seen.push(...findingsOf(outcome.verdict));
        return outcome;
      };
      const reading = await readBuild(attempt, plan, finding, tries);
      if (reading.finding === 'present' && (finding?.kind ?? 'crash') === 'crash') context.target.deaths?.report(seen);
      return { ...reading, made: context.target.info.made };
    } catch (error) {
      if (signal.aborted || !(error instanceof SetupError)) throw error;
      return { finding: 'skipped', reason: messageOf(error) };
    }
  };
  const read = async (name: string): Promise<BuildReading> => {
    signal.throwIfAborted();
    console.progress(`trying ${name}, build ${options.builds.indexOf(name) + 1} of ${options.builds.length}`);
    const reading = await tryBuild(name);
    const remark = reading.reason?.split('\n')[0] ?? (tries > 1 ? `in ${count(tries, 'trial')}` : '');
    console.print(
      printable(
        `  ${name.padEnd(width)}  ${(GIT_WORDS[reading.finding] ?? reading.finding).padEnd(7)}  ${shorten(remark, 160)}`.trimEnd(),
      ),
    );
    return reading;
  };
  const builds = options.builds.map((name): BuildResult => ({ name, finding: 'untried' }));
  const ended = await untilStopped(console, signal, bisectBuilds(builds, read));

  const bisection = { ...bisectionOf(builds, !ended), crashes: console.deaths.flatMap(({ unreported }) => unreported) };
  await writeOutput(join(options.out, 'bisect.json'), bisection);
  console.print(accountOf(bisection).map(printable).join('\n'));
  return bisectionExitCodeOf(bisection);
}

function accountOf({ changes, builds, partial }: Bisection): string[] {
  const lines = changes.flatMap(({ lastUnchanged, firstChanged, finding, between }) => {
    const doubt = between.length > 0 ? ` It may have been at ${listOf(between)}, which gave no answer.` : '';
    const [before, after] = [lastUnchanged, firstChanged].map((wanted) => builds.find(({ name }) => name === wanted)!);
    const said = `The finding ${finding} with ${firstChanged}; the last build ${finding === 'came' ? 'without' : 'with'} it is ${lastUnchanged}.${doubt}`;
    return [said, unlikeBuilds(before!, after!) ?? []].flat();
  });
  const telling = builds.filter(({ finding }) => finding === 'present' || finding === 'absent');
  const untried = builds.filter(({ finding }) => finding === 'untried').length;
  if (telling.length < 2) lines.push('Fewer than two builds could run the plan, so no change can be named.');
  else if (changes.length === 0) {
    lines.push(
      `Nothing changes: the finding is ${telling[0]!.finding} in all ${telling.length} builds that could tell.`,
    );
  }
  if (partial) lines.push('The search was cut short.');
  if (untried > 0) lines.push(`${count(untried, 'build')} went untried; the finding could come and go among them.`);
  return lines;
}
