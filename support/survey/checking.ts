// `check` from its requests to its files.
import { join } from 'node:path';

import type { Target } from '../backends/target.js';
import { writeAtomically, writeJson } from '../cache/atomic.js';
import { forMinutes } from '../core/deadline.js';
import { messageOf } from '../core/errors.js';
import { shortHashOf } from '../core/hash.js';
import type { Pin } from '../core/pin.js';
import type { ModelInfo, Result, Run } from '../core/run.js';
import type { CheckReport, Entry } from '../core/survey.js';
import { resultOf } from '../engine/result.js';
import { RunContext } from '../engine/run-context.js';
import { featureText } from '../reproduce/feature.js';
import { PINS_FILE, writePins } from '../store/pins.js';
import { isSameFolder, writeReports } from '../store/reports.js';
import { RunFolder } from '../store/run-folder.js';
import { redact } from '../store/secrets.js';
import { ControlServers } from './control-servers.js';
import { describeSetUp, Pinned, pinOf } from './pinning.js';
import { type Row, rowOf } from './rows.js';
import type { SetUp } from './set-up.js';
import { type Progress, Survey } from './survey.js';

/** Of the time limit. The rest is for the control runs. */
const SENDING_SHARE = 0.85;
const NEW_PINS_FILE = 'answers.new.jsonl';

/** What `check` and `tune` are asked to do. */
export interface Job {
  /** Where the requests came from. */
  file: string;
  entries: Entry[];
  setUp: SetUp;
  out: string;
  rounds: number;
  minutes: number;
  signal: AbortSignal;
}

export interface CheckJob extends Job {
  target: Target;
  against?: { path: string; pins: Pin[] };
  onProgress?: (progress: Progress | { controlRuns: number }) => void;
}

/** Writes every file but the run's reports. `failure` is what ended it early, if that was no signal or time limit. */
export async function checkRequests(job: CheckJob): Promise<{ run: Run; report: CheckReport; failure: unknown }> {
  const { entries, setUp, target, out, rounds, minutes, against, onProgress } = job;
  const folder = await RunFolder.open(out, target, { command: 'check' });
  await writeReports(out, folder.run(true));
  const sending = new RunContext(target, forMinutes(job.signal, SENDING_SHARE * minutes));
  const judging = new RunContext(target, forMinutes(job.signal, minutes));
  const survey = new Survey(entries, setUp, { rounds, seed: 1 }, sending, onProgress);
  target.vouchFor?.(survey.tallies.map(({ request }) => request));
  const failure = await survey.run().catch((error: unknown) => (sending.signal.aborted ? undefined : error));
  if (failure !== undefined && survey.tallies.every(({ first }) => !first)) throw failure;

  const { name, fingerprint } = await target.describe(setUp.server.model);
  const described = describeSetUp(folder.run(true), { name, fingerprint }, setUp.server, survey.launch?.slots);
  const pinned = against && new Pinned(against.pins, entries);
  const controls: ControlServers = new ControlServers(judging, setUp, () =>
    onProgress?.({ controlRuns: controls.runs }),
  );
  const court = { setUp, backend: target, controls };
  const scenarios = await Promise.all(
    survey.tallies.map(async (tally) => {
      const row = await rowOf(tally, survey.complete, court);
      const judged = pinned ? await pinned.judge(row, tally, described, court) : row;
      return store(folder, job, tally.entry, judged, { name, fingerprint });
    }),
  ).finally(() => controls.close());

  // The pinned answers must outlive a check that writes into their folder, or the next check would pass.
  const keepsPins = against !== undefined && (await isSameFolder(against.path, join(out, PINS_FILE)));
  const pins = survey.tallies.map((tally, place) => ({ ...pinOf(tally), setUp: place === 0 ? described : undefined }));
  await writePins(join(out, keepsPins ? NEW_PINS_FILE : PINS_FILE), redact(pins, target.secrets));
  const notes = [
    ...(pinned?.notesOn(described) ?? []),
    ...(keepsPins ? [`${PINS_FILE} was left as it is, and this check's answers are in ${NEW_PINS_FILE}.`] : []),
    ...survey.notes,
    ...(sending.signal.aborted && !job.signal.aborted ? ['Its time ran out. --minutes allows more.'] : []),
    ...(failure === undefined ? [] : [`The check was stopped: ${messageOf(failure)}`]),
  ];
  folder.notes.push(...redact(notes, target.secrets));
  const run = { ...folder.run(!survey.complete), scenarios };
  const report = reportOf(run);
  await writeJson(join(out, 'check.json'), report);
  return { run, report, failure };
}

async function store(
  folder: RunFolder,
  { file, target }: CheckJob,
  entry: Entry,
  row: Row,
  model: ModelInfo,
): Promise<Result> {
  const { id, line, request } = entry;
  const { plan, outcome, standing } = row;
  const scenario = { id, feature: 'Requests', name: `${id} to ${request.route}`, file, line, tags: [] };
  const circumstances = { sourceHash: shortHashOf(request) };
  const result = {
    ...resultOf(scenario, { ...outcome, traces: undefined, models: [model] }, circumstances),
    request: standing,
  };
  const stored = await folder.add(result, plan, outcome.history);
  if (stored.bundle === null) return stored;
  const heading = { feature: `Found in ${file}`, scenario: `Request ${id}`, comments: [stored.finding!.summary] };
  const path = join(folder.path, stored.bundle.replace(/^bundles(.*)json$/, 'features$1feature'));
  await writeAtomically(path, featureText(redact(plan, target.secrets), heading));
  return { ...stored, notes: [...stored.notes, `As a feature: ${path}`] };
}

function reportOf({ partial, scenarios, notes }: Run): CheckReport {
  return {
    format: 1,
    partial,
    requests: scenarios.map(({ id, line, request, finding, reason, bundle }) => {
      const { change: _change, ...standing } = request!;
      return { id, line, ...standing, summary: finding?.summary ?? reason, bundle: bundle ?? undefined };
    }),
    changed: scenarios.flatMap(({ id, request }) => (request?.change ? { id, difference: request.change } : [])),
    notes,
  };
}
