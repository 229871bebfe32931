import type { Metadata } from './gguf.js';

export const VOCABULARY_SIZE = 512;
export const END_TOKEN = 2;
export const FIRST_BYTE_TOKEN = 3;
export const FIRST_PIECE_TOKEN = FIRST_BYTE_TOKEN + 256;

const TOKEN_TYPE = { normal: 1, unknown: 2, control: 3, byte: 6 };

// SentencePiece reaches a piece only by joining two shorter ones, so each cluster ends in an onset of its own.
const ONSETS = 'b c d f g h j k l m n p r s t v w y z br ch sh st th tr'.split(' ');
const SYLLABLES = ONSETS.flatMap((onset) => ['a', 'e', 'i', 'o', 'u'].map((vowel) => onset + vowel));
const PIECES = [...SYLLABLES, ...SYLLABLES.map((syllable) => `▁${syllable}`), '▁', ',', '.'];

// Servers without Jinja recognise ChatML by its markers, and then give the same prompt as this does.
const CHAT_TEMPLATE =
  "{% for message in messages %}{{ '<|im_start|>' + message['role'] + '\\n' + message['content'] + '<|im_end|>\\n' }}" +
  "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}";

/** A SentencePiece vocabulary: three control tokens, the 256 bytes, then syllables, so that output can be read. */
export function vocabularyMetadata(): Metadata {
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
  const tokens = ['<unk>', '<s>', '</s>', ...bytes, ...PIECES];
  return {
    'tokenizer.ggml.model': 'llama',
    'tokenizer.ggml.tokens': { strings: tokens },
    'tokenizer.ggml.scores': {
      floats: tokens.map((_, id) => (id < FIRST_PIECE_TOKEN ? 0 : FIRST_PIECE_TOKEN - 1 - id)),
    },
    'tokenizer.ggml.token_type': { integers: tokens.map((_, id) => typeOfToken(id)) },
    'tokenizer.ggml.unknown_token_id': 0,
    'tokenizer.ggml.bos_token_id': 1,
    'tokenizer.ggml.eos_token_id': END_TOKEN,
    'tokenizer.ggml.add_bos_token': true,
    'tokenizer.ggml.add_eos_token': false,
    'tokenizer.chat_template': CHAT_TEMPLATE,
  };
}

function typeOfToken(id: number): number {
  if (id === 0) return TOKEN_TYPE.unknown;
  if (id < FIRST_BYTE_TOKEN) return TOKEN_TYPE.control;
  return id < FIRST_PIECE_TOKEN ? TOKEN_TYPE.byte : TOKEN_TYPE.normal;
}
