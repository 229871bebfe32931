import type { Json, JsonObject } from './json.js';
import type { Request } from './plan.js';

/** What a request asks for, in terms that hold for any server. */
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
  /** It has a seed in a form of request that defines none, so a server may drop it. */
  foreignSeed: boolean;
  /** Chance has a part in the answer. */
  sampled: boolean;
  temperature: number;
  /** A ranked sampler keeps so many candidates, this much of their chance, and those with this share of the best one's. */
  cutOffs: { candidates: number; mass: number; share: number };
  /** Penalties or biases act, which the model's own probabilities do not show. */
  shiftsLogits: boolean;
  /** Its random numbers can be read back: from this reply, with the intent "draws", or not at all. */
  draws: 'listed' | 'readable' | 'hidden';
  /** Its sampler goes by rank: it takes the best score, or draws once among a few candidates in order of chance. */
  ranked: boolean;
  /** Nothing keeps it from the model's likeliest token: no chance, penalty, bias or grammar. */
  takesBest: boolean;
  /** It may take the start of its prompt from a cache. */
  caches: boolean;
  /** Equal for two requests that start with more than a few of the same tokens. */
  opening: string;
  tokenLimit: number | undefined;
  /** Another limit may end an answer sooner. */
  hasOtherLimit: boolean;
  /** Or another rule that ends an answer by its text, and trims that. */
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
