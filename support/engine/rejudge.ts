import type { Backend } from '../backends/target.js';
import { verdictOfPass } from '../check/trials.js';
import type { Bundle } from '../core/bundle.js';
import { findingsOf, inconclusive, type Verdict } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { Execution } from './execution.js';
import { type Outcome, outcomeOf } from './outcome.js';
import { type ReadReply, RecordedSource } from './recorded-source.js';
import { Recorder } from './recorder.js';

/** Runs today's checkers over a bundle's history. */
export async function rejudge(bundle: Bundle, backend: Backend & { read: ReadReply }): Promise<Outcome> {
  const { plan, history, result } = bundle;
  const source = new RecordedSource(history, backend.read);
  const recorder = new Recorder(backend);
  const execution = new Execution({ plan, backend, source, recorder });
  await execution.advance();
  await execution.conclude();
  const verdict = verdictOfPass(execution.verdicts);
  const lacking =
    source.missing.size > 0 &&
    `The checks asked for ${count(source.missing.size, 'run')} that the bundle does not hold.`;
  return {
    ...outcomeOf(execution, doubtOf(verdict, bundle, lacking) ?? verdict, recorder),
    notes: [...new Set([...result.notes, ...(lacking ? [lacking] : [])])],
    models: result.models,
  };
}

/** A verdict may depart from the recorded one only on the whole evidence. */
function doubtOf(verdict: Verdict, { result }: Bundle, lacking: string | false): Verdict | undefined {
  const kinds = (judged: Parameters<typeof findingsOf>[0]): string =>
    String([...new Set(findingsOf(judged).map(({ kind }) => kind))].sort() as string[]) || judged.status;
  if (kinds(verdict) === kinds(result)) return undefined;
  if (lacking) return inconclusive(`${lacking} Replay it on a server.`);
  if (verdict.status !== 'passed' || !result.finding || result.finding.action !== undefined) return undefined;
  return inconclusive("The recorded finding came from a step's own assertion or from a repeat, which no bundle holds.");
}
