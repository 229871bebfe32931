// A soak's requests for completions, and what clients do between them.
import { OPTIONS } from '../../backends/llama/options.js';
import { fieldsFor } from '../../backends/llama/settings.js';
import type { Json, JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import type { Dice } from '../workload/dice.js';
import { sequence, tokenId } from '../workload/prompts.js';
import { SoakPrompts } from './prompts.js';
import type { SoakServer } from './servers.js';
import { swarmOfFields } from './swarm.js';

/** Some builds starve the queue behind a broken grammar, and each hang would cost a time limit. */
const MISTAKES = OPTIONS.filter(
  ({ fields = [] }) => !/grammar|n_predict|n_cmpl|id_slot|n_probs/.test(fields.join()),
).flatMap((option) => (option.fields ? (option.wrong ?? []).map((value) => fieldsFor(option, value)) : []));

/** Fields that have work only in a request that is made for them. */
const ODDITIES: JsonObject[] = [
  { response_fields: ['content', 'tokens', 'tokens_predicted', 'generation_settings/n_predict'] },
  { grammar: 'root ::= ("\\n" " "{0,3} [a-z]){9}', n_indent: 2, n_predict: 24 },
  { grammar: 'root ::= "a" [0-9]+', grammar_lazy: true, grammar_triggers: [{ type: 2, value: 'a' }], n_predict: 12 },
  {
    logit_bias: [
      ['ba', 9],
      ['de mo', false],
    ],
  },
];

export interface TextMix {
  /** Of the table's fields. */
  share: number;
  /** The token limits of its requests. */
  tokens: number[];
  /** Its prompts reach the end of a slot's context. */
  isLong?: boolean;
}

export class Texts {
  readonly prompts: SoakPrompts;
  private readonly fields: () => JsonObject;
  /** The chances that a request has several prompts, several choices, or a mistake. */
  private readonly chances: Record<'prompts' | 'choices' | 'mistake', number>;
  private readonly saved: string[] = [];
  /** The streams that the server keeps. Each has a name of its own, since a second would end the first at some moment. */
  private kept = 0;

  constructor(
    private readonly dice: Dice,
    private readonly staged: SoakServer,
    private readonly manner: TextMix,
  ) {
    const { server, room, scenes } = staged;
    const limits = [server.microBatch!, Math.min(server.batch, 64), 32, ...(manner.isLong ? [room - 2, room - 2] : [])];
    this.prompts = new SoakPrompts(dice, manner.isLong ? room - 2 : 70, limits);
    this.fields = swarmOfFields(dice, server, scenes, manner.share);
    const mayChoose = server.slots > 1 && !server.contextShift;
    this.chances = {
      prompts: dice.pick([0, 0.1, 0.3]),
      choices: mayChoose ? dice.pick([0, 0.1, 0.3]) : 0,
      mistake: dice.pick([0, 0.05, 0.1]),
    };
  }

  /** The fields that any generating route takes. */
  sampling(): JsonObject {
    const { dice, staged } = this;
    const temperature = dice.pick([0, 0.8, 0.8, 1.3]);
    const fields: JsonObject = { seed: dice.pick([0, 1, 42, 42]), temperature, ...this.fields() };
    // The table's rows ask for greedy answers, where a soak wants both kinds.
    if (dice.chance(0.5)) fields.temperature = temperature;
    if (dice.chance(0.25)) fields.stream = true;
    if (staged.server.adapters && dice.chance(0.6))
      fields.lora = dice.some([0, 1], 0.7).map((id) => ({ id, scale: dice.pick([0, 1, 1, 0.5]) }));
    return fields;
  }

  request(): Request {
    const { dice, prompts, chances, staged } = this;
    const fields = this.sampling();
    const listing: JsonObject = dice.chance(0.12) ? { n_probs: 6, post_sampling_probs: true } : {};
    const body: JsonObject = { n_predict: dice.pick(this.manner.tokens), n_probs: 2, ...fields, ...listing };
    if (staged.scenes.includes('infill') && dice.chance(0.6)) return this.infill(body);
    const prompt = prompts.next();
    body.prompt = dice.chance(0.12) ? dice.pick<Json>([prompts.text(), [prompt[0]!, prompts.text()]]) : prompt;
    if (dice.chance(chances.mistake)) Object.assign(body, this.mistake());
    else if (dice.chance(chances.prompts)) body.prompt = [prompt, ...dice.list(1, 3, () => prompts.next())];
    else if (!('id_slot' in body) && dice.chance(chances.choices))
      body.n_cmpl = dice.between(2, Math.min(3, staged.server.slots));
    else if (dice.chance(0.04)) Object.assign(body, dice.pick(ODDITIES));
    else if (body.stream && dice.chance(0.3))
      return {
        route: '/completion',
        body: { ...body, return_tokens: true },
        headers: { 'x-conversation-id': `story-${++this.kept}` },
      };
    else if (dice.chance(0.15)) {
      // A forced answer is known beforehand, so that a later prompt can go on from it.
      const token = tokenId(dice);
      body.logit_bias = [[token, 100]];
      prompts.note([...prompt, ...Array.from({ length: Number(body.n_predict) }, () => token)]);
    }
    return dice.chance(0.15)
      ? { route: '/v1/completions', body }
      : { route: '/completion', body: { ...body, return_tokens: true } };
  }

  /** A request that generates nothing. */
  chore(): Request {
    const { dice, saved, prompts } = this;
    const { slots, adapters } = this.staged.server;
    const onSlot = (action: string, body: JsonObject = {}): Request => ({
      route: `/slots/${dice.between(0, slots - 1)}?action=${action}`,
      body,
    });
    const save = (): Request => onSlot('save', { filename: saved[saved.push(`slot-${saved.length}`) - 1]! });
    const restore = (): Request => (saved.length > 0 ? onSlot('restore', { filename: dice.pick(saved) }) : save());
    const scales = (): Request => {
      const rawBody = JSON.stringify(dice.some([0, 1], 0.7).map((id) => ({ id, scale: dice.pick([0, 0.5, 1]) })));
      return { route: '/lora-adapters', body: {}, rawBody, role: 'setup' };
    };
    const get = (route: string): Request => ({ route, method: 'GET', body: {} });
    const [add_special, parse_special, with_pieces] = [dice.chance(0.5), dice.chance(0.5), dice.chance(0.5)];
    const ofSlots = [save, save, restore, restore, restore, restore, () => onSlot('erase')];
    return dice.pick<() => Request>([
      ...ofSlots,
      ...(adapters ? [scales, scales, scales, () => get('/lora-adapters')] : []),
      () => get(dice.pick(['/slots', '/props', '/v1/models'])),
      () => get(`/v1/stream?conv_id=story-${this.kept}&from=0`),
      () => ({ route: '/v1/streams/lookup', body: { conversation_ids: [`story-${this.kept}`] } }),
      () => ({
        route: '/tokenize',
        body: { content: `<s>${prompts.text()}`, add_special, parse_special, with_pieces },
      }),
      () => ({ route: '/detokenize', body: { tokens: sequence(dice, 5) } }),
    ])();
  }

  private infill(body: JsonObject): Request {
    const text = (): string => this.prompts.text(this.dice.pick([4, 30]));
    const parts = { input_prefix: text(), input_suffix: text(), ...(this.dice.chance(0.3) && { prompt: text() }) };
    return { route: '/infill', body: { ...body, ...parts, return_tokens: true } };
  }

  private mistake(): JsonObject {
    const { dice, staged } = this;
    const { unifiedKv, context } = staged.server;
    const room = unifiedKv ? context! : staged.room;
    return dice.chance(0.3) ? { prompt: sequence(dice, room + dice.between(0, 1)) } : dice.pick(MISTAKES);
  }
}
