import { randomInt } from 'node:crypto';
import { join } from 'node:path';

import { emptyHuntVerdict } from '../checkers/hunted.js';
import { SetupError } from '../core/errors.js';
import { shortHashOf } from '../core/hash.js';
import type { Plan } from '../core/plan.js';
import type { Result, Scenario } from '../core/run.js';
import { count, shorten } from '../core/wording.js';
import { type Outcome, outcomeWithoutRun } from '../engine/outcome.js';
import { runPlan } from '../engine/plan-run.js';
import { resultOf } from '../engine/result.js';
import { RunContext } from '../engine/run-context.js';
import { renderResult } from '../report/terminal.js';
import { printable } from '../report/text.js';
import { featureText, scenarioNameOf, writeFeature } from '../reproduce/feature.js';
import { workaroundText } from '../reproduce/workaround.js';
import { excuseFor } from '../runs/known.js';
import { updateKnown } from '../runs/update-known.js';
import { type HuntFinding, Hunt } from '../search/hunt.js';
import { workloadAt } from '../search/workload/workload.js';
import { changeKnown, openKnown, readKnown } from '../store/known.js';
import { writeReports } from '../store/reports.js';
import { RunFolder } from '../store/run-folder.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';
import { Meter, timeLeft } from './meter.js';
import type { ServerOptions } from './options.js';
import { beginSearch } from './search-time.js';
import { jobsFor, modelOption, openTarget } from './target.js';

interface HuntOptions extends ServerOptions {
  seed?: number;
  plans?: number;
  minutes?: number;
  drift?: boolean;
  jobs?: number;
  known?: string;
  updateKnown?: string;
}

const DEFAULT_MINUTES = 2;

export async function hunt(console: Console, _argument: unknown, options: HuntOptions): Promise<number> {
  const { seed = randomInt(1_000_000), plans = Infinity, flags, tolerance, timeout: timeoutSeconds } = options;
  const own = options.updateKnown === undefined ? [] : await openKnown(options.updateKnown);
  const known = [...own, ...(options.known === undefined ? [] : await readKnown(options.known))];
  const target = await openTarget(console, options);
  const folder = await RunFolder.open(options.out, target, { command: 'hunt', known });
  await writeReports(options.out, folder.run(true));
  const minutes = options.minutes ?? (options.plans ? undefined : DEFAULT_MINUTES);
  const signal = await beginSearch(console, minutes);
  const meter = new Meter(console);
  const context = new RunContext(target, signal);
  const model = modelOption(console, options);
  const preferences = { seed, model, drift: options.drift === true, flags, tolerance, timeoutSeconds };
  console.print(printable(`Hunting on ${target.info.name} with --seed ${seed}`));

  let causes = 0;
  const search: Hunt = new Hunt({
    attempt: (plan) => runPlan(plan, context),
    signal,
    planAt: (index) => workloadAt(index, preferences),
    curesFor: ({ plan, outcome }) => target.curesFor(plan, outcome.history.launches[0]?.args ?? []),
    isKnown: (name, kind) => excuseFor(known, `hunt/${name}`, kind) !== undefined,
    onKnown: (finding) => target.deaths?.report([finding]),
    plans,
    jobs: (await jobsFor(target, options)).least,
    onProgress: () => {
      const { tried } = search;
      const endMs = Math.min(60_000 * (minutes ?? Infinity), (meter.elapsedMs / Math.max(tried, 1)) * plans);
      const left = timeLeft(endMs - meter.elapsedMs);
      meter.show(`${count(tried, 'plan')} tried, ${count(causes, 'cause')} found; about ${left}`);
    },
    onFinding: async (found) => {
      causes++;
      const result = await store(folder, found, seed);
      console.print(renderResult(result, { folder: options.out, server: target.info, colour: console.colour }));
    },
  });
  await search.run();
  console.progress('');

  if (search.neverStarted) throw new SetupError(search.firstError!);
  folder.notes.push(...notesOn(search, seed));
  if (causes === 0) await storeEmptyHunt(folder, search, seed);
  const ran = folder.run(console.signal.aborted);
  if (options.updateKnown === undefined || ran.partial) return conclude(console, options.out, ran);

  // That one hunt missed a cause does not show that it is gone, so no entry is dropped.
  await writeReports(options.out, ran);
  const updated = await changeKnown(options.updateKnown, (now) =>
    updateKnown(ran, { own: now, offered: [], covers: () => false }),
  );
  return conclude(console, options.out, updated.run);
}

async function store(folder: RunFolder, found: HuntFinding, seed: number): Promise<Result> {
  const { index, best, trials, unfinished } = found;
  const { summary } = best.finding;
  const { name, needs, cure } = found.signature;
  const origin = `Found by ${index === undefined ? 'a changed plan' : `plan ${index + 1}`} of "lockstep hunt --seed ${seed}".`;
  const [feature, title] = ['Found by a hunt', scenarioNameOf(best.finding)];
  const heading = { feature, scenario: title, comments: [origin, summary] };
  const file = join(folder.path, 'features', `${name}.feature`);
  await writeFeature(file, best.plan, heading);
  const line =
    featureText(best.plan, heading)
      .split('\n')
      .findIndex((each) => each.startsWith('  Scenario:')) + 1;
  const scenario = { id: `hunt/${name}`, feature, name: title, file, line, tags: ['@hunt'] };
  const notes = [origin];
  const remedies = [...needs.map((need) => `without ${need}`), ...(cure ? [`with ${workaroundText(cure)}`] : [])];
  if (remedies.length > 0) notes.push(`That plan did not fail ${remedies.join(', or ')}.`);
  if (unfinished) notes.push('The hunt ended before it was shrunk; "lockstep explain" goes on from here.');
  return add(folder, scenario, best.plan, { ...best.outcome, trials, notes: [...best.outcome.notes, ...notes] });
}

/** With no finding, one result says how much was tried, so that an empty hunt cannot pass for a clean one. */
async function storeEmptyHunt(
  folder: RunFolder,
  { tally, judged, skipped, unnamed }: Hunt,
  seed: number,
): Promise<void> {
  const verdict = emptyHuntVerdict(judged, unnamed);
  const name = `Seed ${seed} gives no ${skipped.size > 0 ? 'new ' : ''}finding`;
  const scenario = { id: `hunt/seed-${seed}`, feature: 'A hunt', name, file: 'hunt', line: 1, tags: ['@hunt'] };
  const evidence = [`${count(tally.passed, 'plan')} passed.`];
  await add(folder, scenario, { actions: [], flags: [] }, { ...outcomeWithoutRun(verdict), evidence });
}

function add(folder: RunFolder, scenario: Scenario, plan: Plan, outcome: Outcome): Promise<Result> {
  return folder.add(resultOf(scenario, outcome, { sourceHash: shortHashOf(plan) }), plan, outcome.history);
}

function notesOn({ tally, tried, skipped, firstError }: Hunt, seed: number): string[] {
  const parts = Object.entries(tally).flatMap(([status, plans]) => (plans > 0 ? `${plans} ${status}` : []));
  return [
    `Seed ${seed}, ${count(tried, 'plan')}${tried > 0 ? `: ${parts.join(', ')}` : ''}.`,
    ...[...skipped].map(([name, plans]) => `Skipped as known, in ${count(plans, 'plan')}: hunt/${name}`),
    ...(firstError === undefined ? [] : [`The first error: ${shorten(firstError, 300)}`]),
  ];
}
