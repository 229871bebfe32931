import type { Recipe } from '../core/recipe.js';
import { END_TOKEN, FIRST_BYTE_TOKEN, FIRST_PIECE_TOKEN, LAST_PIECE_TOKEN, tokensOf } from './vocabulary.js';

/**
 * What random weights cannot be trusted with: which token may follow which. The last token puts the model in one of a
 * few states. Each state has an embedding channel that no layer reads or writes, so it reaches the output head intact
 * and acts there as a bias.
 */
export interface Steering {
  states: number;
  stateAfter: (token: number) => number;
  bias: (state: number, token: number) => number;
}

/** Rules a token out at any usual temperature, yet leaves it a finite logprob for a grammar or a bias to act on. */
const BARRED = -40;
/** Three lead bytes compete with 253 pieces. */
const LEAD_BYTE_BIAS = 3;

/**
 * A state is the number of bytes that the character still lacks. Each byte appears at one distance from the end only,
 * so the last token tells that number: C3 Ax is à to ï, E2 98 Ax is ☠ to ☯, and F0 9F 98 Ax is 😠 to 😯.
 */
const BYTES_IN_STATE = [[0xc3, 0xe2, 0xf0], Array.from({ length: 16 }, (_, index) => 0xa0 + index), [0x98], [0x9f]];
const STATE_AFTER_BYTE: Record<number, number> = { 0xc3: 1, 0x98: 1, 0xe2: 2, 0x9f: 2, 0xf0: 3 };

/** A script's biases count about four times over, since its layers add little to the residual stream. */
const SCRIPT_BIAS = { eachBranch: -0.8, earlyEnd: -4, otherPiece: -6, otherByte: -10 };

export function steeringOf(recipe: Recipe): Steering {
  const { vocabulary, endBias = BARRED } = recipe;
  if (recipe.script) return scripted(recipe.script, tokensOf(recipe));
  const betweenCharacters = (token: number): number => {
    if (token === END_TOKEN) return endBias;
    return token >= FIRST_PIECE_TOKEN && token <= LAST_PIECE_TOKEN ? 0 : BARRED;
  };
  if (vocabulary !== 'multi-byte')
    return { states: 1, stateAfter: () => 0, bias: (_, token) => betweenCharacters(token) };
  return {
    states: BYTES_IN_STATE.length,
    stateAfter: (token) => STATE_AFTER_BYTE[token - FIRST_BYTE_TOKEN] ?? 0,
    bias: (state, token) => {
      const fits = BYTES_IN_STATE[state]!.includes(token - FIRST_BYTE_TOKEN);
      if (state === 0) return fits ? LEAD_BYTE_BIAS : betweenCharacters(token);
      return fits ? 0 : BARRED;
    },
  };
}

/** A state is the step that comes next. A token that stands twice leads back, and any other leads to the start. */
function scripted(script: NonNullable<Recipe['script']>, tokens: string[]): Steering {
  const steps = script.map((step) => [step].flat().map((piece) => tokens.indexOf(piece)));
  return {
    states: steps.length + 1,
    stateAfter: (token) => steps.findIndex((step) => step.includes(token)) + 1,
    bias: (state, token) => {
      const rank = (steps[state] ?? [END_TOKEN]).indexOf(token);
      if (rank >= 0) return rank * SCRIPT_BIAS.eachBranch;
      if (token === END_TOKEN) return SCRIPT_BIAS.earlyEnd;
      return token < FIRST_PIECE_TOKEN ? SCRIPT_BIAS.otherByte : SCRIPT_BIAS.otherPiece;
    },
  };
}
