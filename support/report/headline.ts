import type { Comparison, Remark } from '../core/comparison.js';
import { GATE, type Result, type Run, type Status } from '../core/run.js';
import { count } from '../core/wording.js';
import { comparisonExitCodeOf, exitCodeOf } from '../runs/exit-code.js';
import { arithmeticOf } from './changes.js';
import { requestsIn, requestTallyOf, requestTitleOf } from './requests.js';
import { rowsOf, summaryOf, type Tone } from './row.js';

export interface Headline {
  tone: Tone;
  title: string;
  /** The builds that it speaks of. */
  subject: string;
}

const EMPTY_SHARD = 'Nothing was tested in this shard';

/** The verdict in a few words. It follows from the exit code, so that the two cannot disagree. */
export function headlineOf(run: Run, comparison?: Comparison): Headline {
  const code = comparison ? comparisonExitCodeOf(comparison, run) : exitCodeOf(run);
  return {
    tone: code === 0 ? 'good' : code === 1 ? 'bad' : 'unsure',
    title: comparison ? comparisonTitle(comparison, run, code) : runTitle(run, code),
    subject: comparison ? `${comparison.base.name} → ${run.server.name}` : run.server.name,
  };
}

/** "2 failed, 40 passed". */
export function tallyOf(run: Run): string {
  if (requestsIn(run).length > 0) return requestTallyOf(requestsIn(run));
  return summaryOf(rowsOf(run)).tally || 'no scenarios';
}

export function comparisonTallyOf(comparison: Comparison): string {
  const { compared, regressions, fixes, changedBehaviour, lessWork, undecided } = comparison;
  const parts = [
    count(regressions.length, 'regression'),
    `${changedBehaviour.length} with changed behaviour`,
    `${fixes.length} fixed`,
    ...(lessWork.length > 0 ? [`${lessWork.length} with less work`] : []),
    `${arithmeticIn(comparison).length} with other float rounding`,
    ...(undecided.length > 0 ? [`${undecided.length} undecided`] : []),
  ];
  return `${count(compared, 'scenario')} compared: ${parts.join(', ')}`;
}

/** The changed output that nothing else accounts for. */
function arithmeticIn({ changedOutput, changedBehaviour, regressions, fixes, undecided }: Comparison): Remark[] {
  const accounted = new Set([...changedBehaviour, ...regressions, ...fixes, ...undecided].map(({ id }) => id));
  return changedOutput.filter(({ id }) => !accounted.has(id));
}

/** Only this many caveats stand above a report's problems. More would push the problems off the first screen. */
export const LEADING_CAVEATS = 3;

/** What a reader must know before trusting the verdict, the gravest first. */
export function caveatsOf(run: Run, comparison?: Comparison): string[] {
  return [...limitsOf(run, comparison), ...run.notes, ...letPassIn(run)];
}

/** The caveats on the run as a whole. */
export function limitsOf(run: Run, comparison?: Comparison): string[] {
  const { shard } = run;
  const held = run.command === 'check' ? 'what had been seen by then' : 'the scenarios that had ended';
  const ungated = run.scenarios.filter(({ missing }) => missing === GATE).length;
  return [
    ...(ungated > 0
      ? [`Left out, since this system cannot fix the order of concurrent requests: ${count(ungated, 'scenario')}.`]
      : []),
    ...(run.partial ? [`This run is partial: it was cut short, and holds only ${held}.`] : []),
    ...(shard && shard.total > 1
      ? [`This is shard ${shard.index} of ${shard.total}; "lockstep report" merges the shards into one verdict.`]
      : []),
    ...(comparison ? [...comparison.warnings, ...arithmeticOf(comparison)] : []),
  ];
}

/** The entries of the known list that could go. */
export function fixedOf({ fixed }: Run): string[] {
  return fixed.map(({ scenario, kind }) => `${scenario} no longer has its known ${kind} finding.`);
}

export function driftChangedText({ finding }: Result): boolean {
  return finding?.kind === 'drift' && finding.difference?.position !== undefined;
}

/** The caveats of the scenarios that passed, and of those that the known list excused. */
function letPassIn({ scenarios }: Run): string[] {
  const caveats = scenarios.flatMap(({ status, caveats: own = [] }) => (status === 'passed' ? own : []));
  const excused = scenarios.filter((result) => result.status === 'known' && driftChangedText(result));
  return [
    ...[...new Set(caveats)].map(
      (caveat) => `In ${count(caveats.filter((each) => each === caveat).length, 'passing scenario')}: ${caveat}`,
    ),
    ...(excused.length > 0
      ? [`Float rounding, which the known list allows, changed the text in ${count(excused.length, 'scenario')}.`]
      : []),
  ];
}

/** A warning, if the order of concurrent requests was left to chance. */
export function racesOf({ scenarios, command }: Run): string | undefined {
  const raced = scenarios.filter(({ start }) => start === 'race').length;
  // A check says in its notes if its waves raced.
  if (raced === 0 || command === 'check') return undefined;
  return `Concurrent requests were queued in no fixed order in ${count(raced, 'scenario')}, which may end differently next time.`;
}

function runTitle(run: Run, code: number): string {
  if (requestsIn(run).length > 0) return requestTitleOf(run, code);
  if (code === 1) return `${amountOf(run, 'failed')} of ${count(run.scenarios.length, 'scenario')} failed`;
  if (code === 2) return `${count(amountOf(run, 'error'), 'scenario')} could not be run`;
  if (code === 0 && amountOf(run, 'known') > 0) return 'Nothing new found';
  if (code === 0) return amountOf(run, 'passed') > 0 ? 'Nothing found' : EMPTY_SHARD;
  if (run.partial) return 'Inconclusive: the run was cut short';
  const open = run.scenarios.filter(({ status, required }) => status === 'inconclusive' || required).length;
  return open > 0 ? `Inconclusive: ${count(open, 'scenario')} proved nothing` : 'Inconclusive: nothing was tested';
}

function comparisonTitle(comparison: Comparison, head: Run, code: number): string {
  const { regressions, changedBehaviour, changedOutput, undecided, sameOutput, acceptChanges } = comparison;
  const changes = count(changedBehaviour.length, 'scenario');
  if (regressions.length > 0) return count(regressions.length, 'regression');
  if (changedBehaviour.length > 0 && !acceptChanges) return `Behaviour changed in ${changes}`;
  if (code === 1) return `Output changed in ${count(changedOutput.length, 'scenario')}`;
  if (code === 2) return runTitle(head, code);
  if (code === 0 && comparison.compared === 0) return EMPTY_SHARD;
  if (code === 0 && changedBehaviour.length > 0) return `No regressions, and changed behaviour accepted in ${changes}`;
  if (code === 0) return sameOutput ? 'No regressions, and the same output' : 'No regressions';
  if (head.partial) return 'Inconclusive: the run was cut short';
  if (undecided.length === 0) return 'Inconclusive: nothing was compared';
  return `Inconclusive: ${count(undecided.length, 'scenario')} could not be judged`;
}

function amountOf({ scenarios }: Run, wanted: Status): number {
  return scenarios.filter(({ status }) => status === wanted).length;
}
