import { withDeadline } from '../../core/deadline.js';
import { SetupError } from '../../core/errors.js';
import type { Reply } from '../../core/history.js';
import { asArray, asNumber, asObject, asString, type Json, type JsonObject, parseJson } from '../../core/json.js';
import { shorten } from '../../core/wording.js';
import { isQuantised } from '../llama/precision.js';
import { RANDOM_SEED } from '../llama/request.js';
import type { Client } from './client.js';
import type { Dialect } from './dialects/dialect.js';
import { runningLlama } from './dialects/llama.js';
import { ollama } from './dialects/ollama.js';
import { openAiCompatible, sglang, vllm } from './dialects/openai-compatible.js';
import { RouterLoad } from './router-load.js';

const PROBE_MS = 10_000;
const LOAD_MS = 300_000;
const BY_OWNER = new Map([
  ['vllm', vllm],
  ['sglang', sglang],
]);

/** What a running server says of itself and of the model under test. */
export interface Detected {
  dialect: Dialect;
  /** Changes when the server does. */
  identity: Json;
  version?: string;
  /** For a request that names none. */
  model: ServedModel;
  /** All that are under test, that one first. */
  models: ServedModel[];
  slots?: number;
  contextPerSlot?: number;
  /** The flags that it must have, to judge by its defaults: a seed of its own, or no sampling. */
  flags?: string[];
  router?: RouterLoad;
  /** It is llama-swap, which keeps a server for each model under /upstream. */
  swaps?: boolean;
}

export interface ServedModel {
  name: string;
  /** Changes when the model does. */
  identity: Json;
  bytes?: number;
  vocabulary?: number;
  quantised?: boolean;
}

export interface WantedModels {
  /** As --served-model names it. */
  servedModel?: string;
  /** What each of a user's own requests names, if anything. */
  named?: (string | undefined)[];
}

/** Only reads. llama-server and Ollama also offer OpenAI's routes, so their own are tried first. */
export async function detect(client: Client, wanted: WantedModels): Promise<Detected> {
  const replies = new Map<string, Reply>();
  const read = async (path: string): Promise<JsonObject> => {
    const reply = await withDeadline(PROBE_MS, undefined, (signal) => client.get(path, signal));
    if (reply.status === undefined) throw unreachable(client, reply);
    replies.set(path, reply);
    return reply.status === 200 ? asObject(parseJson(reply.body)) : {};
  };
  const listed = async (): Promise<JsonObject[]> => asArray((await read('/v1/models')).data).map(asObject);

  const props = await read('/props');
  if ('default_generation_settings' in props || props.role === 'router') {
    const isRouter = props.role === 'router';
    const data = await listed();
    const models = data.map(listedModel);
    const router = isRouter ? new RouterLoad(props) : undefined;
    router?.update({ data });
    // Builds of 2024 may list nothing, and serve their one model under any name.
    const offered = models.length > 0 || isRouter ? models : [{ name: wanted.servedModel ?? 'model', identity: '' }];
    const { n_ctx, params } = asObject(props.default_generation_settings);
    return {
      dialect: runningLlama(isRouter, asString(props.media_marker)),
      identity: [props.build_info ?? null, props.total_slots ?? null, n_ctx ?? null],
      version: asString(props.build_info),
      ...underTest(client, offered, wanted),
      flags: flagsBehind(asObject(params)),
      ...(isRouter ? { router } : { slots: asNumber(props.total_slots), contextPerSlot: asNumber(n_ctx) }),
    };
  }
  // A gateway may refuse the paths that it does not know, and still let OpenAI's through.
  const { version } = await read('/api/version');
  const tags = typeof version === 'string' ? (await read('/api/tags')).models : undefined;
  if (Array.isArray(tags)) {
    const tested = underTest(client, tags.map(taggedModel), wanted);
    return { dialect: ollama, identity: version!, version: asString(version), ...tested };
  }

  const models = await listed();
  if (models.length > 0) {
    const owner = asString(models[0]!.owned_by) ?? '';
    const dialect = BY_OWNER.get(owner) ?? openAiCompatible;
    const tested = underTest(client, models.map(listedModel), wanted);
    const contextPerSlot = asNumber(models.find(({ id }) => id === tested.model.name)?.max_model_len);
    const identity = dialect === vllm ? ((await read('/version')).version ?? null) : null;
    return { dialect, identity, version: asString(identity), ...tested, contextPerSlot, swaps: owner === 'llama-swap' };
  }
  for (const [path, reply] of [...replies].reverse()) client.admitted(path, reply);
  const said = [...replies].map(([path, { status }]) => `${path} gave ${status}`).join(', ');
  throw client.fail(
    `is not llama-server, Ollama or an OpenAI-compatible server with a model: ${said}. Check the port, and give the address without a route.`,
  );
}

/** The llama-server that llama-swap starts for a model, if it is one. The first request loads it, as any scenario's would. */
export async function detectBehind(client: Client, { model }: Detected): Promise<Detected | undefined> {
  await withDeadline(LOAD_MS, undefined, (signal) => client.get('/health', signal));
  const behind = await detect(client, {}).catch(() => undefined);
  if (behind?.slots === undefined) return undefined;
  const named = { ...behind.model, name: model.name };
  return { ...behind, model: named, models: [named] };
}

export function unreachable(client: Client, { cut }: Reply): Error {
  const how = cut === 'timeout' ? 'does not answer' : 'cannot be reached';
  const trust = client.url.startsWith('https') ? ', and that Node trusts its certificate (NODE_EXTRA_CA_CERTS)' : '';
  return client.fail(`${how}. Check that the server is running at that address${trust}.`);
}

function flagsBehind({ seed, temperature, top_k }: JsonObject): string[] {
  return [
    typeof seed === 'number' && seed !== RANDOM_SEED ? ['--seed', String(seed)] : [],
    temperature === 0 ? ['--temp', '0'] : [],
    top_k === 1 ? ['--top-k', '1'] : [],
  ].flat();
}

function listedModel({ id, meta, root }: JsonObject): ServedModel {
  const { size, n_vocab } = asObject(meta);
  const name = asString(id) ?? '';
  return {
    name,
    identity: [name, meta ?? null, root ?? null],
    bytes: asNumber(size),
    vocabulary: asNumber(n_vocab),
    quantised: isQuantised({ meta: meta ?? null }),
  };
}

function taggedModel(tag: Json): ServedModel {
  const { name, digest = null, size, details } = asObject(tag);
  const quantised = /^I?Q/.test(asString(asObject(details).quantization_level) ?? '');
  return { name: asString(name) ?? '', identity: digest, bytes: asNumber(size), quantised };
}

/** Requests that name served models go to those. --served-model takes the place of only one. */
function underTest(
  client: Client,
  served: ServedModel[],
  { servedModel, named = [] }: WantedModels,
): Pick<Detected, 'model' | 'models'> {
  const found = [...new Set(named)].map((name) => (name === undefined ? undefined : modelNamed(served, name)));
  const own = [...new Set(found.filter((model) => model !== undefined))].sort((a, b) => (a.name < b.name ? -1 : 1));
  const needsNone = servedModel === undefined && own.length > 0 && !found.includes(undefined);
  const model = needsNone ? own[0]! : chosen(client, served, servedModel);
  return { model, models: [...new Set([model, ...(own.length > 1 ? own : [])])] };
}

/** Ollama leaves the tag "latest" unsaid, and older llama-servers name a model by its whole path. */
export function modelNamed(models: ServedModel[], wanted: string): ServedModel | undefined {
  return (
    models.find(({ name }) => name === wanted) ??
    models.find(({ name }) => name === `${wanted}:latest` || (models.length === 1 && name.endsWith(`/${wanted}`)))
  );
}

function chosen({ url }: Client, models: ServedModel[], wanted: string | undefined): ServedModel {
  const [only, another] = models;
  const names = shorten(models.map(({ name }) => name).join(', '), 400);
  if (!only) throw new SetupError(`${url} serves no model. Load one first.`);
  if (wanted === undefined && !another) return only;
  if (wanted === undefined)
    throw new SetupError(`${url} serves several models: ${names}. Name one with --served-model.`);
  const found = modelNamed(models, wanted);
  if (!found) throw new SetupError(`${url} serves no model "${wanted}". Give --served-model one of: ${names}.`);
  return found;
}
