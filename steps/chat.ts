import { readFileSync } from 'node:fs';
import { extname } from 'node:path';

import { type NextTurn, plannedTurn } from '../support/backends/llama/conversation.js';
import { fieldsWithPicture, type Picture } from '../support/backends/llama/pictures.js';
import { isChat } from '../support/backends/llama/request.js';
import { requestsOf } from '../support/core/actions.js';
import { codeOf, MisplacedStep, SetupError } from '../support/core/errors.js';
import type { Json } from '../support/core/json.js';
import type { Request } from '../support/core/plan.js';
import { textOf } from '../support/core/written-json.js';
import { Given } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { World } from '../support/gherkin/world.js';
import { generatedPicture, pictureNames } from '../support/model/pictures.js';
import { chatMessageOf, queue } from './queueing.js';
import type { Settings } from './settings.js';
import { unescaped } from './values.js';

const PICTURE_TYPES = ['png', 'jpeg', 'gif', 'bmp', 'webp'];

const about = topic('Chat');

Given(
  '{copies} chat message(s) {texts}{with-settings}',
  about('A request to /v1/chat/completions with one message from the user.', 'a chat message "Hello"'),
  function (copies: number, texts: string[], settings: Settings) {
    queue(this, texts.map(chatMessageOf), copies, settings);
  },
);

Given(
  '{it} go(es) to {string}',
  about(
    "The last chat request is sent in that route's form: its messages, tools, pictures, stop words and limit.",
    'it goes to "/v1/messages"',
  ),
  function (several: boolean, route: string) {
    this.plan.requests.change(several, () => this.plan.requests.moveLast(route));
  },
);

Given(
  '{it} is/are also queued for {string}',
  about('A copy of it goes to that route.', 'it is also queued for "/v1/responses"'),
  function (several: boolean, route: string) {
    const { requests } = this.plan;
    requests.change(several, () => {
      requests.repeatLast(2);
      requests.moveLast(route);
    });
  },
);

Given(
  '{it} has/have the picture {string}',
  about(
    `After its last message, tool result or prompt. The generated ones are "${pictureNames().join('", "')}".`,
    'it has the picture "red"',
  ),
  function (several: boolean, name: string) {
    attach(this, several, { mediaType: 'image/png', bytes: generatedPicture(name) });
  },
);

Given(
  '{it} has/have the picture file {path}',
  about(
    'The same for a file, relative to the working folder. A bundle holds its bytes.',
    'it has the picture file pictures/cat.png',
  ),
  function (several: boolean, path: string) {
    attach(this, several, pictureIn(path));
  },
);

Given(
  'the server can find {its} thought(s)',
  about(
    "Unless a fresh server's reply has that part and ends before its limit, it does not know the model's format, and the scenario is unsupported.",
    'the server can find its thought',
  ),
  function (several: boolean) {
    this.plan.requests.change(several, () => this.plan.requireLast(undefined, 'thought'));
  },
);

Given(
  'the server can find {its} calls',
  about('The same, for tool calls.', 'the server can find its calls'),
  function (several: boolean) {
    this.plan.requests.change(several, () => this.plan.requireLast(undefined, 'calls'));
  },
);

const aboutTalk = topic('Conversations');

Given(
  'it begins the conversation {string}',
  aboutTalk(
    'Needed only where several take turns. Without a name, a conversation goes on from the last chat request that has none.',
    'it begins the conversation "A"',
  ),
  function (name: string) {
    this.plan.amend({ conversation: { name, turn: 1 } });
  },
);

Given(
  'the conversation{named} goes on with {string}',
  aboutTalk(
    "Queues the last request again, with the server's answer and this message added.",
    'the conversation goes on with "And then?"',
    'the conversation "A" goes on with "And then?"',
  ),
  function (name: string | undefined, text: string) {
    goOn(this, name, { says: unescaped(text) });
  },
);

Given(
  'the conversation{named} goes on with the tool results {list}',
  aboutTalk(
    "The same, with a result for each of the answer's calls, in their order.",
    'the conversation goes on with the tool results ["Rain"]',
  ),
  function (name: string | undefined, results: Json) {
    goOn(this, name, { results: resultsOf(results) });
  },
);

Given(
  'the conversation{named} has its last message changed to {string}',
  aboutTalk(
    'Queues its last turn anew, with another message.',
    'the conversation has its last message changed to "And before that?"',
  ),
  function (name: string | undefined, text: string) {
    goOn(this, name, { says: unescaped(text) }, 1);
  },
);

function goOn({ plan }: World, name: string | undefined, next: NextTurn, back = 0): void {
  const isOwn = (request: Request): boolean => isChat(request) && request.conversation?.name === name;
  const last = requestsOf(plan.plan).findLast(isOwn);
  const called = name === undefined ? 'the conversation' : `the conversation "${name}"`;
  if (!last) throw new MisplacedStep(`${called} has not begun. Send its first chat request before this step.`);
  const turn = (last.conversation?.turn ?? 1) + 1 - back;
  if (turn === 1)
    throw new MisplacedStep(`${called} has had only its first message. Queue a new chat request to change that.`);
  plan.queue(plannedTurn(last, turn, next));
}

function resultsOf(results: Json): string[] {
  if (Array.isArray(results) && results.length > 0) return results.map(textOf);
  throw new SetupError('this must list a result for each call, such as ["Rain"].');
}

function attach({ plan }: World, several: boolean, picture: Picture): void {
  plan.requests.change(several, (last) => plan.amend({}, fieldsWithPicture(last, picture)));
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
