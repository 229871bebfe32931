// The terms in which checkers and the engine speak of any server. A backend turns them into flags, fields and routes.
import type { Observed } from './history.js';
import type { Json, JsonObject } from './json.js';
import type { Request } from './plan.js';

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
  /** Of the request: its reply in one piece. */
  | 'unstreamed'
  /** Of the request: the same again, and not an answer that was kept. */
  | 'repeat'
  /** In place of the request: one that suits any model. */
  | 'first stock prompt'
  | 'second stock prompt';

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
  describeReply?: (observed: Observed) => Described;
}

/** A reply, as a comparison of two builds reads it. `core/trace.ts` says what each part is. */
export interface Described {
  fields: Record<string, string>;
  counts: Record<string, string>;
  cached: number | undefined;
  accepted: number | undefined;
  checkpoints: true | undefined;
  traits: string[];
}

/** What a request asks for. */
export interface Asked {
  /** A document is a reply that is judged as it stands, such as that to a GET. */
  output: 'text' | 'vectors' | 'document' | 'nothing';
  /** Only to tell one input from another. */
  inputs: Json[];
  /** A request for each input by itself. */
  parts: Request[];
  /** For each input. */
  choices: number;
  /** How many are due, unless the server chooses. */
  answers: number | undefined;
  /** The text of each prompt, where the reply repeats it. */
  echoedPrompts: string[];
  seed: Json | undefined;
  besidesSeed: JsonObject;
  /** By the request, or by its server's launch. */
  seeded: boolean;
  /** Chance has a part in the answer. */
  sampled: boolean;
  temperature: number;
  /** Penalties or biases act, which the model's own probabilities do not show. */
  shiftsLogits: boolean;
  /** Its random numbers can be read back: from this reply, with the intent "draws", or not at all. */
  draws: 'listed' | 'readable' | 'hidden';
  /** Its sampler goes by rank: it takes the best score, or draws once among a few candidates in order of chance. */
  ranked: boolean;
  tokenLimit: number | undefined;
  /** Another limit may end an answer sooner. */
  hasOtherLimit: boolean;
  hasStopWords: boolean;
  streamed: boolean;
  /** The server takes the text apart, so its tokens need not spell it. */
  parsed: boolean;
  /** Whether it offers tools, and whether it also says which or how many may be called. */
  tools: 'none' | 'offered' | 'steered';
  /** Equal for two requests that differ at most in being streamed. */
  essence: string;
  /** The model that it names, which a router goes by. */
  model: string | undefined;
  /** A stream that the server keeps: this request starts it, or reads it again from a byte on. */
  kept: { name: string; from?: number } | undefined;
}
