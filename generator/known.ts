// What is known to fail on b9222 or b10470. docs/findings.md has each, with the requests that confirm it.
import type { Pattern } from './array.js';

const DRAFTS_TAKEN_BACK = { drafts: /model|n-grams/, model: /recurrent|hybrid|delta-net/ };

export const KNOWN_PAIRS: Record<string, Pattern> = {
  'adaptive-p with drafts that are taken back': { ...DRAFTS_TAKEN_BACK, shaping: /^adaptive/ },
  'a penalty with drafts that are taken back': { ...DRAFTS_TAKEN_BACK, shaping: /penalty|^dry/ },
};

/** The exhaustive array leaves these out. values.feature has a batch that is too small in a row of its own. */
export const KNOWN_EDGE_PAIRS: Record<string, Pattern> = {
  'a batch of 1': { batches: /^-b 1$/ },
  'a batch of 2 for more slots': { batches: /^-b 2$/, slots: /^(?![12]$)/ },
  'a batch of 32 for more slots': { batches: /^-b 32$/, slots: /33/ },
  'a batch of 2 with drafts': { batches: /^-b 2$/, drafts: /model|n-grams/ },
};

const EXACTLY_HELD = { model: /recurrent|hybrid|delta-net/, limit: /1/ };

export const KNOWN_HISTORIES: Record<string, Pattern> = {
  'exactly what the slot holds, second': { ...EXACTLY_HELD, second: /again/ },
  'exactly what the slot holds, third': { ...EXACTLY_HELD, second: /^(?!again)/, third: /again/ },
  'exactly what the slot holds, cut to it': { ...EXACTLY_HELD, length: /^2$/, second: /two tokens/ },
  'the size of the warm-up, first': { model: /sinks/, length: /^2$/ },
  'the size of the warm-up, second': { model: /sinks/, second: /two tokens/ },
  'the size of the warm-up, third': { model: /sinks/, third: /two tokens/ },
};
