import { join } from 'node:path';

import { commandWith } from '../backends/llama/command-line.js';
import { isOneSlotWithNoCache } from '../backends/llama/tuning.js';
import type { Workaround } from '../core/explanation.js';
import type { Setting, Tuning } from '../core/own-requests.js';
import { count, shorten } from '../core/wording.js';
import { columns, duration, printable } from '../report/text.js';
import { workaroundText } from '../reproduce/workaround.js';
import { tuningExitCodeOf } from '../runs/exit-code.js';
import { prepareFolder, retire, writeOutput } from '../store/output.js';
import { Tuner } from '../own-requests/tuner.js';
import type { Console } from './console.js';
import { Meter, timeLeft } from './meter.js';
import { openTuning, type RequestOptions } from './request-input.js';

const MOST_NAMED = 10;

export async function tune(console: Console, file: string, options: RequestOptions): Promise<number> {
  const record = join(options.out, 'tune.json');
  await prepareFolder(options.out, ['tune.json']);
  await retire(options.out, ['tune.json']);
  const job = await openTuning(console, file, options);
  const { target, entries } = job;
  console.catchSignals();
  await console.showProgress();
  console.print(printable(`Tuning for ${count(entries.length, 'request')} on ${target.info.name}`));

  const program = await target.probes.program();
  const meter = new Meter(console);
  let tried = 0;
  let eachMs = 0;
  let current: { setting: Workaround; sinceMs: number } | undefined;
  const tuner = new Tuner({
    ...job,
    signal: console.signal,
    commandWith: (changes) => commandWith(options.flags, { program, model: options.model }, changes),
    onTried: () => (eachMs = meter.elapsedMs / ++tried),
    onProgress: (setting, left, { done, due }) => {
      if (current?.setting !== setting) current = { setting, sinceMs: meter.elapsedMs };
      const calls = `${nameOf(setting)}: ${done}/${due} calls`;
      if (left === 'confirming') {
        const leftMs = ((meter.elapsedMs - current.sinceMs) * (due - done)) / done;
        meter.show(`confirming ${calls}${done > 1 ? `; about ${timeLeft(leftMs)}` : ''}`);
      } else {
        const leftMs = eachMs * (left + 1 - done / due);
        meter.show(`trying ${calls}${tried > 0 ? `; about ${timeLeft(leftMs)} in the search` : ''}`);
      }
    },
  });
  await tuner.run();
  console.progress('');
  const tuning = tuner.result;
  await writeOutput(record, tuning);
  const closing = `${count(tuning.settings.length, 'setting')} tried in ${duration(meter.elapsedMs)}. The same facts are in ${record}.`;
  console.print([...tableOf(tuning), '', ...adviceOf(tuning), closing].map(printable).join('\n'));
  return tuningExitCodeOf(tuning);
}

function nameOf(setting: Workaround): string {
  return workaroundText(setting) || 'as given';
}

function tableOf({ settings }: Tuning): string[] {
  if (settings.length === 0) return [];
  const remark = ({ confirmed }: Setting): string =>
    confirmed === undefined ? '' : confirmed ? 'confirmed' : 'failed in other orders';
  const rows = settings.map((each) => [
    `${each.stable} of ${each.total}`,
    String(each.fragile || ''),
    each.passes.length > 1
      ? `${Math.min(...each.passes)} to ${Math.max(...each.passes)}`
      : String(each.tokensPerSecond),
    nameOf(each),
    remark(each),
  ]);
  const key =
    'fragile: the text held, perhaps by luck, so it is not stable. tokens/s: the slowest to the fastest pass.';
  return [...columns([['stable', 'fragile', 'tokens/s', 'setting', ''], ...rows]), key].map((line) => `  ${line}`);
}

function adviceOf({ choice, speedShare, settings, leftOut, notes, partial }: Tuning): string[] {
  const remarks = [
    ...leftOut
      .slice(0, MOST_NAMED)
      .map(({ id, reason }) => `No setting helps ${id}, since ${shorten(reason, 200)}. It was left out.`),
    ...(leftOut.length > MOST_NAMED ? [`… and ${leftOut.length - MOST_NAMED} more were left out.`] : []),
    ...notes,
  ];
  if (!choice) {
    const best = settings.toSorted((a, b) => b.stable / b.total - a.stable / a.total)[0];
    const lead = partial
      ? '? It was stopped before any setting was confirmed.'
      : settings.length === 0
        ? '? Every request was left out, so no setting was tried.'
        : '✗ No setting that was tried keeps every request stable.';
    return [
      lead,
      ...(best ? [`The best so far keeps ${best.stable} of ${best.total}:`, ...usageOf(best)] : []),
      ...remarks,
    ];
  }
  const speed =
    speedShare === undefined
      ? 'with no change in speed beyond the noise'
      : `at ${Math.round(100 * speedShare)}% of the speed as given`;
  const cost = workaroundText(choice) === '' ? '' : `, ${speed}`;
  const isLast =
    !partial && cost !== '' && settings.every((each) => each.stable < each.total || isOneSlotWithNoCache(each));
  return [
    `${leftOut.length > 0 ? '?' : '✓'} ${workaroundText(choice) === '' ? 'As given' : `With ${nameOf(choice)}`}, ${choice.total} of ${count(choice.total + leftOut.length, 'request')} kept their text in a second check${cost}:`,
    ...usageOf(choice),
    ...(isLast ? ['Nothing short of one slot with no cache is stable.'] : []),
    ...remarks,
  ];
}

function usageOf({ commandLine, requestFields }: Setting): string[] {
  const fields = workaroundText({ serverFlags: [], requestFields });
  return [`    ${commandLine}`, ...(fields === '' ? [] : [`    with ${fields} in every request`])];
}
