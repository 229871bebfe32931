import { inputsOf, kindOf } from '../support/backends/llama/request.js';
import { checkSeed } from '../support/backends/llama/request-defaults.js';
import { isObject } from '../support/core/json.js';
import { parseJsonText } from '../support/core/json-text.js';
import { HEADER, LIMITS } from '../support/core/limits.js';
import { jsonText } from '../support/core/written-json.js';
import { unescaped } from '../support/gherkin/parameters.js';
import { topic } from '../support/gherkin/phrases.js';
import { filler, fillerRanges, type JsonObject, SetupError, type World } from '../support/index.js';

const defaults = topic('Defaults for every request');

defaults(
  '{limit} max tokens to predict',
  'Given 128 max tokens to predict',
  'The default is 64.',
  ({ plan }, tokens: number) => void (plan.defaults.tokens = tokens),
);

defaults('{number} temperature', 'Given 1.0 temperature', 'The default is 0.8.', (world, temperature: number) =>
  setDefaults(world, { temperature }),
);

defaults(
  '{seed} as server seed',
  'Given 42 as server seed',
  'The seed of a request that names none. The default is 42.',
  (world, seed: number) => setDefaults(world, { seed }),
);

defaults(
  'the prompt cache is {switch}',
  'Given the prompt cache is on',
  'cache_prompt. By default it is off for prompts, and left to the server for JSON requests.',
  (world, on: boolean) => setDefaults(world, { cache_prompt: on }),
);

defaults(
  'every request has {fields}',
  'Given every request has {"top_k": 5}',
  'Fields for each generating request that lacks them.',
  (world, fields: JsonObject) => setDefaults(world, fields),
);

defaults(
  'requests are sent exactly as written',
  'Given requests are sent exactly as written',
  'Adds no default, and asks for no probabilities.',
  ({ plan }) => void (plan.defaults.verbatim = true),
);

const step = topic('Queueing requests');

step(
  '{count} prompt(s) {string} with seed {seed}',
  'Given 4 prompts "Once upon a time" with seed 42',
  'Requests to /completion.',
  (world, copies: number, prompt: string, seed: number) => queuePrompt(world, { prompt, seed }, copies),
);

step(
  '{count} prompt(s) {string}',
  'Given 2 prompts "Once upon a time"',
  'The same, with the default seed.',
  (world, copies: number, prompt: string) => queuePrompt(world, { prompt }, copies),
);

step(
  'the prompt {string} with seeds {numbers}',
  'Given the prompt "Once upon a time" with seeds 1, 2 and 3',
  'One request for each seed.',
  (world, prompt: string, seeds: number[]) => {
    for (const seed of seeds) queuePrompt(world, { prompt, seed });
  },
);

step(
  'a prompt:',
  'Given a prompt:\n  """\n  Once upon a time\n  """',
  'A prompt of several lines.',
  (world, prompt: string) => queuePrompt(world, { prompt }),
);

step(
  'a prompt {string}',
  'Given a prompt "Once upon a time"',
  'One request. \\n and \\t mean what they do in JSON.',
  (world, prompt: string) => queuePrompt(world, { prompt }),
);

step(
  'a prompt {string} with {fields}',
  'Given a prompt "Once upon a time" with {"top_k": 5}',
  'One request, with fields of its own.',
  (world, prompt: string, fields: JsonObject) => {
    queuePrompt(world, { prompt });
    world.plan.amend({}, fields);
  },
);

step(
  'a prompt of {count} token(s)',
  'Given a prompt of 600 tokens',
  'The start of a fixed sequence of token ids, so a shorter one is a prefix of a longer.',
  (world, tokens: number) => queuePrompt(world, { prompt: filler(1, tokens) }),
);

step(
  'a prompt of the tokens {string}',
  'Given a prompt of the tokens "1-100 151-300"',
  'Ranges of that sequence, joined.',
  (world, ranges: string) => queuePrompt(world, { prompt: fillerRanges(ranges) }),
);

step('{seed} as seed', 'Given 7 as seed', 'The seed of the next prompt.', ({ plan }, seed: number) =>
  plan.seedNext(seed),
);

step(
  'a request to {string}:',
  'Given a request to "/v1/chat/completions":\n  """\n  { "messages": [{ "role": "user", "content": "Hello" }] }\n  """',
  'Any JSON body. It gets a seed, a token limit and probabilities if it names none.',
  ({ plan }, route: string, text: string) => {
    const body = parseJsonText(text);
    plan.queue(isObject(body) ? { route, body } : { route, body: {}, rawBody: jsonText(body) }, { pasted: true });
  },
);

step(
  'a request to {string} with {fields}',
  'Given a request to "/embedding" with {"content": "Hello"}',
  'The same, on one line.',
  ({ plan }, route: string, body: JsonObject) => plan.queue({ route, body }, { pasted: true }),
);

step(
  'a request that gets {string}',
  'Given a request that gets "/lora-adapters"',
  'A GET request. Its answer is the reply as it stands, or the stream that it reads again.',
  ({ plan }, route: string) => plan.queue({ route, method: 'GET', body: {} }),
);

step(
  'a neighbour to {string} with {fields}',
  'Given a neighbour to "/completion" with {"prompt": [999999999]}',
  'A request that is not judged, and may be refused. It must not crash the server or hang.',
  ({ plan }, route: string, body: JsonObject) => plan.queue({ route, body, role: 'neighbour' }),
);

step(
  'a neighbour to {string} with the text {string}',
  'Given a neighbour to "/completion" with the text "{not JSON"',
  'A neighbour whose body is sent as it stands.',
  ({ plan }, route: string, rawBody: string) => plan.queue({ route, body: {}, rawBody, role: 'neighbour' }),
);

step(
  'a neighbour that gets {string}',
  'Given a neighbour that gets "/slots"',
  'A neighbour that is a GET request.',
  ({ plan }, route: string) => plan.queue({ route, method: 'GET', body: {}, role: 'neighbour' }),
);

step('the same request(s) again', 'Given the same requests again', 'Queues the last wave once more.', ({ plan }) =>
  plan.queueAgain(),
);

step(
  'each is queued at every token limit from {count} to {count}',
  'And each is queued at every token limit from 1 to 20',
  'Replaces the queue with a copy of it for each limit.',
  ({ plan }, least: number, most: number) => plan.sweepLimits(least, most),
);

const last = topic('Changing the last queued request');

last(
  'it has {fields}',
  'And it has {"stream": true}',
  'Sets fields. A null leaves one out, default and all.',
  ({ plan }, fields: JsonObject) => plan.amend({}, fields),
);

last(
  'it has the header {string}',
  'And it has the header "X-Conversation-Id: story"',
  'A value that looks like a key is masked in all that is stored.',
  ({ plan }, line: string) => {
    const [, written = '', value = ''] = /^([^:]*):\s*(.*?)\s*$/.exec(line) ?? [];
    const name = written.toLowerCase();
    if (!HEADER.name.test(name) || !HEADER.value.test(value)) {
      throw new SetupError(
        'this header cannot be sent. Write "Name: value" in ASCII, and leave those that frame or address the message to the client.',
      );
    }
    plan.amend({ headers: { ...plan.last.headers, [name]: value } });
  },
);

last(
  'its answer is the field {string}',
  'And its answer is the field "default_generation_settings.n_ctx"',
  'Checks judge that field of the reply, as text. This is how /props or /tokenize is compared.',
  ({ plan }, judgedField: string) => plan.amend({ judgedField }),
);

last(
  'it is also queued as a stream',
  'And it is also queued as a stream',
  'A copy of it, with {"stream": true}.',
  ({ plan }) => {
    plan.repeatLast(2);
    plan.amend({}, { stream: true, ...(kindOf(plan.last) === 'chat' && { stream_options: { include_usage: true } }) });
  },
);

last(
  'its input(s) is/are {numbers} token(s) long',
  'And its inputs are 8 and 26 tokens long',
  'Replaces its prompt or content with inputs that have nothing in common.',
  ({ plan }, lengths: number[]) => {
    if (!lengths.every(Number.isInteger)) throw new SetupError('an input has whole tokens. Give whole numbers.');
    const inputs = lengths.map((length, index) => filler(10_000 * (index + 1) + 1, 10_000 * (index + 1) + length));
    plan.amend({}, { [inputsOf(plan.last).field]: inputs.length === 1 ? inputs[0]! : inputs });
  },
);

last(
  'its messages are rendered as a prompt',
  'And its messages are rendered as a prompt',
  "The server's /apply-template turns its messages into its prompt.",
  ({ plan }) => plan.amend({ renderChat: true }),
);

last('it is a neighbour', 'And it is a neighbour', 'It is not judged, and may be refused.', ({ plan }) =>
  plan.amend({ role: 'neighbour' }),
);

last(
  'it only prepares the server',
  'And it only prepares the server',
  'It must succeed, and is not compared.',
  ({ plan }) => plan.amend({ role: 'setup' }),
);

last(
  'it arrives at decode step {count}',
  'And it arrives at decode step 10',
  'It gets its slot when the rest of its wave is that far.',
  ({ plan }, arrivesAt: number) => plan.amend({ arrivesAt }),
);

last(
  'it is cancelled after {count} token(s)',
  'And it is cancelled after 3 tokens',
  'It is a streamed neighbour whose client leaves.',
  ({ plan }, cancelAfter: number) => plan.amend({ cancelAfter, role: 'neighbour' }, { stream: true }),
);

last(
  'its client leaves after {number} second(s)',
  'And its client leaves after 0.5 seconds',
  'It is a neighbour that is given up, whether or not it has got a slot by then.',
  ({ plan }, leavesAfter: number) => {
    if (leavesAfter <= 0 || leavesAfter > LIMITS.seconds)
      throw new SetupError(`no client can leave at that time. Use more than 0 seconds, and at most ${LIMITS.seconds}.`);
    plan.amend({ leavesAfter, role: 'neighbour' });
  },
);

last(
  'it is queued {count} times',
  'And it is queued 10 times',
  'In all, as it now stands.',
  ({ plan }, times: number) => plan.repeatLast(times),
);

last(
  'the server supports it',
  'And the server supports it',
  'Unless a fresh server answers it alone, the scenario is unsupported.',
  ({ plan }) => plan.requireLast(),
);

last(
  'the server knows its field {string}',
  'And the server knows its field "xtc_probability"',
  'Unless the reply lists that setting, the scenario is unsupported.',
  ({ plan }, field: string) => plan.requireLast(field),
);

function queuePrompt({ plan }: World, body: JsonObject, copies = 1): void {
  const text = typeof body.prompt === 'string' && { prompt: unescaped(body.prompt) };
  plan.queue({ route: '/completion', body: { ...body, ...text } }, { copies, plain: true });
}

function setDefaults({ plan }: World, fields: JsonObject): void {
  if (fields.seed !== undefined) checkSeed(fields.seed);
  Object.assign(plan.defaults.fields, fields);
}
