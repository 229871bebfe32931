import { MisplacedStep, SetupError } from '../support/core/errors.js';
import type { JsonObject } from '../support/core/json.js';
import { NAME } from '../support/core/limits.js';
import type { Request } from '../support/core/plan.js';
import { When } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { World } from '../support/gherkin/world.js';

type WaveStart = 'together' | 'serial' | undefined;

const about = topic('Sending');

When(
  '{requests} start(s)/run(s)/(is )(are )sent{how-often}{manner}',
  about(
    'Sends the queue as one wave: together through the starting gate, or else each after the reply before it.',
    'the requests start together',
    'the requests are sent one after another',
    'the request is sent',
    'the request is sent 4 times concurrently',
    'the request is sent 3 times in a row',
    'the request is sent again',
  ),
  send,
);

When('I/we send/run {requests}{how-often}{manner}', about('The same.', 'I send the requests concurrently'), send);

When('concurrent completion requests', about('Together, with cache_prompt off unless a request sets it.'), function () {
  this.plan.send('together', { cache_prompt: false });
});

When('the requests race', about('Sends the queue at once with no gate, in five trials.'), function () {
  this.plan.send('race');
});

When(
  'the server restarts/(is )restarted',
  about('The next request goes to a new process. Saved slots remain.', 'the server restarts'),
  function () {
    this.plan.restart();
  },
);

When('the server falls asleep', about('Waits until it says so. It needs the flag --sleep-idle-seconds.'), function () {
  this.plan.add({ do: 'sleep' });
});

When(
  'slot {size} is saved as {string}',
  about('Into a private folder.', 'slot 0 is saved as "story"'),
  function (slot: number, file: string) {
    this.plan.sendNow(slotAction(slot, 'save', file));
  },
);

When(
  'slot {size} is restored from {string}',
  about('It must succeed.', 'slot 0 is restored from "story"'),
  function (slot: number, file: string) {
    this.plan.sendNow(slotAction(slot, 'restore', file));
  },
);

When(
  'a client tries to restore slot {size} from {string}',
  about('It may be refused.', 'a client tries to restore slot 0 from "story"'),
  function (slot: number, file: string) {
    this.plan.sendNow({ ...slotAction(slot, 'restore', file), role: 'neighbour' });
  },
);

When('slot {size} is erased', about('Empties its cache.', 'slot 0 is erased'), function (slot: number) {
  this.plan.sendNow(slotAction(slot, 'erase'));
});

When(
  'the last {count} byte(s) of {string} are lost',
  about('Cuts a saved slot short, as a full disk would.', 'the last 1000 bytes of "story" are lost'),
  function (bytes: number, file: string) {
    this.plan.add({ do: 'cut', file: plainName(file), bytes }, false);
  },
);

When(
  'the adapter scales are set to {numbers}',
  about('POST /lora-adapters, for all later requests.', 'the adapter scales are set to 1 and 0'),
  function (scales: number[]) {
    const rawBody = JSON.stringify(scales.map((scale, id) => ({ id, scale })));
    this.plan.sendNow({ route: '/lora-adapters', body: {}, rawBody, role: 'setup' });
  },
);

When(
  'the plan goes on with {fields}',
  about(
    'One action, as a bundle holds it. explain and hunt write this where no other step can say the same.',
    'the plan goes on with {"do": "send", "how": "serial", "requests": [{"route": "/tokenize", "body": {}}]}',
  ),
  async function (fields: JsonObject) {
    const parsed = (await import('../support/core/plan.js')).actionSchema.safeParse(fields);
    if (!parsed.success) {
      const { path, message } = parsed.error.issues[0]!;
      throw new SetupError(`this is not an action (${path.join('.')}: ${message}). Copy one from a bundle's plan.`);
    }
    const action = parsed.data;
    if (action.do === 'check') return this.check(action.check);
    if (action.do === 'launch') {
      this.plan.newConfiguration();
      this.plan.configure(action.server);
    } else this.plan.add(action);
    return undefined;
  },
);

function send(this: World, several: boolean, times: number | 'again', manner: WaveStart): void {
  const { requests } = this.plan;
  if (times === 'again' && requests.size === 0) requests.addLastWave();
  if (several && manner === undefined && requests.size > 1)
    throw new MisplacedStep('this does not say how they are sent. End it with "together" or "one after another".');
  if (times !== 'again' && times > 1) requests.multiply(times);
  this.plan.send(manner ?? 'serial');
}

function slotAction(slot: number, action: string, file?: string): Request {
  return {
    route: `/slots/${slot}?action=${action}`,
    body: file === undefined ? {} : { filename: plainName(file) },
    role: 'setup',
  };
}

function plainName(file: string): string {
  if (NAME.test(file)) return file;
  throw new SetupError(`${JSON.stringify(file)} cannot name a saved slot. Use letters, digits, dots and hyphens.`);
}
