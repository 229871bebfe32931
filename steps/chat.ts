import { readFileSync } from 'node:fs';
import { extname } from 'node:path';

import { type NextTurn, plannedTurn } from '../support/backends/llama/conversation.js';
import { fieldsWithPicture, type Picture } from '../support/backends/llama/pictures.js';
import { isChat } from '../support/backends/llama/request.js';
import { requestsOf } from '../support/core/actions.js';
import { codeOf } from '../support/core/errors.js';
import { textOf } from '../support/core/written-json.js';
import { unescaped } from '../support/gherkin/parameters.js';
import { topic } from '../support/gherkin/phrases.js';
import { type Json, type Request, SetupError, type World } from '../support/index.js';
import { generatedPicture, pictureNames } from '../support/model/pictures.js';

const PICTURE_TYPES = ['png', 'jpeg', 'gif', 'bmp', 'webp'];

const step = topic('Chat');

step(
  'a chat message {string}',
  'Given a chat message "Hello"',
  'A request to /v1/chat/completions with one message from the user.',
  ({ plan }, text: string) =>
    plan.queue({ route: '/v1/chat/completions', body: { messages: [{ role: 'user', content: unescaped(text) }] } }),
);

step(
  'it goes to {string}',
  'And it goes to "/v1/messages"',
  "The last chat request is sent in that route's form: its messages, tools, pictures, stop words and limit.",
  ({ plan }, route: string) => plan.moveLast(route),
);

step(
  'it is also queued for {string}',
  'And it is also queued for "/v1/responses"',
  'A copy of it goes to that route.',
  ({ plan }, route: string) => {
    plan.repeatLast(2);
    plan.moveLast(route);
  },
);

step(
  'it has the picture {string}',
  'And it has the picture "red"',
  `After its last message, tool result or prompt. The generated ones are ${pictureNames()
    .map((name) => `"${name}"`)
    .join(', ')}.`,
  (world, name: string) => attach(world, { mediaType: 'image/png', bytes: generatedPicture(name) }),
);

step(
  'it has the picture file {path}',
  'And it has the picture file pictures/cat.png',
  'The same for a file, relative to the working folder. A bundle holds its bytes.',
  (world, path: string) => attach(world, pictureIn(path)),
);

for (const gives of ['thought', 'calls'] as const) {
  step(
    `the server can find its ${gives}`,
    `And the server can find its ${gives}`,
    "Unless a fresh server's reply has that part and ends before its limit, it does not know the model's format, and the scenario is unsupported.",
    ({ plan }) => plan.requireLast(undefined, gives),
  );
}

const talk = topic('Conversations');

talk(
  'it begins the conversation {string}',
  'And it begins the conversation "A"',
  'Needed only where several take turns. Without a name, a conversation goes on from the last chat request that has none.',
  ({ plan }, name: string) => plan.amend({ conversation: { name, turn: 1 } }),
);

const TURNS: [phrase: string, example: string, meaning: string, turn: (value: Json) => NextTurn, back?: number][] = [
  [
    'goes on with {string}',
    'goes on with "And then?"',
    "Queues the last request again, with the server's answer and this message added.",
    (text) => ({ says: unescaped(text as string) }),
  ],
  [
    'goes on with the tool results {list}',
    'goes on with the tool results ["Rain"]',
    "The same, with a result for each of the answer's calls, in their order.",
    (results) => ({ results: resultsOf(results) }),
  ],
  [
    'has its last message changed to {string}',
    'has its last message changed to "And before that?"',
    'Queues its last turn anew, with another message.',
    (text) => ({ says: unescaped(text as string) }),
    1,
  ],
];
for (const [phrase, example, meaning, turnOf, back] of TURNS) {
  talk(`the conversation ${phrase}`, `Given the conversation ${example}`, meaning, (world, value: Json) =>
    goOn(world, undefined, turnOf(value), back),
  );
  talk(
    `the conversation {string} ${phrase}`,
    `Given the conversation "A" ${example}`,
    'The same, for the one of that name.',
    (world, name: string, value: Json) => goOn(world, name, turnOf(value), back),
  );
}

function goOn({ plan }: World, name: string | undefined, next: NextTurn, back = 0): void {
  const isOwn = (request: Request): boolean => isChat(request) && request.conversation?.name === name;
  const last = requestsOf(plan.plan).findLast(isOwn);
  const called = name === undefined ? 'the conversation' : `the conversation "${name}"`;
  if (!last) throw new SetupError(`${called} has not begun. Send its first chat request before this step.`);
  const turn = (last.conversation?.turn ?? 1) + 1 - back;
  if (turn === 1)
    throw new SetupError(`${called} has had only its first message. Queue a new chat request to change that.`);
  plan.queue(plannedTurn(last, turn, next));
}

function resultsOf(results: Json): string[] {
  if (Array.isArray(results) && results.length > 0) return results.map(textOf);
  throw new SetupError('this must list a result for each call, such as ["Rain"].');
}

function attach({ plan }: World, picture: Picture): void {
  plan.amend({}, fieldsWithPicture(plan.last, picture));
}

function pictureIn(path: string): Picture {
  const type = extname(path).slice(1).toLowerCase().replace('jpg', 'jpeg');
  if (!PICTURE_TYPES.includes(type))
    throw new SetupError(`${path}: its name does not end as a picture's does. Use one of ${PICTURE_TYPES.join(', ')}.`);
  try {
    return { mediaType: `image/${type}`, bytes: readFileSync(path) };
  } catch (error) {
    throw new SetupError(
      `${path}: the picture cannot be read (${codeOf(error)}). Give its path from the working folder.`,
    );
  }
}
