// Whether answers that should differ do. Drift alone can part two texts; the draw check sees through that.
import { hashOf } from '../core/hash.js';
import type { Answer } from '../core/history.js';
import { isStructured, SAID_PARTS, textOfPart } from '../core/parts.js';
import type { CheckOf, Strictness } from '../core/plan.js';
import { failed, inconclusive, passed, type Verdict, worstOf } from '../core/verdict.js';
import { capital, count, figure } from '../core/wording.js';
import { checkAgreement } from './agreement.js';
import { type Case, type Checker, Halt, type Item, itemsOf } from './checker.js';
import { differenceOf } from './difference.js';
import { type Pairing, tooFew } from './pairs.js';
import { attempt, referenceFor } from './reference.js';
import { MAX_CHANCE, SURVIVING_SHARE } from './thresholds.js';
import { shouldAgree } from './witness.js';

export function* checkDivergence(given: Case, { some, by = 'text', among }: CheckOf<'different'>): Checker {
  const items = itemsOf(given.subjects);
  if (items.length < 2) throw tooFew(items.length);
  const outputs = items.map(outputOf);
  const areTwins = function* (first: number, second: number): Checker<boolean> {
    const sameOutput = outputs[first] === outputs[second];
    if (by === 'bits') return sameOutput && (yield* agree(given, first, second, by));
    return by === 'text' ? sameOutput : yield* agree(given, first, second, by);
  };
  if (some) {
    for (let other = 1; other < items.length; other++)
      if (!(yield* areTwins(0, other))) return passed(`The ${items.length} answers are not all the same.`);
    return yield* judgeTwins(items[0]!, items.at(-1)!, items.length - 1);
  }
  const inputs = items.map(({ observed }) => among && hashOf(observed.asked.inputs));
  const areRivals = (first: number, second: number): boolean =>
    !among ||
    (inputs[first] === inputs[second] && items[first]!.observed.asked.seed !== items[second]!.observed.asked.seed);
  const verdicts: Verdict[] = [];
  let pairs = 0;
  for (const [index, item] of items.entries()) {
    if (outputs[index] === '') {
      verdicts.push(inconclusive(`${capital(item.label)} ended before any text, so nothing was compared.`));
      continue;
    }
    for (let earlier = 0; earlier < index; earlier++) {
      if (!areRivals(earlier, index)) continue;
      pairs++;
      if (!(yield* areTwins(earlier, index))) continue;
      verdicts.push(yield* judgeTwins(items[earlier]!, item));
      break;
    }
    if (verdicts.at(-1)?.status === 'failed') break;
  }
  if (verdicts.length > 0) return worstOf(verdicts);
  if (!among) return passed(`All ${items.length} answers differ.`);
  return pairs > 0
    ? passed(`The answers differ in ${count(pairs, 'comparison')} of two seeds.`)
    : inconclusive('No prompt was sent with two seeds, so nothing was compared. Give it another seed.');
}

/** Whether these two answers would pass as equal. What leaves that open leaves this check open too. */
function* agree(given: Case, first: number, second: number, by: Strictness): Checker<boolean> {
  // oxlint-disable-next-line require-yield -- it has all it needs, and must still be a Pairing
  const pairing: Pairing = function* (subjects) {
    const { [first]: expected, [second]: actual } = itemsOf(subjects);
    return expected && actual ? [{ expected, actual }] : [];
  };
  const verdict = yield* checkAgreement(given, pairing, by);
  const isBroken = verdict.status === 'failed' && verdict.finding.kind === 'delivery' && !verdict.finding.difference;
  if (isBroken || 'reason' in verdict) throw new Halt(verdict);
  return verdict.status === 'passed';
}

function outputOf({ answer }: Item): string {
  const { vector, parts, text } = answer;
  if (isStructured(parts)) return JSON.stringify(SAID_PARTS.map((part) => textOfPart(parts, part)));
  return vector ? String(vector) : text;
}

function* judgeTwins(first: Item, second: Item, repeats = 1): Checker {
  const drifted = outputOf(first) !== outputOf(second);
  const summary = `${capital(second.label)} gave the same answer as ${first.label}${drifted ? ', drift aside' : ''}.`;
  const witness = { ...shouldAgree(second.answer.vector ? 'vector' : 'text', first, second), differ: true };
  const fail = (kind: 'sampler' | 'setting', detail: string): Verdict =>
    failed(kind, 'drew-alike', summary, {
      details: [detail],
      difference: differenceOf(first, second),
      // No witness is given here, since repro.sh would mistake drift for the difference that the check demands.
      witness: drifted ? undefined : witness,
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
