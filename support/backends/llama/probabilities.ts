// How to get the probabilities of a user's own request.
import { asArray, asNumber, asObject, asString, type Json, type JsonObject, withChanges } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { textOf } from '../../core/written-json.js';
import { turnsOf } from './chat-forms.js';
import { hasFlag } from './options.js';
import { generates, kindOf, tokenLimitOf } from './request.js';
import { DEFAULTS, probabilityFields } from './request-defaults.js';

const FIELDS = ['n_probs', 'logprobs', 'top_logprobs'];
/** Some services list no more than five. */
const CANDIDATE_COUNTS = [DEFAULTS.candidates, 5];
const SHARED_WITH_CHAT = ['model', 'temperature', 'top_p', 'top_k', 'seed', 'chat_template_kwargs'];

export function asksForProbabilities({ body }: Request): boolean {
  return FIELDS.some((field) => body[field]);
}

/** The request with what records its probabilities, then with less of that, and last as it was written. `args` are its server's. */
export function formsToTry(request: Request, args: readonly string[]): Request[] {
  const hasOwn = FIELDS.some((field) => field in request.body);
  if (hasOwn || listsNone(request) || samplesOnBackend(request, args)) return [request];
  return [...CANDIDATE_COUNTS.map((amount) => withFields(request, probabilityFields(request, amount))), request];
}

/**
 * For a request whose reply shows no rivals of its tokens: one that can, and that makes the same prompt where its turns
 * are only text.
 */
export function gaugeFor(request: Request, args: readonly string[]): Request | undefined {
  const { body } = request;
  const listsFew = FIELDS.some((field) => field in body) && FIELDS.every((field) => (asNumber(body[field]) ?? 0) < 2);
  if (!generates(request) || samplesOnBackend(request, args) || !(listsNone(request) || listsFew)) return undefined;
  if (!probabilityFields(request)) return asPlainChat(request);
  return withFields(request, Object.fromEntries([...FIELDS, 'stream', 'stream_options'].map((field) => [field, null])));
}

/** The server refuses them in a stream with tools. */
function listsNone(request: Request): boolean {
  return !probabilityFields(request) || ('tools' in request.body && request.body.stream === true);
}

/** Asking for probabilities would take sampling off the backend. */
function samplesOnBackend({ body }: Request, args: readonly string[]): boolean {
  return Boolean(body.backend_sampling ?? hasFlag(args, '-bs'));
}

function asPlainChat(request: Request): Request {
  const { system, instructions, tools, stop_sequences: stop = null, ...rest } = request.body;
  const opening = system ?? instructions;
  const turns = turnsOf(request).turns.map(asObject);
  const messages = [...(opening ? [{ role: 'system', content: opening }] : []), ...turns].map((turn: JsonObject) => ({
    role: turn.role ?? 'user',
    content: plainTextOf(turn.content ?? turn),
  }));
  const functions = asArray(tools).map((tool) => {
    const { name = '', description = '', input_schema, parameters = input_schema ?? {} } = asObject(tool);
    return { type: 'function', function: { name, description, parameters } };
  });
  const shared = Object.fromEntries(Object.entries(rest).filter(([field]) => SHARED_WITH_CHAT.includes(field)));
  const own = { messages, tools: tools ? functions : null, stop, max_tokens: tokenLimitOf(request) ?? null };
  const ending = kindOf(request) === 'messages' ? /\/messages(\?.*)?$/ : /\/responses(\?.*)?$/;
  return { route: request.route.replace(ending, '/chat/completions'), body: withChanges(shared, own) };
}

/** Of a piece that is no text, such as a picture, only the kind is kept. */
function plainTextOf(content: Json): string {
  if (Array.isArray(content)) return content.map(plainTextOf).join('');
  const { text, content: inner, output, type = '' } = asObject(content);
  return asString(content) ?? (inner ? plainTextOf(inner) : textOf(text ?? output ?? type));
}
