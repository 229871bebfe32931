// Every field of a reply, whether or not a reader knows it, so that a comparison misses none.
import type { ReplyDescription } from '../../core/backend.js';
import { sha256 } from '../../core/hash.js';
import type { Observed } from '../../core/history.js';
import { asNumber, isObject, type Json } from '../../core/json.js';
import { masked } from '../../core/secrets.js';
import { readMessages } from '../shared/readers/messages.js';
import { optionOf, OPTIONS, withValues } from './options.js';

/** Names, times and sizes of files; the echo of the request; and the floats, which are compared as drift allows. */
const NOISE =
  /^(created|\w+_at|\w+_ms|\w+_per_second|call_id|item_id|id_task|system_fingerprint|model|n_written|n_read|total_bytes|generation_settings|logprob|prob|score|relevance_score)$/;
/** Only the lengths of these are kept. */
const LISTS = /^(top_logprobs|top_probs|embedding)$/;
const CACHED = /(^|\.)(cache_n|cached_tokens|cache_read_input_tokens)$/;
const ACCEPTED = /(^|\.)draft_n_accepted$/;
const WORK = /(^|\.)(prompt_n|draft_n|prompt_progress\.\w+|usage\.input_tokens)$/;
/** Drift may move a candidate across a sampler's cut-off, or reverse two scores. */
const BY_LAST_BITS = /(^|\.)(top_probs|results\.index|results\.text)$/;
/** These keep every token's state, so the server can go back to any. */
const REWINDING = ['llama', 'bert', 'deepseek2'];
const SHOWN_CHARACTERS = 32;
/** Every request or launch has these. */
const COMMONPLACE = ['-m', '-np', '-c', '-t'];

export function describeReply(observed: Observed): ReplyDescription {
  const { request, refusal } = observed;
  const { model } = observed.server;
  const all = refusal ? new Map<string, Json[]>() : valuesByPath(observed);
  // Where the cache is turned off, to use it is no saving.
  const mayReuse = request.body.cache_prompt !== false;
  const isCount = (path: string): boolean =>
    request.method !== undefined ||
    [ACCEPTED, WORK, BY_LAST_BITS, ...(mayReuse ? [CACHED] : [])].some((pattern) => pattern.test(path));
  const part = (counts: boolean): ReplyDescription['fields'] =>
    Object.fromEntries([...all].flatMap(([path, values]) => (isCount(path) === counts ? [[path, shown(values)]] : [])));
  const totalOf = (pattern: RegExp): number | undefined => {
    // A reply may give one count under several names, and a stream gives it again as it grows.
    const ofAnswers = new Map<string, number>();
    for (const [path, values] of all)
      if (pattern.test(path)) ofAnswers.set(/^\d*/.exec(path)![0], asNumber(values.at(-1)) ?? 0);
    return ofAnswers.size > 0 ? [...ofAnswers.values()].reduce((sum, each) => sum + each) : undefined;
  };
  return {
    fields: part(false),
    counts: {
      ...part(true),
      ...(observed.turn !== undefined && { 'place in the order of service': `${observed.turn}` }),
    },
    cached: totalOf(CACHED),
    accepted: totalOf(ACCEPTED),
    checkpoints: (model.kind === 'generated' && !REWINDING.includes(model.recipe.architecture)) || undefined,
    traits: traitsOf(observed),
  };
}

/** The values at each path, in order. The messages of a further answer go under its index, however they interleave. */
function valuesByPath({ request, reply }: Observed): Map<string, Json[]> {
  const found = new Map<string, Json[]>();
  const visit = (value: Json, path: string, key: string): void => {
    // What a server says of itself holds its paths and its version.
    if (NOISE.test(key) || (typeof value === 'string' && (key === 'id' || request.method))) return;
    if (LISTS.test(key) && (Array.isArray(value) || typeof value === 'string')) return visit(value.length, path, '');
    if (Array.isArray(value)) for (const item of value) visit(item, path, key);
    else if (isObject(value)) for (const name in value) visit(value[name]!, path ? `${path}.${name}` : name, name);
    else if (!found.get(path)?.push(value)) found.set(path, [value]);
  };
  readMessages(reply, ({ messages }) => {
    for (const message of messages) {
      const [choice] = Array.isArray(message.choices) ? message.choices : [];
      const index = message.type ? undefined : asNumber(isObject(choice) ? choice.index : message.index);
      visit(message, index ? String(index) : '', '');
    }
    return { answers: [] };
  });
  return found;
}

/** A value that every message repeats is shown once, and a long one by its end and a hash. */
function shown(values: Json[]): string {
  const isRepeated = values.every((value) => value === values[0]);
  const text = JSON.stringify(isRepeated ? values[0] : values);
  const safe = masked(text);
  if (text.length <= SHOWN_CHARACTERS && safe === text) return text;
  return `…${Array.from(safe.slice(-SHOWN_CHARACTERS))
    .slice(9 - SHOWN_CHARACTERS)
    .join('')} ${sha256(text).slice(0, 8)}`;
}

function traitsOf({ request, server, launch, wave }: Observed): string[] {
  const settings = OPTIONS.filter(({ setting }) => setting && server[setting] === true);
  return [
    request.route.replace(/\/\d+|\?(?!action).*/g, ''),
    ...Object.keys(request.body).filter((name) => /^\w+$/.test(name) && !optionOf(name)?.records),
    ...(wave?.start === 'gate' ? ['requests together'] : []),
    ...(server.model.kind === 'generated' ? [`the model ${server.model.name}`] : []),
    ...((launch.slots ?? 1) > 1 ? ['several slots'] : []),
    ...(server.speculation ? ['speculation'] : []),
    ...(server.adapters ? ['adapters'] : []),
    ...(server.projector ? ['a projector'] : []),
    ...settings.map(({ flags }) => flags![0]!),
    ...withValues(server.flags).flatMap(([flag]) => (COMMONPLACE.includes(flag!) ? [] : flag!)),
  ];
}
