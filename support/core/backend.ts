// The terms in which checkers and the engine speak of any server. A backend turns them into flags, fields and routes.
import type { Observed } from './history.js';

/** What an experiment should change, with no word of how. */
export type Intent =
  /** Of the launch: one token at a time. */
  | 'unbatched'
  /** Of the launch: unbatched, or batched where it was not. */
  | 'other batching'
  | 'plain attention'
  | 'fused attention'
  /** Of the request: the model's own probabilities. */
  | 'probabilities'
  /** Of the request: the probabilities that the sampler drew from. */
  | 'sampled probabilities'
  /** Of the request: a sampler chain whose random numbers can be read back. */
  | 'draws'
  /** Of the request: the same random numbers, spent on many candidates of equal chance, which pins them closely. */
  | 'even draws'
  /** Of the request: this token's score is raised by so much. */
  | { favour: number; by: number }
  /** Of the request: the probabilities that follow its prompt and these tokens, all read at once. `wide` lists many. */
  | { after: number[]; wide?: boolean }
  /** Of the request: its reply in one piece. */
  | 'unstreamed'
  /** Of the request: the same again, and not an answer that was kept. */
  | 'repeat'
  /** In place of the request: one that suits any model. */
  | 'first stock prompt'
  | 'second stock prompt'
  /** In place of the request, with its use of the cache: a prompt, and in the same slot one that goes on from it. */
  | 'prompt that grows';

export interface Traits {
  can: {
    /** Apply a plan's settings, and those of a control run. */
    configure: boolean;
    /** Give a scenario a server that nobody else uses, and that has seen nothing before. */
    isolate: boolean;
    /** Fix the order of a wave, as a rule. Where it cannot, a race is the server's normal life. */
    gate: boolean;
  };
  /** What its users call these, for a finding's text. */
  words: Record<
    'unbatched' | 'other batching' | 'plain attention' | 'fused attention' | 'probabilities' | 'slot',
    string
  >;
  /** Absent where its builds cannot be compared. */
  describeReply?: (observed: Observed) => ReplyDescription;
}

/** A reply, as a comparison of two builds reads it. `core/trace.ts` says what each part is. */
export interface ReplyDescription {
  fields: Record<string, string>;
  counts: Record<string, string>;
  cached: number | undefined;
  accepted: number | undefined;
  checkpoints: true | undefined;
  traits: string[];
}
