import { OPTIONS } from '../../backends/llama/options.js';
import { generates, inputsOf } from '../../backends/llama/request.js';
import { fieldsFor } from '../../backends/llama/settings.js';
import type { Json, JsonObject } from '../../core/json.js';
import type { Request, ServerSpec } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import type { Dice } from './dice.js';
import { sequence } from './prompts.js';

const FIELDS = OPTIONS.flatMap(({ spoil, fields }) => (spoil ? fields![0]! : []));
const LISTED = OPTIONS.flatMap((option) => (option.wrong ?? []).map((value) => fieldsFor(option, value)));
const WRONG_VALUES: Json[] = [-2, -1, 0, 1, 3, 1000, 1000, 0.5, '', 'yes', [], [[]], {}];
const LARGEST_CONTEXT_PER_SLOT = 2048;

/** A valid request spoilt in one of the ways that clients spoil them. The server may refuse it, and must survive it. */
export function mistaken(dice: Dice, valid: Request, server: ServerSpec): Request {
  const { field } = inputsOf(valid);
  const spoil = (fields: JsonObject): Request => withFields(valid, fields);
  const room = generates(valid)
    ? (server.context ?? LARGEST_CONTEXT_PER_SLOT * server.slots!)
    : (server.microBatch ?? 512);
  const tooLong = (): Request => {
    const tokens = sequence(dice, room + 8);
    if ('messages' in valid.body) return spoil({ messages: [{ role: 'user', content: 'ba '.repeat(tokens.length) }] });
    return spoil({ [field]: field === 'documents' ? ['ba '.repeat(tokens.length)] : tokens });
  };
  const wrongValue = (): Request => spoil({ [dice.pick(FIELDS)]: dice.pick(WRONG_VALUES) });
  const mistakes = [
    tooLong,
    tooLong,
    () =>
      spoil({ ['messages' in valid.body ? 'messages' : field]: dice.pick<Json>([null, '', [], [-1], [9_999_999], 7]) }),
    () => ({ route: valid.route, body: {}, rawBody: JSON.stringify(valid.body).slice(0, dice.between(0, 20)) }),
    ...(generates(valid)
      ? [
          ...Array.from({ length: 4 }, () => [wrongValue, () => spoil(dice.pick(LISTED))]).flat(),
          () => spoil({ grammar: 'root ::= ("a" | "b")+'.slice(0, dice.between(4, 18)) }),
          () => spoil({ lora: [{ id: 7, scale: 1 }] }),
        ]
      : []),
  ];
  const spoilt = dice.pick(mistakes)();
  const pinned = generates(valid) && spoilt.rawBody === undefined && dice.chance(0.2);
  return { ...withFields(spoilt, pinned ? { id_slot: 0 } : {}), role: 'neighbour' };
}
