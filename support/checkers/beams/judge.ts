import { Unsupported } from '../../core/errors.js';
import type { BeamSearch, CheckOf } from '../../core/plan.js';
import { inconclusive, type Verdict } from '../../core/verdict.js';
import type { Checker } from '../checker.js';
import { arrangementVerdicts } from '../arrangement.js';
import { checkEvidence } from '../evidence.js';
import { FLOOR } from '../thresholds.js';
import { toleranceFor } from '../tolerance.js';
import { checkBeams, checkSameBeams, type Expectation, type Searched, widestGap } from './compare.js';
import type { BeamDriver } from './driver.js';

type Expected = Exclude<CheckOf<'beams'>['are'], 'the same'>;

/** A search that runs to its end is handed to `keep`, and has no verdict until a check judges it. */
export function* runSearch(search: BeamSearch, driver: BeamDriver, keep: (done: Searched) => void): Checker<Verdict[]> {
  keep(yield* driver.search(search));
  return [];
}

export function* judgeBeams({ are }: CheckOf<'beams'>, searches: Searched[], driver: BeamDriver): Checker<Verdict[]> {
  if (searches.length < (are === 'the same' ? 2 : 1)) return [inconclusive('Too few beam searches ran to judge.')];
  const verdicts =
    are === 'the same' ? yield* compareSearches(searches, driver) : [yield* compareWith(are, searches.at(-1)!, driver)];
  return [...verdicts, ...searches.flatMap((searched) => evidenceOf(searched, driver))];
}

function* compareSearches([first, ...others]: Searched[], { terms }: BeamDriver): Checker<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const [place, other] of others.entries()) {
    const { item, gap } = widestGap(first!, other);
    verdicts.push(checkSameBeams(first!, other, place + 2, yield* toleranceFor(item, gap, terms)));
  }
  return verdicts;
}

function* compareWith(are: Expected, searched: Searched, driver: BeamDriver): Checker {
  const { backend, tolerance: given } = driver.terms;
  const expected = yield* expectationOf(are, searched, driver);
  const exact = yield* driver.feed(searched, checkBeams(searched, expected));
  if (exact.status === 'passed') return exact;
  // With no control run, the usual default is wide enough to call almost any two beams a tie.
  const tolerance =
    backend.can.configure || given !== undefined
      ? yield* toleranceFor(searched.steps.get('')!, Infinity, driver.terms)
      : { size: FLOOR.logprob, basis: 'allowed on any model; --tolerance widens it' };
  return yield* driver.feed(searched, checkBeams(searched, expected, tolerance));
}

function evidenceOf({ rules, exchanges }: Searched, { terms }: BeamDriver): Verdict[] {
  const given = { ...terms, sent: exchanges, all: exchanges, subjects: exchanges };
  const reported = exchanges.some(({ answers }) => answers[0]?.cachedTokens !== undefined);
  return [...arrangementVerdicts(given), ...(rules.cache && reported ? [checkEvidence(given, 'cache hit')] : [])];
}

function* expectationOf(are: Expected, { rules }: Searched, driver: BeamDriver): Checker<Expectation> {
  if (typeof are !== 'string') return { source: 'the table', beams: are };
  const request = are === 'greedy' ? driver.requests.greedy(rules) : driver.requests.own?.(rules);
  if (!request) throw new Unsupported('The server has no beam search of its own.');
  const observed = yield* driver.ask(request);
  const beams = observed.answers.slice(0, rules.returned).map(({ tokens }) => {
    if (!tokens) throw new Unsupported('The server does not return the ids of the tokens that it generates.');
    return { tokens };
  });
  return { source: are === 'greedy' ? 'greedy decoding' : "the server's own", beams };
}
