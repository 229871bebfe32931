// Histories that are aimed at the places where the server keeps checkpoints.
import { everyRow } from './array.js';
import { DRIFT_ASIDE, IN_TURN, type Outline, PREPARES, type ExampleRow, tokenPrompt } from './gherkin.js';

export const MEMORIES = ['small', 'sliding-window', 'recurrent', 'hybrid', 'delta-net', 'attention-sinks', 'Q4_0'];
/** These go back by checkpoints, where what a request leaves behind depends most on the order. */
export const CHECKPOINTED = ['sliding-window', 'delta-net'];

/** So many tokens take a sliding window past all that its cache held, so only a checkpoint can bring that back. */
export const PAST_THE_WINDOW = 300;
export const LONG_ANSWER = [`Given it has {"n_predict": ${PAST_THE_WINDOW}}`, PREPARES];

export function checkpointOutlines(): Outline[] {
  return [...afterLongAnswers(), afterUnrelated()];
}

function afterLongAnswers(): Outline[] {
  const judged = [...tokenPrompt('<last>'), IN_TURN, DRIFT_ASIDE, 'Then a used slot was taken'];
  const model = 'Given the generated model "<model>"';
  const near = (models: string[], backs: number[]): ExampleRow[] =>
    models.flatMap((each) =>
      backs.map((back) => ({ case: `${each}, ${back} back`, model: each, last: `1-${100 - back} 1001-1003` })),
    );
  // The first prompt has checkpoints at 80 and 96. The second parts from it before, between or after them.
  const twice = (models: string[]): ExampleRow[] =>
    models.flatMap((each) =>
      [70, 85, 98].flatMap((parting) =>
        [2, 12, 30, 60].map((further) => ({
          case: `${each}, at ${parting} and ${further} later`,
          model: each,
          second: `1-${parting} 1001-1080`,
          last: `1-${parting} 1001-${1000 + further} 2001-2002`,
        })),
      ),
    );
  return [
    {
      name: 'A branch at each side of a checkpoint, after a long answer',
      steps: [model, 'Given a prompt of the tokens "1-100"', ...LONG_ANSWER, ...judged],
      rows: near(CHECKPOINTED, [0, 1, 3, 4, 5, 6, 19, 20, 21, 22]),
      exhaustive: near(
        MEMORIES,
        Array.from({ length: 40 }, (_, back) => back),
      ),
    },
    {
      name: 'A branch of a branch, after a long answer',
      steps: [
        model,
        'Given a prompt of the tokens "1-100"',
        PREPARES,
        ...tokenPrompt('<second>'),
        ...LONG_ANSWER,
        ...judged,
      ],
      rows: twice(CHECKPOINTED),
      exhaustive: twice(MEMORIES),
    },
  ];
}

/** Prompts of 5 and 21 tokens leave a checkpoint at their first token, and the second is too short to leave any. */
function afterUnrelated(): Outline {
  const rowsOf = (model: string[], length: string[]): ExampleRow[] =>
    everyRow({ model, length, shared: ['1001-1001', '1001-1002'] });
  return {
    name: 'A short prompt is rewound after an unrelated one',
    steps: [
      'Given the generated model "<model>"',
      ...['1-<length>', '1001-1003', '<shared> 2001-2002'].flatMap((ranges) => tokenPrompt(ranges)),
      IN_TURN,
      DRIFT_ASIDE,
      'Then a used slot was taken',
    ],
    rows: rowsOf(CHECKPOINTED, ['4', '5', '6', '22']),
    exhaustive: rowsOf(MEMORIES, ['1', '3', '4', '5', '6', '7', '20', '21', '22', '23']),
  };
}
