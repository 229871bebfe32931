import { unjudgedOf } from '../checkers/trials.js';
import type { History, Wave } from '../core/history.js';
import type { Result } from '../core/run.js';
import type { Verdict } from '../core/verdict.js';
import type { Execution } from './execution.js';
import { accountHashOf, fixedOutputs, leftOutOf, outputHashOf } from '../checkers/output-hash.js';
import { tracesOf } from '../checkers/traces.js';
import type { Recorder } from './recorder.js';

type Measured =
  | 'evidence'
  | 'caveats'
  | 'notes'
  | 'start'
  | 'gateLoss'
  | 'trials'
  | 'outputHash'
  | 'accountHash'
  | 'traces'
  | 'replies'
  | 'leftOut'
  | 'models';

export interface Outcome extends Pick<Result, Measured | 'ranToEnd' | 'unjudged'> {
  verdict: Verdict;
  /** Of the trial that gave the verdict. */
  history: History;
  startFailed: boolean;
}

/** What the trial that gave the verdict shows. The output that is hashed is the first trial's. */
export function outcomeOf(
  execution: Execution,
  verdict: Verdict,
  { outputs, history }: Recorder,
): Omit<Outcome, 'models'> {
  const said = (part: 'evidence' | 'caveat'): string[] => [
    ...new Set(execution.verdicts.flatMap((each) => (each.status === 'passed' && each[part]) || [])),
  ];
  const hashed = fixedOutputs(outputs, verdict);
  return {
    verdict,
    ranToEnd: !execution.ended,
    unjudged: unjudgedOf(execution.verdicts),
    evidence: said('evidence'),
    caveats: said('caveat').length > 0 ? said('caveat') : undefined,
    notes: [...execution.planServer.notes],
    start: startOf(history),
    gateLoss: history.waves.find(({ gateLoss }) => gateLoss !== undefined)?.gateLoss,
    outputHash: outputHashOf(hashed),
    accountHash: accountHashOf(hashed),
    ...tracesOf(hashed, execution.scope.backend),
    leftOut: leftOutOf(outputs, hashed),
    history: execution.scope.recorder.history,
    startFailed: execution.startFailed,
  };
}

/** For a result that no server had a part in. */
export function outcomeWithoutRun(verdict: Verdict): Outcome {
  const history = { launches: [], waves: [], exchanges: [] };
  return { verdict, evidence: [], notes: [], start: 'serial', outputHash: '', models: [], history, startFailed: false };
}

export function startOf({ waves }: History): Wave['start'] {
  return (['race', 'gate'] as const).find((how) => waves.some((wave) => wave.start === how)) ?? 'serial';
}
