// What is known to fail on b9222 or b10470. docs/findings.md has each, with the requests that confirm it.
import type { Pattern } from './array.js';

const DRAFTS_TAKEN_BACK = { drafts: /model|n-grams/, model: /recurrent|hybrid|delta-net/ };

export const KNOWN_PAIRS: Record<string, Pattern> = {
  'adaptive-p with drafts that are taken back': { ...DRAFTS_TAKEN_BACK, shaping: /^adaptive/ },
  'a penalty with drafts that are taken back': { ...DRAFTS_TAKEN_BACK, shaping: /penalty|^dry/ },
};

export const KNOWN_HISTORIES: Record<string, Pattern> = {};
