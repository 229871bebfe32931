// `check` from its requests to its files.
import { join } from 'node:path';

import type { Target } from '../backends/target.js';
import { unclaimedVerdict } from '../checkers/own-requests/pinned.js';
import { unjudgedBy } from '../checkers/trials.js';
import { forMinutes } from '../core/deadline.js';
import { shortHashOf } from '../core/hash.js';
import type { Pin } from '../core/pin.js';
import type { ModelInfo, Result, Run } from '../core/run.js';
import { masked } from '../core/secrets.js';
import type { CheckReport, OwnRequest } from '../core/own-requests.js';
import { hasCrash } from '../core/verdict.js';
import { resultOf } from '../engine/result.js';
import { RunContext } from '../engine/run-context.js';
import { writeFeature } from '../reproduce/feature.js';
import { sideResult } from '../runs/side-results.js';
import { writeOutput } from '../store/output.js';
import { NEW_PINS_FILE, writePins } from '../store/pins.js';
import { REPORT_FILES, writeReports } from '../store/reports.js';
import { RunFolder } from '../store/run-folder.js';
import { ControlServers } from './control-servers.js';
import { describeSetUp, Pinned, pinOf } from './pinning.js';
import { contextAdvice, refusedAdditions, remedyFor } from './remedy.js';
import { type JudgedRequest, judgeRequest } from './judging.js';
import type { SetUp } from './set-up.js';
import { type Progress, Survey } from './survey.js';

/** The share of the time limit that goes to the rounds. The rest is for the control runs. */
const SENDING_SHARE = 0.85;
const OUT_OF_TIME = 'Its time ran out. --minutes allows more, and --sample checks fewer requests.';

/** What `check` and `tune` are asked to do. */
export interface Job {
  /** Where the requests came from. */
  file: string;
  entries: OwnRequest[];
  /** What of the file is not among them. */
  notes: string[];
  setUp: SetUp;
  out: string;
  rounds: number;
  minutes: number;
  signal: AbortSignal;
}

export interface CheckJob extends Job {
  target: Target;
  /** What to advise after a request varies. Absent where `tune` cannot launch such a server. */
  tuneCommand?: string;
  against?: { path: string; pins: Pin[] };
  onProgress?: (progress: Progress | { controlRuns: number }) => void;
}

/** Writes every file but the run's reports. `failure` is what ended it early, if that was no signal or time limit. */
export async function checkRequests(job: CheckJob): Promise<{ run: Run; report: CheckReport; failure: unknown }> {
  const { entries, setUp, target, out, rounds, minutes, against, onProgress } = job;
  const folder = await RunFolder.open(out, target, { command: 'check', files: [...REPORT_FILES, NEW_PINS_FILE] });
  await writeReports(out, folder.run(true));
  const sending = new RunContext(target, forMinutes(job.signal, SENDING_SHARE * minutes));
  const judging = new RunContext(target, forMinutes(job.signal, minutes));
  const survey = new Survey(entries, setUp, { rounds, seed: 1 }, sending, onProgress);
  const failure = await survey.run().catch((error: unknown) => (sending.signal.aborted ? undefined : error));
  if (failure !== undefined && survey.tallies.every(({ first }) => !first)) throw failure;

  const { name, fingerprint } = await target.describe(setUp.server.model);
  const described = describeSetUp(
    { server: target.info, machine: folder.machine },
    { name, fingerprint },
    setUp.server,
    survey.launch?.slots,
  );
  const pinned = against && new Pinned(against.pins, entries, described);
  const controls: ControlServers = new ControlServers(judging, setUp, () =>
    onProgress?.({ controlRuns: controls.runs }),
  );
  const shared = { setUp, backend: target, controls };
  const rows = await Promise.all(
    survey.tallies.map(async (tally) => {
      const row = await judgeRequest(tally, survey.rounds, shared);
      const judged = pinned ? await pinned.judge(row, tally, shared) : row;
      return store(folder, job, tally.entry, judged, { name, fingerprint });
    }),
  ).finally(() => controls.close());

  const ran = folder.run(!survey.complete);
  const unclaimed = pinned && unclaimedVerdict(pinned.unclaimed);
  const scenarios = [
    ...rows,
    ...ran.scenarios.filter(({ request }) => !request),
    ...(unclaimed ? [sideResult('pins/each-has-its-request', 'Each pinned answer has its request', unclaimed)] : []),
    ...(failure === undefined
      ? []
      : [sideResult('check/runs-to-its-end', 'The check runs to its end', unjudgedBy(failure))]),
  ];
  const pins = survey.tallies.map((tally, place) => ({ ...pinOf(tally), setUp: place === 0 ? described : undefined }));
  const isSound = survey.tallies.every(({ answered, broken }) => answered && !broken) && !scenarios.some(hasCrash);
  const whole = survey.complete && failure === undefined && !job.signal.aborted && isSound;
  const notes = [
    ...job.notes,
    ...(pinned?.notes ?? []),
    ...(await writePins(out, pins, { whole, against: against?.path })),
    ...survey.notes,
    ...refusedAdditions(survey.tallies),
    ...contextAdvice(survey.tallies, survey.launch),
    ...(sending.signal.aborted && !job.signal.aborted ? [OUT_OF_TIME] : []),
    ...remedyFor(
      survey.tallies.map((tally, place) => ({ tally, stability: rows[place]!.request! })),
      survey.launch,
      job.tuneCommand,
    ),
  ];
  const run = masked({ ...ran, scenarios, notes: [...ran.notes, ...notes] });
  const report = reportOf(run);
  await writeOutput(join(out, 'check.json'), report);
  return { run, report, failure };
}

async function store(
  folder: RunFolder,
  { file }: CheckJob,
  entry: OwnRequest,
  row: JudgedRequest,
  model: ModelInfo,
): Promise<Result> {
  const { id, line, request } = entry;
  const { plan, outcome, stability } = row;
  const scenario = { id, feature: 'Requests', name: `${id} to ${request.route}`, file, line, tags: [] };
  const circumstances = { sourceHash: shortHashOf(request) };
  const result = {
    ...resultOf(scenario, { ...outcome, traces: undefined, models: [model] }, circumstances),
    request: stability,
  };
  const stored = await folder.add(result, plan, outcome.history);
  if (stored.bundle === null) return stored;
  const heading = { feature: `Found in ${file}`, scenario: `Request ${id}`, comments: [stored.finding!.summary] };
  const path = join(folder.path, stored.bundle.replace(/^bundles(.*)json$/, 'features$1feature'));
  await writeFeature(path, plan, heading);
  return { ...stored, notes: [...stored.notes, `Saved as a feature: ${path}`] };
}

function reportOf({ partial, scenarios, notes }: Run): CheckReport {
  const others = scenarios.filter(({ request }) => !request);
  return {
    format: 1,
    partial,
    requests: scenarios
      .filter(({ request }) => request)
      .map(({ id, line, request, finding, reason, bundle }) => {
        const { change: _change, ...stability } = request!;
        return { id, line, ...stability, summary: finding?.summary ?? reason, bundle: bundle ?? undefined };
      }),
    others: others.map(({ id, status, finding, reason }) => ({
      id,
      status,
      summary: finding?.summary ?? reason!,
      finding: finding ?? undefined,
    })),
    changed: scenarios.flatMap(({ id, request }) => (request?.change ? { id, difference: request.change } : [])),
    notes,
  };
}
