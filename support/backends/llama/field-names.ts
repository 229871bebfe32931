// The server ignores a field that it does not know, and says nothing.
import { isSlip, nearest, unlikeness } from '../../core/nearest.js';
import { shorten } from '../../core/wording.js';
import { optionOf, OPTIONS } from './options.js';

/** These are no settings, and have no row in the table: they carry a route's input, or are accepted and passed over. */
const WITHOUT_ROW = `content input instructions system stop_sequences thinking reasoning metadata previous_response_id
  encoding_format image_data t_max_prompt_ms user`.split(/\s+/);
const KNOWN = [...OPTIONS.flatMap(({ fields = [] }) => fields), ...WITHOUT_ROW];
/** Enough for two slips in "temperature", and too little to take vLLM's "min_tokens" for "max_tokens". */
const MISSPELT_UP_TO = 0.15;

export interface StrangeField {
  /** A sentence, which names the nearest known field. */
  account: string;
  /** It is so near a known field that it is hardly one of a fork's, or of another server's. */
  misspelt: boolean;
}

/** Undefined for a field that some build knows. */
export function strangeField(name: string): StrangeField | undefined {
  if (KNOWN.includes(name) || /^speculative(\.|$)/.test(name)) return undefined;
  const meant = optionOf(`--${name}`)?.fields?.[0] ?? KNOWN.find((known) => isSlip(name, known));
  const closest = meant ?? nearest(name, KNOWN)!;
  return {
    account: `no build knows the field ${JSON.stringify(shorten(name, 80))}; the nearest is "${closest}".`,
    misspelt: meant !== undefined || unlikeness(name, closest) <= MISSPELT_UP_TO,
  };
}
