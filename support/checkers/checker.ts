import type { Intent, Traits } from '../core/backend.js';
import type { Answer, Observed } from '../core/history.js';
import type { Request, ServerSpec } from '../core/plan.js';
import type { Verdict } from '../core/verdict.js';
import type { DecoyRequests } from './decoys/requests.js';

/** What a check judges. */
export interface Case {
  /** The requests with no role, in the order of the plan. */
  subjects: Observed[];
  /** The subjects with their neighbours and setup requests. */
  all: Observed[];
  /** Every request of the plan so far, judged or not, and the pacers, which belong to no wave. */
  sent: Observed[];
  tolerance?: number;
  backend: Traits & { decoyRequests?: DecoyRequests };
}

/** The tolerance and the backend, which are the same for every check of a plan. */
export type Terms = Pick<Case, 'tolerance' | 'backend'>;

export type Need =
  /** One exchange with a fresh server. With intents, even none, it is a control run, which may fail to no harm. */
  | { need: 'alone'; server: ServerSpec; request: Request; intents?: Intent[] }
  /** The subjects of a second pass over the plan. */
  | { need: 'rerun'; intents: Intent[] }
  /** Every exchange of a pass that sends these waves, by the index of their action, and ends with the last. */
  | { need: 'pass'; waves: Record<number, Request[]>; intents: Intent[] }
  /** One exchange with the plan's own server. */
  | { need: 'send'; request: Request }
  /** The same, for a question that leaves no trace there and is no part of the plan's output. */
  | { need: 'ask'; request: Request }
  /** Nothing. A side experiment met a fault of its own, which joins the checker's verdicts. */
  | { need: 'report'; verdict: Verdict };

/**
 * A checker does no I/O. It yields what else it must see, and gets an empty list where the backend cannot provide that.
 */
export type Checker<Result = Verdict> = Generator<Need, Result, Observed[]>;

/** Ends a checker early, from any depth. */
export class Halt extends Error {
  constructor(readonly verdict: Verdict) {
    super(verdict.status);
  }
}

/** A checker's verdicts, however it ends, with those that it reported on its way. */
export function* allVerdicts(checker: Checker<Verdict[]>): Checker<Verdict[]> {
  const reported: Verdict[] = [];
  try {
    let step = checker.next();
    while (!step.done) {
      const need = step.value;
      if (need.need === 'report') reported.push(need.verdict);
      step = checker.next(need.need === 'report' ? [] : yield need);
    }
    return [...step.value, ...reported];
  } catch (error) {
    if (error instanceof Halt) return [error.verdict, ...reported];
    throw error;
  }
}

/** One answer, with the exchange that brought it. */
export interface Item {
  label: string;
  observed: Observed;
  answer: Answer;
}

export function hasOutput({ text, vector }: Answer): boolean {
  return text !== '' || vector !== undefined;
}

export function itemsOf(exchanges: readonly Observed[]): Item[] {
  return exchanges.flatMap((observed) =>
    observed.answers.map((answer) => ({
      label: observed.answers.length > 1 ? `${observed.label}, index ${answer.index}` : observed.label,
      observed,
      answer,
    })),
  );
}
