import { inputsOf, kindOf } from '../support/backends/llama/request.js';
import { MisplacedStep, SetupError } from '../support/core/errors.js';
import type { JsonObject } from '../support/core/json.js';
import { HEADER, LIMITS } from '../support/core/limits.js';
import type { Request } from '../support/core/plan.js';
import { Given } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { World } from '../support/gherkin/world.js';
import { filler } from '../support/plan/filler.js';
import { asFieldsOf } from './queueing.js';
import { type Settings, spread } from './settings.js';

const about = topic('Changing queued requests');

Given(
  '{it} has/have {settings}',
  about('Sets fields. A null leaves one out, default and all.', 'it has {"stream": true}', 'they have different seeds'),
  give,
);

Given(
  'the same prompt/request with/at {settings}',
  about('A copy of the last one, changed.', 'the same prompt with seed 7'),
  function (settings: Settings) {
    const { requests } = this.plan;
    if (requests.size > 0) requests.repeatLast(2);
    else {
      requests.addLastWave();
      if (requests.size > 1)
        throw new MisplacedStep('the last wave had several. Write "the same requests again", and then "they have …".');
    }
    give.call(this, false, settings);
  },
);

Given(
  '{it} is/are queued {count} times',
  about('In all, as it now stands.', 'it is queued 10 times'),
  function (several: boolean, times: number) {
    this.plan.requests.change(several, () => this.plan.requests.repeatLast(times));
  },
);

Given(
  '{its} client(s) send(s) {it} {count} times in a row',
  about(
    'While the rest of its wave goes on, each copy is sent once the one before has its reply.',
    'its client sends it 10 times in a row',
  ),
  function (several: boolean, _same: boolean, times: number) {
    const { requests } = this.plan;
    requests.change(several, () => {
      if (times === 1) return;
      requests.repeatLast(2);
      requests.amend({ follows: true });
      requests.repeatLast(times - 1);
    });
  },
);

Given(
  '{it} has/have the header {string}',
  about(
    'A value that looks like a key is masked in all that is stored.',
    'it has the header "X-Conversation-Id: story"',
  ),
  function (several: boolean, line: string) {
    const [, written = '', value = ''] = /^([^:]*):\s*(.*?)\s*$/.exec(line) ?? [];
    const name = written.toLowerCase();
    if (!HEADER.name.test(name) || !HEADER.value.test(value)) {
      throw new SetupError(
        'this header cannot be sent. Write "Name: value" in ASCII, and leave those that frame or address the message to the client.',
      );
    }
    this.plan.requests.change(several, ({ headers }) => this.plan.amend({ headers: { ...headers, [name]: value } }));
  },
);

Given(
  '{its} answer(s) is/are the field {string}',
  about(
    'Checks judge that field of the reply, as text. This is how /props or /tokenize is compared.',
    'its answer is the field "default_generation_settings.n_ctx"',
  ),
  function (several: boolean, judgedField: string) {
    amend(this, several, { judgedField });
  },
);

Given(
  '{it} is/are also queued as (a )stream(s)',
  about('A copy of it, with {"stream": true}.', 'it is also queued as a stream'),
  function (several: boolean) {
    const { requests } = this.plan;
    requests.change(several, (last) => {
      requests.repeatLast(2);
      requests.amend({}, { stream: true, ...(kindOf(last) === 'chat' && { stream_options: { include_usage: true } }) });
    });
  },
);

Given(
  '{its} input(s) is/are {numbers} token(s) long',
  about(
    'Replaces its prompt or content with inputs that have nothing in common.',
    'its inputs are 8 and 26 tokens long',
  ),
  function (several: boolean, lengths: number[]) {
    if (!lengths.every(Number.isInteger)) throw new SetupError('an input has whole tokens. Give whole numbers.');
    const inputs = lengths.map((length, index) => filler(10_000 * (index + 1) + 1, 10_000 * (index + 1) + length));
    const given = inputs.length === 1 ? inputs[0]! : inputs;
    this.plan.requests.change(several, (last) => this.plan.amend({}, { [inputsOf(last).field]: given }));
  },
);

Given(
  '{its} messages are rendered as a prompt',
  about("The server's /apply-template turns its messages into its prompt.", 'its messages are rendered as a prompt'),
  function (several: boolean) {
    amend(this, several, { renderChat: true });
  },
);

Given(
  '{it} is/are (a )neighbour(s)/(a )neighbor(s)',
  about('It is not judged, and may be refused.', 'it is a neighbour'),
  function (several: boolean) {
    amend(this, several, { role: 'neighbour' });
  },
);

Given(
  '{it} only prepare(s) the server',
  about('It must succeed, and is not compared.', 'it only prepares the server'),
  function (several: boolean) {
    amend(this, several, { role: 'setup' });
  },
);

Given(
  '{it} arrive(s) at decode step {count}',
  about('It is late, and gets its slot when the rest of its wave is that far.', 'it arrives at decode step 10'),
  function (several: boolean, arrivesAt: number) {
    amend(this, several, { arrivesAt });
  },
);

Given(
  '{it} is/are cancelled after {count} token(s)',
  about('It streams, and its client then disconnects. Its answer is not judged.', 'it is cancelled after 3 tokens'),
  function (several: boolean, cancelAfter: number) {
    amend(this, several, { cancelAfter, role: 'neighbour' }, { stream: true });
  },
);

Given(
  '{its} client(s) leave(s) after {number} second(s)',
  about(
    'It is a neighbour that is given up, whether or not it has got a slot by then.',
    'its client leaves after 0.5 seconds',
  ),
  function (several: boolean, leavesAfter: number) {
    if (leavesAfter <= 0 || leavesAfter > LIMITS.seconds)
      throw new SetupError(`no client can leave at that time. Use more than 0 seconds, and at most ${LIMITS.seconds}.`);
    amend(this, several, { leavesAfter, role: 'neighbour' });
  },
);

Given(
  'the server supports {it}',
  about('Unless a fresh server answers it alone, the scenario is unsupported.', 'the server supports it'),
  function (several: boolean) {
    this.plan.requests.change(several, () => this.plan.requireLast());
  },
);

Given(
  'the server knows {its} field {string}',
  about(
    'Unless the reply lists that setting, the scenario is unsupported.',
    'the server knows its field "xtc_probability"',
  ),
  function (several: boolean, field: string) {
    this.plan.requests.change(several, () => this.plan.requireLast(field));
  },
);

function give(this: World, several: boolean, settings: Settings): void {
  const { requests } = this.plan;
  const each = spread(settings, requests.meantBy(several), requests);
  requests.change(several, (last) =>
    requests.amend({}, { ...asFieldsOf(this, last, each.shift()!), ...settings.json }),
  );
}

function amend({ plan }: World, several: boolean, changes: Partial<Request>, fields?: JsonObject): void {
  plan.requests.change(several, () => plan.amend(changes, fields));
}
