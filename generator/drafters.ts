// Each kind of speculation, set up so that it drafts on a short text.
import type { ExampleRow } from './gherkin.js';

const LONGEST = 16;

/** These look for the last `match` tokens earlier in the text. */
export function drafters(match: number): Record<string, ExampleRow> {
  const lookup = (kind: string, flags: string): ExampleRow => ({
    drafts: `"${kind}" speculation drafts up to ${LONGEST} tokens`,
    flags,
  });
  const sizes = (kind: string): string => `--spec-${kind}-size-n ${match} --spec-${kind}-size-m ${LONGEST}`;
  const sized = (kind: string): ExampleRow => lookup(kind, sizes(kind));
  const mod = `--spec-ngram-mod-n-match ${match} --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max ${LONGEST}`;
  return {
    'a draft model': { drafts: `the model drafts up to ${LONGEST} tokens for itself`, flags: '' },
    'a drafting head': { model: 'delta-net-mtp', drafts: '"draft-mtp" speculation drafts up to 3 tokens', flags: '' },
    'ngram-simple': sized('ngram-simple'),
    'ngram-map-k': sized('ngram-map-k'),
    // Some builds size this one by the other's flags, which the limits feature finds.
    'ngram-map-k4v': lookup('ngram-map-k4v', `${sizes('ngram-map-k')} ${sizes('ngram-map-k4v')}`),
    'ngram-mod': lookup('ngram-mod', mod),
  };
}

export const DRAFTER_SET_UP = [
  'Given the generated model "<model>"',
  'Given <drafts>',
  'Given the server flags "<flags>"',
];
