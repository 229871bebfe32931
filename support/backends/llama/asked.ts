import type { Asked } from '../../core/backend.js';
import { asNumber, asString } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { hasFlag } from './options.js';
import {
  choicesOf,
  DRAW_FIELDS,
  drawsAreReadable,
  generates,
  inputsOf,
  isSampled,
  kindOf,
  RANDOM_SEED,
  splitInputs,
  tokenLimitOf,
} from './request.js';

const DEFAULT_TEMPERATURE = 0.8;

/** Tells checkers what a request asks of a server that was launched with `args`. */
export function askedOf(request: Request, args: readonly string[]): Asked {
  const { body } = request;
  const kind = kindOf(request);
  const { inputs } = inputsOf(request);
  const { seed, ...besidesSeed } = body;
  const listsDraws = Object.entries(DRAW_FIELDS).every(([field, value]) => body[field] === value);
  return {
    output: kind === 'other' ? 'nothing' : generates(request) ? 'text' : 'vectors',
    inputs: inputs.map((input) => [input, body.messages ?? null]),
    parts: splitInputs(request),
    choices: choicesOf(request),
    answers: kind === 'rerank' && 'top_n' in body ? undefined : inputs.length * choicesOf(request),
    echoedPrompts: kind === 'native' ? inputs.map((input) => asString(input)?.trim() ?? '') : [],
    seed,
    besidesSeed,
    seeded:
      seed === undefined ? hasFlag(args, '--seed') : typeof seed === 'number' && seed !== -1 && seed !== RANDOM_SEED,
    sampled: isSampled(request),
    temperature: asNumber(body.temperature) ?? DEFAULT_TEMPERATURE,
    shiftsLogits: Object.keys(body).some((field) => /penalty|^dry_|logit_bias/.test(field)),
    draws: !drawsAreReadable(request) ? 'hidden' : listsDraws ? 'listed' : 'readable',
    tokenLimit: tokenLimitOf(request),
    hasOtherLimit: 't_max_predict_ms' in body || 'n_indent' in body || hasFlag(args, '--n-predict'),
    hasStopWords: 'stop' in body,
    streamed: body.stream === true,
    parsed: kind === 'chat',
  };
}
