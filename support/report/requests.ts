// What every report says of a user's own requests.
import type { Result, Run } from '../core/run.js';
import { type Condition, CONDITIONS, type Standing } from '../core/survey.js';
import { hasCrash } from '../core/verdict.js';
import { capital, count, figure } from '../core/wording.js';

export type RequestResult = Result & { request: Standing };

const VERDICTS: Standing['verdict'][] = ['varies', 'unseeded', 'error', 'inconclusive', 'stable'];

export const TABLE_KEY = [
  'A fraction counts the calls that gave another text, and "both" is company with a warm cache.',
  'The closest call is how far a logprob must move to change a token. A fragile text held, though they moved more.',
];

/** Empty unless the run is of `check`. */
export function requestsIn({ scenarios, command }: Run): RequestResult[] {
  return command === 'check' ? scenarios.filter((result): result is RequestResult => result.request !== undefined) : [];
}

/** Those in which any request was tried. */
export function conditionsIn(results: readonly RequestResult[]): Condition[] {
  return CONDITIONS.filter((condition) => results.some(({ request }) => request.conditions[condition]));
}

export function verdictText({ verdict, cause, fragile, pinned }: Standing): string {
  const kind = cause === 'unknown' ? undefined : cause;
  const words = [kind ? `${verdict} (${kind})` : verdict, fragile && 'fragile', pinned === 'changed' && 'changed'];
  return words.filter(Boolean).join(', ');
}

export function conditionText({ conditions }: Standing, condition: Condition): string {
  const counts = conditions[condition];
  return !counts ? '–' : counts.differed === 0 ? '✓' : `${counts.differed}/${counts.tried}`;
}

export function callText({ closestCall: call }: Standing): string {
  return call ? `${call.rough ? 'about ' : ''}${figure(call.margin)} at token ${call.position}` : '–';
}

/** The cells of the table, its heading first. */
export function tableOf(shown: readonly RequestResult[], all: readonly RequestResult[]): string[][] {
  const conditions = conditionsIn(all);
  return [
    ['request', 'verdict', ...conditions, 'closest call'],
    ...shown.map(({ id, request }) => [
      id,
      verdictText(request),
      ...conditions.map((each) => conditionText(request, each)),
      callText(request),
    ]),
  ];
}

/** "2 vary, 6 stable (1 of them fragile)". */
export function requestTallyOf(results: readonly RequestResult[]): string {
  const parts = VERDICTS.flatMap((verdict) => {
    const amount = amountOf(results, (standing) => standing.verdict === verdict);
    if (amount === 0) return [];
    return verdict === 'error'
      ? count(amount, verdict)
      : `${amount} ${verdict === 'varies' && amount > 1 ? 'vary' : verdict}`;
  });
  const fragile = amountOf(results, (standing) => standing.fragile && standing.verdict === 'stable');
  return parts.join(', ') + (fragile > 0 ? ` (${fragile} of them fragile)` : '');
}

/** The verdict of a check that exits with this code. */
export function requestTitleOf(run: Run, code: number): string {
  const results = requestsIn(run);
  const open = results.filter(({ status }) => status === 'inconclusive').length;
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
    code === 0 && (results.length === 1 ? 'the request is stable' : `all ${results.length} requests are stable`),
    code === 3 && (open > 0 ? `inconclusive for ${ofAll(open)}` : 'inconclusive, since not all was compared'),
  ];
  return capital(parts.filter(Boolean).join('; '));
}

function amountOf(results: readonly RequestResult[], holds: (standing: Standing) => unknown): number {
  return results.filter(({ request }) => holds(request)).length;
}
