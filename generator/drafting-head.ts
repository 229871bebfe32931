// Only one model has a drafting head, so it would be a poor column in the covering array.
import { OPTIONS } from '../support/backends/llama/options.js';
import { validValuesOf, wordsFor } from '../support/backends/llama/settings.js';
import { everyRow } from './array.js';
import { AS_PLAIN, type Outline, quoted, type ExampleRow, TOGETHER, tokenPrompt } from './gherkin.js';

const GROUPS = ['batches', 'kernels', 'caches'];
const LAYOUTS = ['split', 'unified'];
const SET_UP = [
  'Given the generated model "delta-net-mtp"',
  'Given "draft-mtp" speculation drafts up to 3 tokens',
  'Given 3 slots',
  'Given a <layout> KV cache',
];

const request = (ranges: string, limit: number | string): string[] =>
  tokenPrompt(ranges, `{"temperature": 0, "n_predict": ${limit}}`);

export function draftingHeadOutlines(): Outline[] {
  return [withEachSetting(), outOfStep()];
}

/** A prompt of more than 4 tokens takes two decodes, so one request drafts while the next is still being read. */
function outOfStep(): Outline {
  const rowsOf = (first: string[], second: string[], limit: string[]): ExampleRow[] =>
    everyRow({ layout: LAYOUTS, first, second, limit });
  return {
    name: 'A drafting head, for requests that are out of step',
    steps: [
      ...SET_UP,
      ...request('1-<first>', '<limit>'),
      ...request('1001-<second>', 8),
      ...request('2001-2052', 1),
      TOGETHER,
      AS_PLAIN,
      'Then drafts were made',
    ],
    rows: rowsOf(['3'], ['1004', '1005'], ['3']),
    exhaustive: rowsOf(['2', '3', '6'], ['1004', '1005', '1006'], ['2', '3', '4']),
  };
}

function withEachSetting(): Outline {
  const rowsOf = (exhaustive: boolean): ExampleRow[] =>
    OPTIONS.filter(({ group, fields }) => GROUPS.includes(group!) && !fields)
      .flatMap((option) =>
        (exhaustive ? validValuesOf(option) : (option.values ?? []).slice(0, 1)).map((value) =>
          quoted(wordsFor(option, value)),
        ),
      )
      .flatMap((flags) => LAYOUTS.map((layout) => ({ layout, flags })));
  return {
    name: 'A drafting head, in company',
    steps: [
      ...SET_UP,
      'Given the server flags "<flags>"',
      ...request('1-18', 2),
      ...request('1001-1013', 8),
      ...request('2001-2075', 1),
      TOGETHER,
      AS_PLAIN,
      'Then drafts were made',
    ],
    rows: rowsOf(false),
    exhaustive: rowsOf(true),
  };
}
