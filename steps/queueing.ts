// Puts the requests of one step into the queue, each with its own settings.
import { tokenLimitField } from '../support/backends/llama/request-defaults.js';
import { MisplacedStep, SetupError } from '../support/core/errors.js';
import { asNumber, type Json, type JsonObject } from '../support/core/json.js';
import type { Request } from '../support/core/plan.js';
import { withFields } from '../support/core/variation.js';
import type { World } from '../support/gherkin/world.js';
import { TOKEN_LIMIT } from '../support/plan/settings.js';
import { type Settings, spread } from './settings.js';

export interface RequestToQueue {
  request: Request;
  /** A prompt gets more defaults than other requests. */
  plain: boolean;
}

export function promptOf(prompt: Json): RequestToQueue {
  return { request: { route: '/completion', body: { prompt } }, plain: true };
}

export function chatMessageOf(content: string): RequestToQueue {
  return { request: { route: '/v1/chat/completions', body: { messages: [{ role: 'user', content }] } }, plain: false };
}

/** Several requests are queued once each. One is queued in so many copies, or once for each value of a list. */
export function queue(world: World, wanted: RequestToQueue[], copies: number, settings?: Settings): void {
  const { requests } = world.plan;
  if (wanted.length > 1 && copies > 1)
    throw new SetupError(`several texts are queued once each. Write "the" in place of ${copies}.`);
  const { shared = {}, varied, json = {} } = settings ?? {};
  const isList = wanted.length > 1;
  const amount = isList ? wanted.length : copies > 1 ? copies : (varied?.values?.length ?? 1);
  requests.asGroup(() => {
    for (const [place, own] of (isList || varied ? spread(settings!, amount, requests) : [shared]).entries()) {
      const { request, plain } = wanted[place] ?? wanted[0]!;
      requests.add(withFields(request, asFieldsOf(world, request, own)), { plain });
      requests.amend({}, json);
    }
    if (!varied && copies > 1) requests.repeatLast(copies);
  });
}

/** Each route has a name of its own for the token limit. */
export function asFieldsOf({ plan }: World, request: Request, settings: JsonObject): JsonObject {
  const { [TOKEN_LIMIT]: tokens, ...fields } = settings;
  const slot = asNumber(fields.id_slot) ?? 0;
  // Some builds quietly take another slot for one that they lack.
  if (slot >= (plan.configuration.slots ?? 1))
    throw new MisplacedStep(
      `there is no slot ${slot}, since they count from 0. Put "${slot + 1} slots" before this step.`,
    );
  return tokens === undefined ? fields : { ...fields, [tokenLimitField(request)]: tokens };
}
