// The expected and the actual value of a finding, read from the replies that its witness names.
import { recordedBackend } from '../backends/recorded.js';
import { sameUnit } from '../checkers/characters.js';
import { isPlaceholder } from '../checkers/difference.js';
import type { Bundle } from '../core/bundle.js';
import type { Answer, Parsed } from '../core/history.js';
import { asObject } from '../core/json.js';
import { isFatal } from '../core/verdict.js';
import type { Reading } from '../core/witness.js';
import { shorten } from '../core/wording.js';

const LONGEST_VALUE = 400;

type Reader = (answers: Answer[], parsed: Parsed, bundle: Bundle) => unknown;

const sum = (answers: Answer[], size: (answer: Answer) => number): number =>
  answers.reduce((total, answer) => total + size(answer), 0);
const textOf = (answers: Answer[]): string => answers.map(({ text }) => text).join('');
const numbersOf = (answers: Answer[]): number[] =>
  answers.flatMap(
    ({ vector, steps }) => vector ?? steps.flatMap((step) => [step, ...step.top].map(({ logprob }) => logprob)),
  );

const READERS: Record<Reading['part'], Reader> = {
  error: (_, { refusal, malformed }) => (refusal ? `${refusal.status}: ${refusal.message}` : (malformed ?? 'cut off')),
  text: textOf,
  spelling: (answers) => answers.flatMap(({ steps }) => steps.map(({ text }) => text)).join(''),
  logprobs: numbersOf,
  vector: numbersOf,
  'reported tokens': (answers) => answers.at(-1)?.generated,
  'token ids': (answers) => sum(answers, ({ tokens = [] }) => tokens.length),
  'probability lists': (answers) => sum(answers, ({ steps }) => steps.filter(({ top }) => top.length > 0).length),
  placeholders: (answers) => sum(answers, ({ steps }) => steps.filter(isPlaceholder).length),
  'non-numbers': (answers) => numbersOf(answers).filter((value) => !Number.isFinite(value)).length,
  indexes: (answers) => answers.map(({ index }) => index).join(' '),
  'whole streams': (_, { malformed }) => `a reply that ${malformed}`,
  'endings at the limit': (answers) => answers.filter(({ finish }) => finish === 'limit').length,
  prompt: (answers) => answers[0]?.echo?.prompt,
  thought: (answers) => answers[0]?.parts?.thought,
  content: (answers) => answers[0]?.parts?.content,
  'call names': (answers) => answers[0]?.parts?.calls.map(({ name }) => name).join(''),
  'call arguments': (answers) => answers[0]?.parts?.calls.map((call) => call.arguments).join(''),
  'endings with calls': (answers) => answers.filter(({ parts }) => parts?.ending === 'calls').length,
  'prompt tokens': (answers) => answers[0]?.promptTokens,
  'tokens that it computes': (answers) => answers[0]?.computedTokens,
  'tokens that it reuses': (answers) => answers[0]?.cachedTokens,
  'tokens that it drafts': (answers) => answers[0]?.drafts ?? 0,
  'tokens that it accepts': (answers) => answers[0]?.acceptedDrafts ?? 0,
  'tokens that it leaves': (answers) => answers[0]?.heldTokens,
  seed: (answers) => answers[0]?.echo?.seed,
  slots: (_answers, _parsed, { history }) => history.launches.findLast(({ purpose }) => purpose === 'plan')?.slots,
};

export function valuesOf(bundle: Bundle): { expected: string; actual: string } {
  const { kind, witness, summary } = bundle.result.finding!;
  if (!witness) {
    const expected = isFatal({ kind })
      ? 'Every request is answered or refused, and the server goes on.'
      : 'The check holds.';
    return { expected, actual: summary };
  }
  const { got, differ, bound, within } = witness;
  const actual = read(got, bundle);
  const other = typeof witness.expected === 'object' ? read(witness.expected, bundle) : undefined;
  const margin = within ? `, give or take ${Number(within.toPrecision(2))}` : '';
  const apart =
    other && !differ && ['logprobs', 'vector'].includes(got.part) && widestGap(other.answers[0], actual.answers[0]);
  if (apart)
    return { expected: `${apart.what}: ${apart.values[0]}${margin}`, actual: `${apart.what}: ${apart.values[1]}` };

  const shown = (value: unknown): string => shorten(JSON.stringify(value ?? null), LONGEST_VALUE);
  const wanted = other ? other.value : witness.expected;
  const expected =
    got.occurrencesOf === undefined
      ? got.part === 'error' && !differ
        ? 'none'
        : `${differ ? 'anything but ' : bound ? `${bound} ` : ''}${shown(wanted)}`
      : `${wanted === 1 ? 'holds' : 'lacks'} ${shown(got.occurrencesOf)}`;
  const value = got.part === 'error' && differ ? 'none' : shown(actual.value);
  return { expected: `${got.part}: ${expected}`, actual: `${got.part}: ${value}` };
}

function read({ part, exchange = -1, answer, field }: Reading, bundle: Bundle): { value: unknown; answers: Answer[] } {
  const found = bundle.history.exchanges[exchange];
  const body = asObject(found?.body);
  // The history does not hold a request's method, and a GET has no body.
  const method = Object.keys(body).length === 0 && typeof found?.body === 'object' ? ('GET' as const) : undefined;
  const request = { route: found?.path ?? '', method, body, judgedField: field };
  const parsed = found ? recordedBackend(bundle.server, 'The bundle').read(request, found) : { answers: [] };
  const answers = parsed.answers.filter(({ index }) => index === (answer ?? index));
  return { value: READERS[part](answers, parsed, bundle), answers };
}

/** The one number that differs most, up to the token at which the texts part. */
function widestGap(a?: Answer, b?: Answer): { what: string; values: [number, number] } | undefined {
  if (!a || !b) return undefined;
  const parting = a.steps.findIndex((step, place) => !b.steps[place] || !sameUnit(step, b.steps[place]));
  const pairs = a.vector
    ? a.vector.map((value, place) => ({ what: `value ${place}`, values: [value, b.vector?.[place]] }))
    : a.steps.slice(0, parting < 0 ? undefined : parting + 1).flatMap((step, place) =>
        step.top.map((candidate) => ({
          what: `logprob of ${JSON.stringify(candidate.text)} at token ${place}`,
          values: [candidate.logprob, b.steps[place]?.top.find((twin) => sameUnit(twin, candidate))?.logprob],
        })),
      );
  const sizeOf = ({ values: [x, y] }: (typeof pairs)[number]): number => (y === undefined ? 0 : Math.abs(x! - y));
  const widest = pairs.reduce(
    (most, pair) => (sizeOf(pair) > sizeOf(most) ? pair : most),
    pairs[0] ?? { what: '', values: [] },
  );
  return sizeOf(widest) > 0 ? { what: widest.what, values: widest.values as [number, number] } : undefined;
}
