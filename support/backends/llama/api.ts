import { Unsupported } from '../../core/errors.js';
import type { Reply } from '../../core/history.js';
import { asArray, asNumber, asObject, asString, type JsonObject, parseJson } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { call, callOf, type Endpoint } from '../shared/http.js';
import type { Counters, Sent } from '../target.js';
import { parseReply } from './replies.js';
import { hasEarlyProperties } from './replies-2024.js';
import { kindOf } from './request.js';

/** The calls that any llama-server answers, whoever launched it. */
export class LlamaApi {
  /** It answers in the form of 2024. Known once its properties have been read. */
  early = false;
  alwaysAfterSampling = true;

  constructor(private readonly endpoint: Endpoint) {}

  async send(planned: Request, signal: AbortSignal): Promise<Sent> {
    if (planned.renderChat) return sendRendered(planned, (request) => this.send(request, signal));
    const { streamedMs, ...reply } = await call(this.endpoint, callOf(planned), signal);
    if (this.early && kindOf(planned) === 'openai' && reply.status === 200 && !reply.body.includes('"choices"')) {
      throw new Unsupported(
        'This build serves its native route at /v1/completions, and ignores the OpenAI fields there.',
      );
    }
    const parsed = parseReply(planned, reply, this.alwaysAfterSampling);
    return { path: planned.route, body: planned.rawBody ?? planned.body, reply, streamedMs, ...parsed };
  }

  /** Whether the temperature moves the probabilities that it returns by default. It leaves a trace in the server's slots. */
  async samplesProbabilities(signal: AbortSignal): Promise<boolean> {
    const likeliest: (number | undefined)[] = [];
    for (const temperature of [0.5, 2]) {
      const body = { prompt: 'a', n_predict: 1, n_probs: 2, seed: 1, cache_prompt: false, temperature };
      likeliest.push((await this.send({ route: '/completion', body }, signal)).answers[0]?.steps[0]?.top[0]?.logprob);
    }
    return likeliest[0] === undefined || likeliest[0] !== likeliest[1];
  }

  get(path: string, signal: AbortSignal): Promise<Reply> {
    return call(this.endpoint, { path }, signal);
  }

  /** Undefined if the call fails. A server that lacks the route has none, which is no failure. */
  async properties(signal: AbortSignal): Promise<{ slots?: number; contextPerSlot?: number } | undefined> {
    const { cut, status, body } = await this.get('/props', signal);
    if (cut || status === 500) return undefined;
    const all = asObject(parseJson(body));
    if (all.role === 'router') return {};
    this.early = hasEarlyProperties(all);
    return {
      slots: asNumber(all.total_slots),
      contextPerSlot: asNumber(asObject(all.default_generation_settings).n_ctx),
    };
  }

  async busySlots(signal: AbortSignal): Promise<number | undefined> {
    const slots = asArray(parseJson((await this.get('/slots', signal)).body)).map(asObject);
    // Builds of 2024 give a state number, in which 0 is idle.
    const states = slots.map((slot) => slot.is_processing ?? slot.state);
    if (states.length > 0 && !states.includes(undefined)) return states.filter(Boolean).length;
    return (await this.metrics(signal, 'requests_processing'))?.[0];
  }

  /** Asking neither wakes it nor keeps it awake. A router sleeps once every model that it has loaded does. */
  async asleep(signal: AbortSignal, query = ''): Promise<boolean | undefined> {
    const { role, is_sleeping } = asObject(parseJson((await this.get(`/props${query}`, signal)).body));
    if (role !== 'router' || query !== '') return typeof is_sleeping === 'boolean' ? is_sleeping : undefined;
    const running = (await this.models(signal)).filter(({ status }) => asObject(status).value !== 'unloaded');
    for (const { id } of running) {
      const asleep = await this.asleep(signal, `?autoload=false&model=${encodeURIComponent(asString(id) ?? '')}`);
      if (!asleep) return asleep;
    }
    return running.length > 0;
  }

  async models(signal: AbortSignal): Promise<JsonObject[]> {
    return asArray(asObject(parseJson((await this.get('/v1/models', signal)).body)).data).map(asObject);
  }

  async counters(signal: AbortSignal): Promise<Counters | undefined> {
    const [decodes, tokens] = (await this.metrics(signal, 'n_decode_total', 'tokens_predicted_total')) ?? [];
    return decodes === undefined || tokens === undefined ? undefined : { decodes, tokens };
  }

  /** All of them, or nothing. */
  private async metrics(signal: AbortSignal, ...names: string[]): Promise<number[] | undefined> {
    const { body } = await this.get('/metrics', signal);
    // Some builds send the text as one JSON string.
    const text = asString(parseJson(body)) ?? body;
    const values = names.map((name) => Number(new RegExp(`^llamacpp:${name} (\\S+)`, 'm').exec(text)?.[1]));
    return values.some(Number.isNaN) ? undefined : values;
  }
}

/** Has the server turn a request's messages into its prompt, and then sends that, with any token ids that it has as a prompt. */
export async function sendRendered(planned: Request, send: (request: Request) => Promise<Sent>): Promise<Sent> {
  const rendered = await send({ route: '/apply-template', body: { messages: planned.body.messages ?? [] } });
  const text = asString(asObject(parseJson(rendered.reply.body)).prompt);
  if (text === undefined) return rendered;
  const prompt = Array.isArray(planned.body.prompt) ? [text, ...planned.body.prompt] : text;
  return send({ ...withFields(planned, { messages: null, prompt }), renderChat: false });
}
