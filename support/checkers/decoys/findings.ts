// What the runs with decoys show, as findings.
import { failed, type Verdict } from '../../core/verdict.js';
import { capital, count } from '../../core/wording.js';
import type { Checker, Terms } from '../checker.js';
import { diagnose, observation } from '../diagnose.js';
import { differenceOf, measure } from '../difference.js';
import type { Again, Pair } from '../pairs.js';
import { shouldMatch } from '../witness.js';
import type { Cast, OtherRequest } from './cast.js';
import { sharedStart } from './swap.js';

const SHOWN = { tokens: 6, requests: 32, names: 8 };

export function leakFinding(pair: Pair, victim: string, cast: Cast, sources: OtherRequest[]): Verdict {
  const { expected, actual } = pair;
  const measured = measure(expected.answer, actual.answer);
  const decoys = cast.decoysFor(sources)!;
  const rows = cast.others.map((other) => {
    const swapped = decoys[sources.indexOf(other)];
    return {
      request: victim.startsWith(`${other.observed.label},`) ? 'the other inputs of its request' : other.observed.label,
      real: contentOf(other, other.prompts, swapped, cast.words[0]),
      decoy: swapped ? contentOf(other, swapped, other.prompts, cast.words[1]) : 'the same',
      leaked: swapped !== undefined,
    };
  });
  const leaked = rows.filter((row) => row.leaked);
  const names = leaked.slice(0, SHOWN.names).map(({ request }) => request);
  const source =
    names.length > 1
      ? `one or more of ${names.join(', ')}${leaked.length > names.length ? ' and others' : ''}`
      : names[0]!;
  const kind = measured.compared && measured.largest === 0 ? 'sampler' : 'state';
  return failed(kind, 'dependence', `${capital(victim)} depends on ${source}.`, {
    details: [
      observation(pair, measured),
      ...leaked
        .slice(0, 1)
        .map(({ request, real, decoy }) => `${capital(request)} held ${real} in one run, and ${decoy} in the other.`),
      'The two runs have the same lengths, cached tokens and schedule, and each repeats bit for bit. Float rounding cannot cause that.',
    ],
    difference: differenceOf(expected, actual),
    decoys: [...leaked, ...rows.filter((row) => !row.leaked)].slice(0, SHOWN.requests),
    spans: actual.observed.wave?.spans,
    witness: shouldMatch(expected, actual, 0),
  });
}

// oxlint-disable-next-line require-yield -- these passes are not the plan's, so no experiment can make them again
const never: Again = function* () {
  return undefined;
};

/** A finding for a difference that arithmetic does not explain; with `exact`, for any. */
export function* beyondDrift(pair: Pair, summary: string, terms: Terms, exact = false): Checker<Verdict | undefined> {
  const { expected, actual } = pair;
  const { kind, cause, details, difference } = yield* diagnose(
    pair,
    measure(expected.answer, actual.answer),
    never,
    terms,
  );
  if (kind === 'drift' && !exact) return undefined;
  const witness = shouldMatch(expected, actual, exact ? 0 : difference.tolerance!);
  return failed(kind, cause, summary, { details, difference, witness });
}

/** The prompts from where they part from their twins, and what was generated. */
function contentOf(
  { length }: OtherRequest,
  prompts: OtherRequest['prompts'],
  twins: OtherRequest['prompts'] = [],
  word?: number,
): string {
  const shown = prompts.flatMap((prompt, index) => {
    if (!prompt) return [];
    const from = twins[index] ? sharedStart(prompt, twins[index]) : 0;
    const ids = prompt.slice(from, from + SHOWN.tokens).join(' ') + (prompt.length > from + SHOWN.tokens ? ' …' : '');
    return `[${[from > 0 && `${count(from, 'token')} kept`, ids].filter(Boolean).join(', ')}]`;
  });
  return [shown.slice(0, SHOWN.names).join(' '), ...(length > 0 ? [`${length} × ${word} generated`] : [])].join(
    ' with ',
  );
}
