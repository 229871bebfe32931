import { SMALL } from './in-process.js';

const TWO = [
  SMALL,
  'And 8 max tokens to predict',
  'And 2 prompts "Hello"',
  'When the requests are sent one after another',
];

/** The steps of quick scenarios, whose outcomes depend on no CPU and no bug. */
export const PASSING = [...TWO, 'Then all predictions are equal'];
export const FAILING = [...TWO, 'Then all predictions are different'];
export const INCONCLUSIVE = [...PASSING, 'And drafts were accepted'];
export const GATED = [
  SMALL,
  'And 2 slots',
  'And 8 max tokens to predict',
  'And 3 prompts "Hello"',
  'When the requests start together',
  'Then every reply is whole',
];
