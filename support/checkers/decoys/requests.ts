import type { Observed } from '../../core/history.js';
import type { Request } from '../../core/plan.js';

/** A checker that only puts questions to the plan's server. */
export type Asking<Result> = Generator<{ need: 'ask'; request: Request }, Result, Observed[]>;

/** What a stand-in generates: one token, so many times, for each of its choices. */
export interface Recital {
  token: number;
  length: number;
  choices: number;
  /** The two runs that are compared also differ in seed and temperature. */
  decoy: boolean;
}

/** How a backend builds the requests of a run with decoys. */
export interface DecoyRequests {
  /** Valid in any model's prompt. */
  pool: number[];
  /** Tokens that any model can be made to say, and that end nothing. */
  words(): Asking<number[]>;
  /** The tokens of each input, unless it cannot tell. */
  inputsOf(request: Request): Asking<number[][] | undefined>;
  /** The same request for vectors, with tokens in place of some inputs. */
  withInputs(request: Request, inputs: (number[] | undefined)[]): Request;
  /** A request that the scheduler treats as it does this one, whose prompts and output are fixed. */
  standIn(request: Request, prompts: number[][], recital: Recital): Request;
}
