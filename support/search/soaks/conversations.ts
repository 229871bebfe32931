// A soak's chat requests: conversations that go on and branch, with thoughts, calls, their results and pictures.
import { inFormOf } from '../../backends/llama/chat-forms.js';
import { fieldsWithPicture } from '../../backends/llama/pictures.js';
import type { Json, JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { generatedPicture, pictureNames } from '../../model/pictures.js';
import type { Dice } from '../workload/dice.js';
import type { SoakServer } from './servers.js';
import type { Texts } from './texts.js';

const CHAT = '/v1/chat/completions';
const COUNTING: Record<string, string> = {
  [CHAT]: `${CHAT}/input_tokens`,
  '/v1/messages': '/v1/messages/count_tokens',
  '/v1/responses': '/v1/responses/input_tokens',
};
const PARAMETERS = { type: 'object', properties: { city: { type: 'string' }, days: { type: 'integer' } } };
const TOOLS = ['weather', 'delete'].map((name) => ({ type: 'function', function: { name, parameters: PARAMETERS } }));
/** What a client may add or get wrong on one route, and on no other. */
const OWN_FIELDS: Record<string, JsonObject[]> = {
  [CHAT]: [
    { reasoning_control: true },
    { max_tokens: null, max_completion_tokens: 3 },
    { messages: [{ role: 'user' }] },
  ],
  '/v1/messages': [
    { thinking: { type: 'enabled', budget_tokens: 2 } },
    { system: [{ type: 'text', text: 'x-anthropic-billing-header: cch=12345; ba' }], metadata: { user_id: 'de' } },
  ],
  '/v1/responses': [
    { instructions: 'ba de' },
    { reasoning: { effort: 'low' } },
    { input: 'mo' },
    { previous_response_id: 'a' },
  ],
};
const MOST_MESSAGES = 6;

export class SoakChats {
  /** Each ends where the user speaks next. */
  private readonly past: JsonObject[][] = [];
  private readonly calls: boolean;
  private readonly isScripted: boolean;

  constructor(
    private readonly dice: Dice,
    private readonly staged: SoakServer,
    private readonly texts: Texts,
  ) {
    const { model } = staged.server;
    this.calls = model.kind === 'generated' && model.name.startsWith('caller');
    this.isScripted = staged.scenes.includes('thought');
  }

  request(): Request {
    const { dice, texts } = this;
    const route = dice.pick([CHAT, CHAT, '/v1/messages', '/v1/responses']);
    const tokens = this.isScripted ? dice.pick([dice.between(1, 16), 40, 40]) : dice.pick([1, 4, 12]);
    const body: JsonObject = { ...texts.sampling(), ...this.steering(), messages: this.messages(), max_tokens: tokens };
    if (dice.chance(0.3)) body.stream = true;
    if (body.stream && dice.chance(0.6)) body.stream_options = { include_usage: true };
    if (!(body.tools && body.stream)) Object.assign(body, { logprobs: true, top_logprobs: 2 });
    if (route === CHAT && this.staged.server.slots > 1 && !('id_slot' in body) && dice.chance(0.12)) body.n = 2;
    // This route drops a request's seed.
    if (route === '/v1/messages') Object.assign(body, { temperature: 0, top_k: 1 });
    const request = inFormOf(route, { route: CHAT, body });
    if (this.staged.server.projector && dice.chance(0.2)) return this.withPictures(this.completion());
    if (dice.chance(0.9)) return dice.chance(0.2) ? withFields(request, dice.pick(OWN_FIELDS[route]!)) : request;
    return dice.chance(0.5) ? { ...request, route: COUNTING[route]! } : { route: '/apply-template', body };
  }

  chore(): Request {
    return this.texts.chore();
  }

  private completion(): Request {
    const prompt = this.dice.pick(['ba de', 'ba de mo', this.say()]);
    return {
      route: '/completion',
      body: { ...this.texts.sampling(), prompt, n_predict: 4, n_probs: 2, return_tokens: true },
    };
  }

  private messages(): JsonObject[] {
    const { dice, past } = this;
    const opening = (): JsonObject[] => (dice.chance(0.4) ? [{ role: 'system', content: this.say() }] : []);
    const open = past.filter(({ length }) => length < MOST_MESSAGES);
    const before =
      open.length === 0 || dice.chance(0.2) ? opening() : dice.chance(0.5) ? open.at(-1)! : dice.pick(open);
    const said = dice.chance(0.2) ? dice.list(1, 2, () => ({ type: 'text', text: this.say() })) : this.say();
    const hasCalled = dice.chance(this.calls ? 0.4 : 0.1);
    const turns = [...before, { role: 'user', content: said }, ...(hasCalled ? this.callsAndResults() : [])];
    const messages = this.withPictures({ route: CHAT, body: { messages: turns } }).body.messages as JsonObject[];
    const answer: JsonObject = { role: 'assistant', content: this.say(), ...this.thought() };
    past.push([...messages, answer]);
    return dice.chance(0.1) ? [...messages, answer] : messages;
  }

  private callsAndResults(): JsonObject[] {
    const calls = this.dice
      .list(1, 2, () => this.dice.pick(['Oslo', 'Rome']))
      .map((city, place) => ({
        id: `call0000${place}`,
        type: 'function',
        function: { name: 'weather', arguments: JSON.stringify({ city, days: 12 }) },
      }));
    const results = calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content: this.say() }));
    return [
      { role: 'assistant', content: this.dice.pick(['', 'ba']), ...this.thought(), tool_calls: calls },
      ...results,
    ];
  }

  private withPictures(request: Request): Request {
    const { dice } = this;
    const names = this.staged.server.projector ? dice.list(0, 2, () => dice.pick(pictureNames())) : [];
    return names.reduce(
      (so, name) => withFields(so, fieldsWithPicture(so, { mediaType: 'image/png', bytes: generatedPicture(name) })),
      request,
    );
  }

  /** The fields that only chat has. */
  private steering(): JsonObject {
    const { dice } = this;
    const sometimes = (chance: number, name: string, ...values: Json[]): JsonObject =>
      dice.chance(chance) ? { [name]: dice.pick(values) } : {};
    const named = { type: 'function', function: { name: 'delete' } };
    const schema = { type: 'json_schema', json_schema: { schema: PARAMETERS } };
    const tools = this.calls && dice.chance(0.85);
    return {
      ...(tools && { tools: TOOLS.slice(0, dice.pick([1, 2, 2])) }),
      ...(tools && sometimes(0.4, 'tool_choice', 'auto', 'required', 'none', named)),
      ...(tools && sometimes(0.5, 'parallel_tool_calls', true, false)),
      ...sometimes(tools ? 0 : 0.08, 'response_format', { type: 'json_object' }, schema),
      ...sometimes(this.isScripted ? 0.3 : 0, 'reasoning_budget_tokens', 0, 1, 2, 3, 5),
      ...sometimes(this.isScripted ? 0.15 : 0, 'reasoning_budget_message', ' ba de'),
      ...sometimes(this.isScripted ? 0.1 : 0, 'reasoning_format', 'none', 'deepseek-legacy'),
      ...sometimes(0.1, 'chat_template_kwargs', { enable_thinking: false }),
      ...sometimes(0.15, 'stop', ['e'], ['is su', 'look'], '°'),
    };
  }

  private thought(): JsonObject {
    return this.isScripted && this.dice.chance(0.5) ? { reasoning_content: this.say() } : {};
  }

  private say(): string {
    return this.texts.prompts.text(4);
  }
}
