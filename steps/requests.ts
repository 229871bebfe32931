import { SetupError } from '../support/core/errors.js';
import { isObject, type JsonObject } from '../support/core/json.js';
import { parseJsonText } from '../support/core/json-text.js';
import { jsonText } from '../support/core/written-json.js';
import { type DataTable, Given } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { World } from '../support/gherkin/world.js';
import { filler, fillerRanges } from '../support/plan/filler.js';
import { promptOf, queue } from './queueing.js';
import { queueTable } from './request-table.js';
import type { Settings } from './settings.js';
import { unescaped } from './values.js';

const about = topic('Queueing requests');

Given(
  '{copies} prompt(s) (is )(are ){texts}{with-settings}',
  about(
    'Requests to /completion. \\n and \\t mean what they do in JSON.',
    'a prompt "Once upon a time"',
    '4 prompts "Once upon a time" with seed 42',
    '4 prompts "Once upon a time" with different seeds',
    'the prompt "Once upon a time" with seeds 1, 2 and 3',
    'the prompts "Once upon a time" and "The tide came in" at temperature 0',
    '4 prompts "Once upon a time" with no seed',
    'a prompt "Once upon a time" on slot 0',
    'a prompt "Once upon a time" with {"top_k": 5}',
  ),
  queuePrompts,
);

Given(
  '{copies} (completion )request(s) with/for (the )prompt {texts}{with-settings}',
  about('The same.', '2 requests with the prompt "Once upon a time"'),
  queuePrompts,
);

Given(
  '{copies} request(s):',
  about(
    'A request for each row. Other columns: "chat message", "copies", "max tokens" and any field.',
    'the requests:\n  | prompt           | seed | temperature |\n  | Once upon a time | 1    | 0.8         |\n  | The tide came in | 2    | 0           |',
  ),
  function (amount: number, table: DataTable | string) {
    queueTable(this, amount, table);
  },
);

Given(
  '{copies} prompt(s):',
  about('A prompt of several lines, or such a table.', 'a prompt:\n  """\n  Once upon a time\n  """'),
  function (copies: number, given: DataTable | string) {
    if (typeof given === 'string') queue(this, [promptOf(unescaped(given))], copies);
    else queueTable(this, copies, given);
  },
);

Given(
  '{copies} prompt(s) of {count} token(s){with-settings}',
  about(
    'The start of a fixed sequence of token ids, so a shorter one is a prefix of a longer.',
    'a prompt of 600 tokens',
  ),
  function (copies: number, tokens: number, settings: Settings) {
    queue(this, [promptOf(filler(1, tokens))], copies, settings);
  },
);

Given(
  '{copies} prompt(s) of the tokens {string}{with-settings}',
  about('Ranges of that sequence, joined.', 'a prompt of the tokens "1-100 151-300"'),
  function (copies: number, ranges: string, settings: Settings) {
    queue(this, [promptOf(fillerRanges(ranges))], copies, settings);
  },
);

Given(
  '{copies} request(s) to {string}:',
  about(
    'Any JSON body. It gets a seed, a token limit and probabilities if it names none.',
    'a request to "/v1/chat/completions":\n  """\n  { "messages": [{ "role": "user", "content": "Hello" }] }\n  """',
  ),
  function (copies: number, route: string, text: DataTable | string) {
    if (typeof text !== 'string')
      throw new SetupError('this step takes JSON between two lines of """. For a table, write "the requests:".');
    const body = parseJsonText(text);
    const request = isObject(body) ? { route, body } : { route, body: {}, rawBody: jsonText(body) };
    this.plan.queue(request, { copies, pasted: true });
  },
);

Given(
  '{copies} request(s) to {string} with {fields}',
  about('The same, on one line.', 'a request to "/embedding" with {"content": "Hello"}'),
  function (copies: number, route: string, body: JsonObject) {
    this.plan.queue({ route, body }, { copies, pasted: true });
  },
);

Given(
  '{copies} request(s) that get(s) {string}',
  about(
    'A GET request. Its answer is the reply as it stands, or the stream that it reads again.',
    'a request that gets "/lora-adapters"',
  ),
  function (copies: number, route: string) {
    this.plan.queue({ route, method: 'GET', body: {} }, { copies });
  },
);

Given(
  '{copies} neighbour(s)/neighbor(s) to {string} with {fields}',
  about(
    'A request that is not judged, and may be refused. It must not crash the server or hang.',
    'a neighbour to "/completion" with {"prompt": [999999999]}',
  ),
  function (copies: number, route: string, body: JsonObject) {
    this.plan.queue({ route, body, role: 'neighbour' }, { copies });
  },
);

Given(
  '{copies} neighbour(s)/neighbor(s) to {string} with the text {string}',
  about('A neighbour whose body is sent as it stands.', 'a neighbour to "/completion" with the text "{not JSON"'),
  function (copies: number, route: string, rawBody: string) {
    this.plan.queue({ route, body: {}, rawBody, role: 'neighbour' }, { copies });
  },
);

Given(
  '{copies} neighbour(s)/neighbor(s) that get(s) {string}',
  about('A neighbour that is a GET request.', 'a neighbour that gets "/slots"'),
  function (copies: number, route: string) {
    this.plan.queue({ route, method: 'GET', body: {}, role: 'neighbour' }, { copies });
  },
);

Given(
  'the same request(s)/prompt(s) again',
  about('Queues the last wave once more, with any setting that was given since.', 'the same requests again'),
  function () {
    this.plan.requests.addLastWave();
  },
);

Given(
  'each is queued at every token limit from {count} to {count}',
  about('Replaces the queue with a copy of it for each limit.', 'each is queued at every token limit from 1 to 20'),
  function (least: number, most: number) {
    this.plan.requests.sweepLimits(least, most);
  },
);

function queuePrompts(this: World, copies: number, texts: string[], settings: Settings): void {
  queue(this, texts.map(promptOf), copies, settings);
}
