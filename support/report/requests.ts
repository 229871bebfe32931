// What every report says of a user's own requests.
import type { Result, Run } from '../core/run.js';
import { type Condition, CONDITIONS, type Stability } from '../core/own-requests.js';
import { hasCrash } from '../core/verdict.js';
import { capital, count, figure, percent } from '../core/wording.js';

export type RequestResult = Result & { request: Stability };

const NONE = '–';
const VERDICTS = ['varies', 'changed', 'unseeded', 'error', 'fragile', 'inconclusive', 'stable'] as const;

export const TABLE_KEY = [
  'n/m: n of m calls gave a different text. company: beside other requests. cache: after them. busy: both.',
  'moved: the largest change of a logprob. closest call: the change that would pick another token.',
  'fragile: the text held, perhaps by luck. may vary: how often it could still change, at 95% confidence.',
];

/** A column that follows the verdict. */
export interface Column {
  heading: string;
  textOf: (stability: Stability) => string;
  /** Set for a column that counts the calls made under one condition. */
  condition?: Condition;
}

const MEASURES: Column[] = [
  {
    heading: 'calls',
    textOf: ({ conditions }) => String(Object.values(conditions).reduce((sum, { tried }) => sum + tried, 0) || NONE),
  },
  { heading: 'may vary', textOf: ({ bound }) => (bound === undefined ? NONE : `< ${percent(bound)}`) },
  { heading: 'moved', textOf: ({ drift }) => (drift === undefined ? NONE : figure(drift)) },
  { heading: 'closest call', textOf: callText },
  { heading: 'pinned', textOf: pinText },
];

/** Empty unless the run is of `check`. */
export function requestsIn({ scenarios, command }: Run): RequestResult[] {
  return command === 'check' ? scenarios.filter((result): result is RequestResult => result.request !== undefined) : [];
}

/** Those in which any request has something to show. */
export function columnsOf(results: readonly RequestResult[]): Column[] {
  const conditions = CONDITIONS.map((condition) => ({
    heading: condition === 'both' ? 'busy' : condition,
    textOf: (stability: Stability) => conditionText(stability, condition),
    condition,
  }));
  return [...conditions, ...MEASURES].filter(({ textOf }) => results.some(({ request }) => textOf(request) !== NONE));
}

export function verdictText(stability: Stability): string {
  const { cause } = stability;
  const shown = shownVerdictOf(stability);
  return shown === stability.verdict && cause && cause !== 'unknown' ? `${shown} (${cause})` : shown;
}

function shownVerdictOf({ verdict, fragile, pinned }: Stability): (typeof VERDICTS)[number] {
  if (pinned === 'changed' && verdict !== 'varies') return pinned;
  return fragile ? 'fragile' : verdict;
}

function conditionText({ conditions }: Stability, condition: Condition): string {
  const counts = conditions[condition];
  return !counts ? NONE : counts.differed === 0 ? '✓' : `${counts.differed}/${counts.tried}`;
}

function callText({ closestCall: call }: Stability): string {
  return call ? `${call.rough ? 'about ' : ''}${figure(call.margin)} at token ${call.position}` : NONE;
}

function pinText({ pinned, fromPin }: Stability): string {
  return fromPin ? `moved ${figure(fromPin)}` : pinned === 'same' || pinned === 'changed' ? pinned : NONE;
}

/** The cells of the table, its heading first. */
export function tableOf(shown: readonly RequestResult[], all: readonly RequestResult[]): string[][] {
  const columns = columnsOf(all);
  return [
    ['request', 'verdict', ...columns.map(({ heading }) => heading)],
    ...shown.map(({ id, request }) => [id, verdictText(request), ...columns.map(({ textOf }) => textOf(request))]),
  ];
}

/** "2 vary, 1 fragile, 5 stable". */
export function requestTallyOf(results: readonly RequestResult[]): string {
  const parts = VERDICTS.flatMap((verdict) => {
    const amount = amountOf(results, (stability) => shownVerdictOf(stability) === verdict);
    if (amount === 0) return [];
    return verdict === 'error'
      ? count(amount, verdict)
      : `${amount} ${verdict === 'varies' && amount > 1 ? 'vary' : verdict}`;
  });
  return parts.join(', ');
}

/** The verdict of a check that exits with this code. */
export function requestTitleOf(run: Run, code: number): string {
  const results = requestsIn(run);
  const fragile = amountOf(results, ({ verdict }) => verdict === 'fragile');
  const open = results.filter(
    ({ status, request }) => status === 'inconclusive' && request.verdict !== 'fragile',
  ).length;
  const others = run.scenarios.filter(({ request }) => !request);
  const [varying, unseeded, errors] = (['varies', 'unseeded', 'error'] as const).map((verdict) =>
    amountOf(results, (each) => each.verdict === verdict),
  );
  const changed = amountOf(results, ({ pinned }) => pinned === 'changed');
  const compared = changed + amountOf(results, ({ pinned }) => pinned === 'same');
  const ofAll = (amount: number): string => `${amount} of ${count(results.length, 'request')}`;
  const parts = [
    others.some(hasCrash) && 'a server died',
    others.some(({ status }) => status === 'error') && 'the check could not go on',
    compared > 0 && `${changed} of ${count(compared, 'text')} changed`,
    varying! > 0 && `${ofAll(varying!)} ${varying === 1 ? 'varies' : 'vary'}`,
    unseeded! > 0 && `${count(unseeded!, 'request')} ${unseeded === 1 ? 'is' : 'are'} unseeded`,
    errors! > 0 && `${count(errors!, 'request')} got no answer`,
    fragile > 0 && `${ofAll(fragile)} ${fragile === 1 ? 'is' : 'are'} fragile`,
    code === 0 && (results.length === 1 ? 'the request is stable' : `all ${results.length} requests are stable`),
    code === 3 && open > 0 && `inconclusive for ${ofAll(open)}`,
    code === 3 && open + fragile === 0 && 'inconclusive, since not all was compared',
  ];
  return capital(parts.filter(Boolean).join('; '));
}

function amountOf(results: readonly RequestResult[], holds: (stability: Stability) => unknown): number {
  return results.filter(({ request }) => holds(request)).length;
}
