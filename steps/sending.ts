import { NAME } from '../support/core/limits.js';
import type { ActionOf } from '../support/core/plan.js';
import { topic } from '../support/gherkin/phrases.js';
import { type JsonObject, type Request, SetupError } from '../support/index.js';

const step = topic('Sending');

const WAVES: [phrase: string, how: ActionOf<'send'>['how'], meaning: string, fields?: JsonObject][] = [
  ['the requests start together', 'together', 'Sends the queue as one wave, through the starting gate.'],
  [
    'concurrent completion requests',
    'together',
    'The same, with cache_prompt off unless a request sets it.',
    { cache_prompt: false },
  ],
  ['the requests race', 'race', 'Sends the queue at once with no gate, in five trials.'],
  ['the requests are sent one after another', 'serial', 'Each waits for the reply before it.'],
  ['the request is sent', 'serial', 'The same, for a queue of one.'],
];
for (const [phrase, how, meaning, fields] of WAVES)
  step(phrase, `When ${phrase}`, meaning, ({ plan }) => plan.send(how, fields));

step(
  'the server restarts',
  'When the server restarts',
  'The next request goes to a new process. Saved slots remain.',
  ({ plan }) => plan.restart(),
);

step(
  'the server falls asleep',
  'When the server falls asleep',
  'Waits until it says so. It needs the flag --sleep-idle-seconds.',
  ({ plan }) => plan.add({ do: 'sleep' }),
);

step(
  'slot {size} is saved as {string}',
  'When slot 0 is saved as "story"',
  'Into a private folder.',
  ({ plan }, slot: number, file: string) => plan.sendNow(slotAction(slot, 'save', file)),
);

step(
  'slot {size} is restored from {string}',
  'When slot 0 is restored from "story"',
  'It must succeed.',
  ({ plan }, slot: number, file: string) => plan.sendNow(slotAction(slot, 'restore', file)),
);

step(
  'a client tries to restore slot {size} from {string}',
  'When a client tries to restore slot 0 from "story"',
  'It may be refused.',
  ({ plan }, slot: number, file: string) => plan.sendNow({ ...slotAction(slot, 'restore', file), role: 'neighbour' }),
);

step('slot {size} is erased', 'When slot 0 is erased', 'Empties its cache.', ({ plan }, slot: number) =>
  plan.sendNow(slotAction(slot, 'erase')),
);

step(
  'the last {count} byte(s) of {string} are lost',
  'When the last 1000 bytes of "story" are lost',
  'Cuts a saved slot short, as a full disk would.',
  ({ plan }, bytes: number, file: string) => plan.add({ do: 'cut', file: plainName(file), bytes }, false),
);

step(
  'the adapter scales are set to {numbers}',
  'When the adapter scales are set to 1 and 0',
  'POST /lora-adapters, for all later requests.',
  ({ plan }, scales: number[]) =>
    plan.sendNow({
      route: '/lora-adapters',
      body: {},
      rawBody: JSON.stringify(scales.map((scale, id) => ({ id, scale }))),
      role: 'setup',
    }),
);

step(
  'the plan goes on with {fields}',
  'When the plan goes on with {"do": "send", "how": "serial", "requests": [{"route": "/tokenize", "body": {}}]}',
  'One action, as a bundle holds it. explain and hunt write this where no other step can say the same.',
  async (world, fields: JsonObject) => {
    const parsed = (await import('../support/core/plan.js')).actionSchema.safeParse(fields);
    if (!parsed.success) {
      const { path, message } = parsed.error.issues[0]!;
      throw new SetupError(`this is not an action (${path.join('.')}: ${message}). Copy one from a bundle's plan.`);
    }
    const action = parsed.data;
    if (action.do === 'check') return world.check(action.check);
    if (action.do === 'launch') {
      world.plan.newConfiguration();
      world.plan.configure(action.server);
    } else world.plan.add(action);
    return undefined;
  },
);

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
