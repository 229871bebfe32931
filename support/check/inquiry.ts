import type { Answer, Observed } from '../core/history.js';
import type { JsonObject } from '../core/json.js';
import type { Request, ServerSpec } from '../core/plan.js';
import type { Verdict } from '../core/verdict.js';

/** What a check judges. */
export interface Case {
  /** The requests with no role, in the order of the plan. */
  subjects: Observed[];
  /** The subjects with their neighbours and setup requests. */
  all: Observed[];
  tolerance?: number | undefined;
}

/** An experiment's change to every request, or to every launch. Its flags follow all others. */
export interface Change {
  fields?: JsonObject;
  flags?: string[];
}

export type Need =
  | {
      need: 'alone';
      purpose: 'reference' | 'control';
      server: ServerSpec;
      request: Request;
      flags?: string[] | undefined;
    }
  | { need: 'rerun'; change: Change };

/**
 * A checker stays pure by yielding what else it must see. The engine answers `alone` with one exchange from a fresh
 * server and `rerun` with the subjects of a second pass, or with none where it cannot run the experiment.
 */
export type Inquiry<Result = Verdict> = Generator<Need, Result, Observed[]>;

/** Ends an inquiry early, from any depth. */
export class Halt extends Error {
  constructor(readonly verdict: Verdict) {
    super(verdict.status);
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
