import { shippedText } from '../core/package.js';
import type { Recipe } from '../core/recipe.js';
import type { Metadata } from './gguf.js';

export const END_TOKEN = 2;
export const FIRST_BYTE_TOKEN = 3;
export const FIRST_PIECE_TOKEN = FIRST_BYTE_TOKEN + 256;
/** Control tokens for infill, or a script's tokens, follow the pieces, so that every other token keeps its id. */
export const LAST_PIECE_TOKEN = 511;

const TOKEN_TYPE = { normal: 1, unknown: 2, control: 3, userDefined: 4, byte: 6 };

// SentencePiece reaches a piece only by joining two shorter ones, so each cluster ends in an onset of its own.
const ONSETS = 'b c d f g h j k l m n p r s t v w y z br ch sh st th tr'.split(' ');
const SYLLABLES = ONSETS.flatMap((onset) => ['a', 'e', 'i', 'o', 'u'].map((vowel) => onset + vowel));
const PIECES = [...SYLLABLES, ...SYLLABLES.map((syllable) => `▁${syllable}`), '▁', ',', '.'];

/** Characters of two, three and four bytes. */
const WIDE_PIECES = ['ß', ...characters('α', 24), ...characters('あ', 25), ...characters('🐀', 25)];
const INFILL_ROLES = ['pre', 'suf', 'mid', 'pad', 'rep', 'sep'];

// Servers without Jinja recognise ChatML by its markers, and then give the same prompt as this does.
const CHAT_TEMPLATE =
  "{% for message in messages %}{{ '<|im_start|>' + message['role'] + '\\n' + message['content'] + '<|im_end|>\\n' }}" +
  "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}";

/** Three control tokens, the 256 bytes, then syllables, so that output can be read. */
export function tokensOf({ vocabulary, script = [] }: Recipe): string[] {
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
  const pieces =
    vocabulary === 'multi-byte' ? PIECES.toSpliced(SYLLABLES.length, WIDE_PIECES.length, ...WIDE_PIECES) : PIECES;
  const infill = vocabulary === 'infill' ? INFILL_ROLES.map((role) => `<|infill_${role}|>`) : [];
  return [...new Set(['<unk>', '<s>', '</s>', ...bytes, ...pieces, ...infill, ...script.flat()])];
}

/** The vocabulary as a SentencePiece tokeniser. */
export function vocabularyMetadata(recipe: Recipe): Metadata {
  const tokens = tokensOf(recipe);
  const infillRoles = recipe.vocabulary === 'infill' ? INFILL_ROLES : [];
  return {
    'tokenizer.ggml.model': 'llama',
    'tokenizer.ggml.tokens': { strings: tokens },
    'tokenizer.ggml.scores': { floats: tokens.map((_, id) => Math.min(0, FIRST_PIECE_TOKEN - 1 - id)) },
    'tokenizer.ggml.token_type': { integers: tokens.map((token, id) => typeOfToken(token, id, recipe)) },
    'tokenizer.ggml.unknown_token_id': 0,
    'tokenizer.ggml.bos_token_id': 1,
    'tokenizer.ggml.eos_token_id': END_TOKEN,
    'tokenizer.ggml.add_bos_token': true,
    'tokenizer.ggml.add_eos_token': recipe.architecture === 'bert',
    ...Object.fromEntries(
      infillRoles.map((role, index) => [`tokenizer.ggml.fim_${role}_token_id`, LAST_PIECE_TOKEN + 1 + index]),
    ),
    'tokenizer.chat_template': recipe.template
      ? shippedText(`fixtures/templates/${recipe.template}.jinja`)
      : CHAT_TEMPLATE,
    // With a space before it, the server's tokens for a tag would never be the model's.
    ...(recipe.template && { 'tokenizer.ggml.add_space_prefix': false }),
  };
}

function typeOfToken(token: string, id: number, { script }: Recipe): number {
  // A whole tag is one token wherever it stands, in a prompt too.
  if (script && id > LAST_PIECE_TOKEN) return /^<[^<>]+>$/.test(token) ? TOKEN_TYPE.userDefined : TOKEN_TYPE.normal;
  if (id === 0) return TOKEN_TYPE.unknown;
  if (id < FIRST_BYTE_TOKEN || id > LAST_PIECE_TOKEN) return TOKEN_TYPE.control;
  return id < FIRST_PIECE_TOKEN ? TOKEN_TYPE.byte : TOKEN_TYPE.normal;
}

function characters(first: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => String.fromCodePoint(first.codePointAt(0)! + index));
}
