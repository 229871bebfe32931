// Whether answers that should differ do. Drift alone can part two texts; the draw check sees through that.
import { hashOf } from '../core/hash.js';
import type { Answer } from '../core/history.js';
import { isStructured, SAID_PARTS, textOfPart } from '../core/parts.js';
import type { CheckOf } from '../core/plan.js';
import { failed, inconclusive, passed, type Verdict, worstOf } from '../core/verdict.js';
import { capital, figure } from '../core/wording.js';
import { type Case, type Checker, type Item, itemsOf } from './checker.js';
import { differenceOf } from './difference.js';
import { tooFew } from './pairs.js';
import { attempt, referenceFor } from './reference.js';
import { MAX_CHANCE, SURVIVING_SHARE } from './thresholds.js';
import { shouldAgree } from './witness.js';

export function* checkDivergence({ subjects }: Case, { some }: CheckOf<'different'>): Checker {
  const items = itemsOf(subjects);
  if (items.length < 2) throw tooFew(items.length);
  if (some) {
    if (new Set(items.map(outputOf)).size > 1) return passed(`The ${items.length} answers are not all the same.`);
    return yield* judgeTwins(items[0]!, items.at(-1)!, items.length - 1);
  }
  const verdicts = [passed(`All ${items.length} answers differ.`)];
  const seen = new Map<string, Item>();
  for (const item of items) {
    const output = outputOf(item);
    if (output === '')
      verdicts.push(inconclusive(`${capital(item.label)} ended before any text, so nothing was compared.`));
    const twin = seen.get(output);
    seen.set(output, twin ?? item);
    if (twin && output !== '') verdicts.push(yield* judgeTwins(twin, item));
    if (verdicts.at(-1)?.status === 'failed') break;
  }
  return worstOf(verdicts);
}

function outputOf({ answer }: Item): string {
  const { vector, parts, text } = answer;
  if (isStructured(parts)) return JSON.stringify(SAID_PARTS.map((part) => textOfPart(parts, part)));
  return vector ? String(vector) : text;
}

function* judgeTwins(first: Item, second: Item, repeats = 1): Checker {
  const summary = `${capital(second.label)} gave the same answer as ${first.label}.`;
  const fail = (kind: 'sampler' | 'setting', detail: string): Verdict =>
    failed(kind, 'drew-alike', summary, {
      details: [detail],
      difference: differenceOf(first, second),
      witness: { ...shouldAgree(second.answer.vector ? 'vector' : 'text', first, second), differ: true },
    });
  const [a, b] = [first.observed, second.observed];
  if (a !== b && hashOf(a.request.body) === hashOf(b.request.body)) {
    return fail('sampler', `They are the same request, ${b.asked.seeded ? 'seed and all' : 'with no seed'}.`);
  }
  if (hashOf(a.asked.besidesSeed) !== hashOf(b.asked.besidesSeed))
    return fail('setting', 'What differs between the two requests had no effect.');
  if (!b.asked.sampled)
    return inconclusive(`${summary} Sampling is greedy, so no seed could part them; raise the temperature.`);
  const chance = (yield* chanceOfRepeat(second)) ** repeats;
  const odds = `Separate draws do that with a chance of ${figure(chance)}`;
  if (chance > MAX_CHANCE) return inconclusive(`${summary} ${odds}; ask for more tokens or a higher temperature.`);
  return fail('sampler', `${odds}: they drew the same random numbers.`);
}

/** The chance that a fresh draw gives this text again, from the probabilities that the sampler drew from. */
function* chanceOfRepeat({ observed, answer }: Item): Checker<number> {
  const again = answer.afterSampling ? observed : yield* attempt(referenceFor(observed, {}, ['sampled probabilities']));
  const drawn = again?.answers[answer.index] ?? answer;
  if (drawn.afterSampling) return Math.exp(drawn.steps.reduce((sum, { logprob }) => sum + logprob, 0));
  return estimatedChance(drawn, observed.asked.temperature);
}

function estimatedChance({ steps }: Answer, temperature: number): number {
  return steps.reduce((chance, { top }) => {
    const ratios = top
      .map(({ logprob }) => Math.exp(logprob - top[0]!.logprob))
      .filter((ratio) => ratio >= SURVIVING_SHARE);
    const total = ratios.reduce((sum, ratio) => sum + ratio ** (1 / temperature), 0);
    return chance / Math.max(1, total);
  }, 1);
}
