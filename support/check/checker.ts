import type { Intent, Traits } from '../core/backend.js';
import type { Answer, Observed } from '../core/history.js';
import type { Request, ServerSpec } from '../core/plan.js';
import type { Verdict } from '../core/verdict.js';

/** What a check judges. */
export interface Case {
  /** The requests with no role, in the order of the plan. */
  subjects: Observed[];
  /** The subjects with their neighbours and setup requests. */
  all: Observed[];
  tolerance?: number;
  backend: Traits;
}

export type Need =
  /** One exchange with a fresh server. With intents, even none, it is a control run, which may fail to no harm. */
  | { need: 'alone'; server: ServerSpec; request: Request; intents?: Intent[] }
  /** The subjects of a second pass over the plan. */
  | { need: 'rerun'; intents: Intent[] }
  /** One exchange with the plan's own server. */
  | { need: 'send'; request: Request };

/** A checker stays pure by yielding what else it must see. It gets nothing back where the backend cannot meet that. */
export type Checker<Result = Verdict> = Generator<Need, Result, Observed[]>;

/** Ends a checker early, from any depth. */
export class Halt extends Error {
  constructor(readonly verdict: Verdict) {
    super(verdict.status);
  }
}

export function* untilHalted(checker: Checker<Verdict[]>): Checker<Verdict[]> {
  try {
    return yield* checker;
  } catch (error) {
    if (error instanceof Halt) return [error.verdict];
    throw error;
  }
}

/** One answer, with the exchange that brought it. */
export interface Item {
  label: string;
  observed: Observed;
  answer: Answer;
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
