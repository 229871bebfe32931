import type { Intent } from '../core/backend.js';
import type { Observed } from '../core/history.js';
import type { Variation } from '../core/plan.js';
import { unrouted, withFields, withSettings } from '../core/variation.js';
import { inconclusive, unsupported } from '../core/verdict.js';
import { type Checker, Halt } from './checker.js';
import { refusalVerdict, replyFault } from './delivery.js';
import { survivalFault } from './survival.js';

/** The subject's request alone on a fresh server. A reference that is not whole ends the checker. */
export function* referenceFor(
  subject: Pick<Observed, 'server' | 'request'> & Partial<Pick<Observed, 'asked'>>,
  vary: Variation = {},
  intents?: Intent[],
): Checker<Observed> {
  const base = vary.server?.router === null ? unrouted(subject.server, subject.asked?.model) : subject.server;
  if (!base) throw new Halt(inconclusive('A request names none of the models that the scenario gave its router.'));
  const server = withSettings(base, vary.server);
  const [found] = yield { need: 'alone', server, request: withFields(subject.request, vary.fields), intents };
  if (!found)
    throw new Halt(
      unsupported('The comparison needs a server with other settings, and this one was not launched here.'),
    );
  const reference = { ...found, label: `the request ${vary.label ?? 'alone'}` };
  const fault = survivalFault([reference]) ?? (yield* refusalVerdict(reference)) ?? replyFault(reference);
  if (fault) throw new Halt(fault);
  return reference;
}

/** The result of a control run, or nothing if it could not be run. Its failure never fails the scenario. */
export function* attempt<Result>(experiment: Checker<Result>): Checker<Result | undefined> {
  try {
    return yield* experiment;
  } catch (error) {
    if (error instanceof Halt) return undefined;
    throw error;
  }
}
