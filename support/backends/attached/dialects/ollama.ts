// Ollama: /api/generate stands for /completion, and OpenAI's routes take the few fields that Ollama reads there.
// Checked against api/types.go and openai/openai.go in its source.
import { Unsupported } from '../../../core/errors.js';
import type { Answer, Parsed, Reply } from '../../../core/history.js';
import { asNumber, asString, type JsonObject, withChanges } from '../../../core/json.js';
import type { Check, Request } from '../../../core/plan.js';
import { parseReply } from '../../llama/replies.js';
import { kindOf } from '../../llama/request.js';
import { type Messages, readMessages, UNFINISHED } from '../../shared/readers/messages.js';
import { noParts, withParts } from '../../shared/readers/parts.js';
import { addSteps } from '../../shared/readers/tokens.js';
import { type Dialect, lacksRoute, ownNames, renamed, withEcho } from './dialect.js';

const NAME = 'Ollama';
const MOST_CANDIDATES = 20;
const GENERATE = '/api/generate';

/** Not typical_p, which 0.34 refuses and later versions call deprecated. */
const OPTIONS = {
  ...ownNames('seed temperature top_k top_p min_p stop'),
  ...ownNames('repeat_last_n repeat_penalty presence_penalty frequency_penalty'),
  n_predict: 'num_predict',
  max_tokens: 'num_predict',
  n_keep: 'num_keep',
};
const SHARED_FIELDS =
  'model max_tokens seed stop stream stream_options temperature top_p frequency_penalty presence_penalty';
const ROUTE_FIELDS: Record<string, Record<string, string>> = {
  '/v1/completions': ownNames(`${SHARED_FIELDS} prompt suffix logprobs`),
  '/v1/chat/completions': ownNames(
    `${SHARED_FIELDS} messages response_format tools reasoning reasoning_effort logprobs top_logprobs`,
  ),
  '/v1/embeddings': ownNames('model input dimensions encoding_format'),
};

export const ollama: Dialect = {
  name: NAME,
  healthPath: '/api/version',
  mainRoutes: [GENERATE],
  notes: ["Ollama's prompt cache cannot be turned off, so each prompt was put in it first."],
  advice: "Ollama's answers depend on their batch, unless it is started with OLLAMA_NUM_PARALLEL=1.",
  primer: ({ route, body: { model, prompt, messages = [], tools } }) => ({
    route,
    body: {
      ...(model && { model }),
      ...(tools && { tools }),
      ...(prompt === undefined ? { messages } : { prompt }),
      max_tokens: 1,
    },
  }),
  translate,
  read: (planned, sent, reply) =>
    withEcho(sent.route === GENERATE ? readGenerated(sent, reply) : parseReply(sent, reply), planned),
  obstacleTo,
};

function translate(request: Request, model: string): Request {
  const body = withChanges(request.body, { cache_prompt: null, return_tokens: null });
  if (request.method || request.rawBody !== undefined || request.renderChat) throw lacksRoute(NAME, request);
  if ('prompt' in body && typeof body.prompt !== 'string')
    throw new Unsupported('Ollama takes one prompt as text, and no token ids.');
  if (/^\/completions?$/.test(request.route)) return { ...request, route: GENERATE, body: generateBody(body, model) };
  const names = ROUTE_FIELDS[request.route];
  if (!names) throw lacksRoute(NAME, request);
  return { ...request, body: { model, ...renamed(body, names, `Ollama's ${request.route}`) } };
}

function generateBody(body: JsonObject, served: string): JsonObject {
  const { model = served, prompt = '', stream = false, n_probs, json_schema, ...options } = body;
  const candidates = asNumber(n_probs) ?? 0;
  const sampling = renamed(options, OPTIONS, NAME);
  if (candidates > MOST_CANDIDATES)
    throw new Unsupported(`Ollama lists at most ${MOST_CANDIDATES} candidates a token.`);
  return {
    model,
    prompt,
    stream,
    // Without this, the model's chat template would be put around the prompt.
    raw: true,
    ...(candidates > 0 ? { logprobs: true, top_logprobs: candidates } : {}),
    ...(json_schema === undefined ? {} : { format: json_schema }),
    options: sampling,
  };
}

function obstacleTo(requests: Request[], checks: Check[]): string | undefined {
  const kinds = new Set(requests.filter(({ role }) => !role).map(kindOf));
  if (kinds.size > 1 && checks.some(({ type }) => type === 'equal'))
    return "Ollama's routes differ in their templates and sampler defaults, so their answers need not agree.";
  const needsIds = (check: Check): boolean =>
    check.type === 'recorded' || (check.type === 'complete' && check.part === 'token ids');
  if (checks.some(needsIds)) return 'Ollama returns no token ids.';
  const needsProbabilities = (check: Check): boolean =>
    check.type === 'complete' || ('by' in check && check.by === 'bits');
  return kinds.has('openai') && checks.some(needsProbabilities)
    ? "Ollama's /v1/completions returns no probabilities."
    : undefined;
}

/** A stream is one JSON message a line. */
function readGenerated(sent: Request, reply: Reply): Parsed {
  const streamed = sent.body.stream === true && reply.status === 200;
  return readMessages(streamed ? { ...reply, body: `[${reply.body.trim().replaceAll('\n', ',')}]` } : reply, answerOf);
}

function answerOf({ messages }: Messages): Parsed {
  const answer: Answer = { index: 0, text: '', steps: [] };
  const parts = noParts();
  for (const { thinking, response, logprobs } of messages) {
    parts.thought += asString(thinking) ?? '';
    parts.content += asString(response) ?? '';
    addSteps(answer, logprobs);
  }
  answer.text = parts.content;
  const { done, done_reason, eval_count, prompt_eval_count, eval_duration } = messages.at(-1) ?? {};
  answer.finish = done_reason === 'length' ? 'limit' : 'stop';
  if (parts.thought !== '') withParts(answer, { ...parts, ending: answer.finish });
  answer.generated = asNumber(eval_count);
  answer.promptTokens = asNumber(prompt_eval_count);
  answer.busyMs = (asNumber(eval_duration) ?? 0) / 1e6;
  return { answers: [answer], malformed: done === true ? undefined : UNFINISHED };
}
