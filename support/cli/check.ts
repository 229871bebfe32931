import { CONDITION_WORDS } from '../core/own-requests.js';
import { count } from '../core/wording.js';
import { renderRequests } from '../report/terminal-requests.js';
import { printable } from '../report/text.js';
import { type CheckJob, checkRequests } from '../own-requests/check.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';
import { Meter, timeLeft } from './meter.js';
import { openCheck, type RequestOptions } from './request-input.js';

/** The time allowed after Ctrl-C. It is long, since all bundles are written at the end, and a large file has many. */
const GRACE_MS = 300_000;

export async function check(console: Console, file: string, options: RequestOptions): Promise<number> {
  const job = await openCheck(console, file, options);
  console.catchSignals(GRACE_MS);
  await console.showProgress();
  console.print(printable(`Checking ${count(job.entries.length, 'request')} on ${job.target.info.name}`));
  const onProgress = progressOn(new Meter(console), options.minutes);
  const { run } = await checkRequests({ ...job, signal: console.signal, onProgress });
  console.progress('');
  console.print(renderRequests(run, { folder: options.out, colour: console.colour }));
  return conclude(console, options.out, run);
}

function progressOn(meter: Meter, minutes: number): CheckJob['onProgress'] {
  return (progress) => {
    if ('controlRuns' in progress)
      return meter.show(`telling float rounding from bugs: ${count(progress.controlRuns, 'further call')}`);
    const { round, done, due } = progress;
    if (round.further) return meter.show('further rounds, for the requests that are not yet clear');
    const leftMs = (meter.elapsedMs / done) * (due - done);
    const late = meter.elapsedMs + leftMs > 60_000 * minutes ? `, which is past --minutes ${minutes}` : '';
    meter.show(
      `${done}/${due} calls, ${round.condition ? CONDITION_WORDS[round.condition] : 'alone'}; about ${timeLeft(leftMs)}${late}`,
    );
  };
}
