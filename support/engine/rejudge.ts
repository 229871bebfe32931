import type { Backend } from '../backends/target.js';
import { doubtOnRecord } from '../checkers/recurrence.js';
import { verdictOfPass } from '../checkers/trials.js';
import type { Bundle } from '../core/bundle.js';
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
  const { size: missing } = source.missing;
  return {
    ...outcomeOf(execution, doubtOnRecord(verdict, result, missing) ?? verdict, recorder),
    notes: result.notes,
    trials: verdict.status === 'failed' && result.finding ? result.trials : undefined,
    models: result.models,
  };
}
