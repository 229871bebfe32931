// Beam search by the rules of Hugging Face transformers, over any source of next-token probabilities.
import type { Candidate } from '../../core/history.js';
import type { Beam, BeamSearch, Request } from '../../core/plan.js';

/** A search whose prompt and end tokens the server has filled in. */
export interface BeamRules extends BeamSearch {
  prompt: number[];
  endTokens: number[];
}

/** How a backend asks its server for what a search needs. */
export interface BeamRequests {
  /** Its reply lists the ids as "tokens". */
  tokenize(text: string): Request;
  /** Its reply lists the end tokens, as those that are banned. */
  endTokens?: (prompt: number[]) => Request;
  /** Ends by itself only if `token` is an end token. */
  force(prompt: number[], token: number): Request;
  candidates(prompts: number[][], rules: BeamRules): Request;
  greedy(rules: BeamRules): Request;
  /** The server's own beam search. */
  own?: (rules: BeamRules) => Request;
}

/** Yields the live beams of a step, and is sent each one's likeliest next tokens. */
export type Searching<Result> = Generator<number[][], Result, Candidate[][]>;

/** Two sums within `window` are a near-tie. The winners of the `reversed` ones lose. */
export interface Doubt {
  window: number;
  reversed: ReadonlySet<string>;
  /** Filled with every near-tie that the search meets, and its gap. */
  ties: Map<string, number>;
}

interface Path {
  tokens: number[];
  sum: number;
}

/** Returns every beam that finished, best first. The first `width` of them are the pool. */
export function* searchBeams(rules: BeamRules, doubt = noDoubt()): Searching<Beam[]> {
  const { width, maxTokens, endTokens, scoring } = rules;
  const finished: Beam[] = [];
  let live: Path[] = [{ tokens: [], sum: 0 }];
  for (let length = 1; live.length > 0; length++) {
    const lists = yield live.map(({ tokens }) => tokens);
    // The best K overall need no cut of their own: all that follows takes from within them.
    const paths = live
      .flatMap(({ tokens, sum }, beam) =>
        lists[beam]!.map(({ id, logprob }) => ({ tokens: [...tokens, id!], sum: sum + logprob })),
      )
      .sort((a, b) => b.sum - a.sum);
    const ends = ({ tokens }: Path): boolean => length === maxTokens || endTokens.includes(tokens.at(-1)!);
    const admitted = scoring === 'transformers' ? best(paths, width, doubt, 'pool', ends) : paths;
    for (const path of admitted.filter(ends)) finished.push({ tokens: path.tokens, score: scoreOf(path, rules) });
    finished.sort((a, b) => b.score - a.score);
    const open = paths.filter((path) => !ends(path));
    live = best(open, width, doubt, 'live', () => true);
    const worst = finished[width - 1];
    if (worst && live[0] && stopsEarly(live[0], worst, rules, doubt)) break;
  }
  return finished;
}

/** K: so many that `width` beams go on, even if every beam can end with every end token. */
export function candidateCount({ width, endTokens, scoring }: BeamRules): number {
  return (scoring === 'transformers' ? Math.max(2, 1 + endTokens.length) : 2) * width;
}

/** What a beam's sum of logprobs is divided by. */
export function divisorOf(tokens: number[], { prompt, endTokens, lengthPenalty, scoring }: BeamRules): number {
  const counted = scoring === 'older vLLM' ? prompt.length - Number(endTokens.includes(tokens.at(-1)!)) : 0;
  return (tokens.length + counted) ** lengthPenalty;
}

function noDoubt(): Doubt {
  return { window: 0, reversed: new Set(), ties: new Map() };
}

function scoreOf({ tokens, sum }: Path, rules: BeamRules): number {
  return sum / divisorOf(tokens, rules);
}

/** The first `size` of sorted paths. A near-tie across the cut counts where either side `matters`. */
function best(paths: Path[], size: number, doubt: Doubt, cut: string, matters: (path: Path) => boolean): Path[] {
  if (doubt.window === 0 || paths.length <= size) return paths.slice(0, size);
  const nameOf = ({ tokens }: Path): string => `${cut} ${tokens.join(' ')}`;
  const near = paths.filter(({ sum }) => sum >= paths[size - 1]!.sum - doubt.window);
  const handicap = (path: Path): number => (doubt.reversed.has(nameOf(path)) ? doubt.window : 0);
  near.sort((a, b) => b.sum - handicap(b) - (a.sum - handicap(a)));
  const [kept, rivals] = [near.slice(0, size), near.slice(size).filter((path) => handicap(path) === 0)];
  for (const path of kept) {
    const rival = matters(path) ? rivals[0] : rivals.find(matters);
    if (rival && path.sum - rival.sum < doubt.window) doubt.ties.set(nameOf(path), path.sum - rival.sum);
  }
  return kept.sort((a, b) => b.sum - a.sum);
}

/** Asked once the pool is full. */
function stopsEarly(leader: Path, worst: Beam, rules: BeamRules, doubt: Doubt): boolean {
  const { width, earlyStopping, lengthPenalty, maxTokens, scoring } = rules;
  if (scoring !== 'transformers') return false;
  // At width 1 transformers decodes greedily, whatever the mode.
  if (earlyStopping === true || width === 1) return true;
  const length = earlyStopping === 'never' && lengthPenalty > 0 ? maxTokens : leader.tokens.length;
  const lead = leader.sum - worst.score * length ** lengthPenalty;
  const name = `stop ${leader.tokens.join(' ')}`;
  if (Math.abs(lead) >= doubt.window) return lead <= 0;
  doubt.ties.set(name, Math.abs(lead));
  return doubt.reversed.has(name) ? lead > 0 : lead <= 0;
}
