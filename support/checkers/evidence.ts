// Whether a scenario exercised its subject. It takes the server's word for cache hits and drafts.
import { isAbandoned } from '../core/actions.js';
import type { Observed } from '../core/history.js';
import type { CheckOf } from '../core/plan.js';
import { inconclusive, passed, unsupported, type Verdict } from '../core/verdict.js';
import { capital } from '../core/wording.js';
import { NON_ASCII } from './characters.js';
import { type Case, type Checker, type Item, itemsOf } from './checker.js';
import { attempt, referenceFor } from './reference.js';
import { ALWAYS_CACHED, NO_ROOM_FOR_DRAFTS } from './thresholds.js';

type EvidenceKind = Exclude<CheckOf<'evidence'>['of'], 'working cache'>;
type Test = (observed: Observed, given: Case) => boolean;

interface Sign {
  seen: string;
  missing: string;
  /** The requests in which it is looked for. */
  among: 'subjects' | 'all';
  shows: Test;
  /** Which requests must each show it, and what is said of one that does not. */
  due?: [Test, string];
}

const inAnswer =
  (test: (item: Item, given: Case) => boolean): Test =>
  (observed, given) =>
    itemsOf([observed]).some((item) => test(item, given));
const isNeighbour: Test = ({ request }) => request.role === 'neighbour';
const hitsCache = inAnswer(({ answer }) => (answer.cachedTokens ?? 0) > ALWAYS_CACHED);
const hasRoomForDrafts = inAnswer(({ answer }) => (answer.generated ?? 0) > NO_ROOM_FOR_DRAFTS);

const SIGNS: Record<EvidenceKind, Sign> = {
  'cache hit': {
    seen: 'A prompt was served from the cache.',
    missing: 'No prompt was served from the cache.',
    among: 'subjects',
    shows: hitsCache,
    due: [couldHitCache, 'starts like an earlier one, and was not served from the cache'],
  },
  'cache miss': {
    seen: 'A prompt that had been sent before was no longer in the cache.',
    missing: 'Nothing shows that the cache had let go of a prompt.',
    among: 'subjects',
    shows: (observed, given) =>
      couldHitCache(observed, given) && saysWhatItKept(observed) && !hitsCache(observed, given),
    due: [couldHitCache, 'was still served from the cache'],
  },
  drafts: {
    seen: 'Tokens were drafted.',
    missing: 'No token was drafted, so speculation was not exercised.',
    among: 'subjects',
    shows: inAnswer(({ answer }) => (answer.drafts ?? 0) > 0),
    due: [hasRoomForDrafts, 'got no draft, so speculation was not exercised there'],
  },
  'accepted drafts': {
    seen: 'Drafted tokens were accepted.',
    missing: 'No drafted token was accepted, so speculation was not exercised.',
    among: 'subjects',
    shows: inAnswer(({ answer }) => (answer.acceptedDrafts ?? 0) > 0),
    due: [hasRoomForDrafts, 'accepted no drafted token, so speculation was not exercised there'],
  },
  'context shift': {
    seen: 'The context was shifted.',
    missing: 'No request outgrew its context, so nothing was shifted.',
    among: 'all',
    shows: inAnswer(
      ({ answer, observed }) =>
        (answer.promptTokens ?? 0) + (answer.generated ?? 0) > (observed.launch.contextPerSlot ?? Infinity),
    ),
  },
  'full context': {
    seen: 'An answer ended for want of room.',
    missing: 'No answer ended for want of room.',
    among: 'all',
    shows: inAnswer(
      ({ answer, observed: { asked } }) =>
        answer.finish === 'limit' && !asked.hasOtherLimit && (answer.generated ?? Infinity) < (asked.tokenLimit ?? 0),
    ),
  },
  'end token': {
    seen: 'An answer ended with the end token.',
    missing: 'No answer ended with the end token.',
    among: 'subjects',
    shows: inAnswer(({ answer }) => answer.finish === 'end' || answer.finish === 'stop'),
  },
  'stop word': {
    seen: 'An answer ended at a stop word.',
    missing: 'No answer reached a stop word.',
    among: 'subjects',
    shows: inAnswer(({ answer }) => answer.finish === 'word' || answer.finish === 'stop'),
  },
  'multi-byte text': {
    seen: 'An answer holds characters of several bytes.',
    missing: 'No answer holds a character of several bytes.',
    among: 'subjects',
    shows: inAnswer(({ answer }) => NON_ASCII.test(answer.text)),
  },
  'refused neighbour': {
    seen: 'A neighbour was refused.',
    missing: 'The server took every neighbour, so no refusal was exercised.',
    among: 'all',
    shows: (observed, given) => isNeighbour(observed, given) && observed.refusal !== undefined,
  },
  'cancelled neighbour': {
    seen: 'A neighbour was cancelled.',
    missing: 'Every neighbour had ended before it could be cancelled. Give it a higher token limit.',
    among: 'all',
    shows: wasStopped,
    due: [({ request }) => isAbandoned(request), 'had ended before it could be cancelled'],
  },
  'heard neighbour': {
    seen: 'The server took up a neighbour, and answered or refused it.',
    missing: 'No neighbour reached a route of the server.',
    among: 'all',
    shows: (observed, given) => isNeighbour(observed, given) && (observed.reply.status ?? 404) !== 404,
  },
  'drafting neighbour': {
    seen: 'Tokens were drafted for a neighbour.',
    missing: 'No token was drafted for a neighbour, so its speculation was not exercised.',
    among: 'all',
    shows: inAnswer(({ observed, answer }, given) => isNeighbour(observed, given) && Boolean(answer.drafts)),
  },
  'used slot': {
    seen: 'A request took a slot that held an earlier one, and the server said how much of that it kept.',
    missing: 'Nothing shows that a request took a slot that held an earlier one.',
    among: 'subjects',
    shows: inAnswer(tookUsedSlot),
  },
  thought: {
    seen: 'An answer holds a thought.',
    missing: 'No answer holds a thought.',
    among: 'subjects',
    shows: inAnswer(({ answer }) => Boolean(answer.parts?.thought)),
  },
  'tool call': {
    seen: 'A tool was called.',
    missing: 'No tool was called.',
    among: 'subjects',
    shows: inAnswer(({ answer }) => Boolean(answer.parts?.calls.length)),
  },
};

/** With `each`, one request that shows it does not speak for the others. */
export function checkEvidence(given: Case, of: EvidenceKind, each = false): Verdict {
  const { seen, missing, among, shows, due } = SIGNS[of];
  if (of === 'cache hit' && !given.subjects.some(saysWhatItKept))
    return unsupported('The server does not say what it took from its cache.');
  if (!given[among].some((observed) => shows(observed, given))) return inconclusive(missing);
  if (!each || !due) return passed(seen);
  const lacking = given[among].find((observed) => due[0](observed, given) && !shows(observed, given));
  return lacking ? inconclusive(`${capital(lacking.label)} ${due[1]}.`) : passed(seen);
}

/** The server may be right to reuse nothing here. The scenario then needs other evidence that the cache was on. */
export function* checkWorkingCache(given: Case): Checker {
  if (given.all.some((observed) => hitsCache(observed, given))) return passed(SIGNS['cache hit'].seen);
  const subject = given.subjects.findLast(({ asked }) => asked.caches);
  const trial = subject && (yield* attempt(referenceFor(subject, {}, ['prompt that grows'])));
  return trial && hitsCache(trial, given)
    ? passed('The server kept nothing here, and does reuse a prompt that only grows.')
    : inconclusive('No prompt was served from the cache, and nothing shows that the cache was on.');
}

function saysWhatItKept({ answers }: Observed): boolean {
  return answers.some(({ cachedTokens }) => cachedTokens !== undefined);
}

/** It may use the cache, and starts like a request that its server had answered before. */
function couldHitCache(observed: Observed, { sent }: Case): boolean {
  const { asked, answers, launch, earlier } = observed;
  if (!asked.caches || (answers[0]?.promptTokens ?? Infinity) <= ALWAYS_CACHED + 1) return false;
  const before = sent.filter((other) => other.launch === launch && other.wave).slice(0, earlier);
  return before.some((other) => other.answers.length > 0 && other.asked.opening === asked.opening);
}

/** A client may leave with the whole answer already on its way. A kept stream goes on by design. */
function wasStopped({ reply, wave, asked: { tokenLimit = -1, kept } }: Observed): boolean {
  const ranOn = !kept && tokenLimit >= 0 && (wave?.decodes ?? 0) >= tokenLimit;
  return reply.cut === 'cancelled' && !ranOn;
}

function tookUsedSlot({ observed, answer }: Item, { sent }: Case): boolean {
  const { launch } = observed;
  const earlier = itemsOf(sent.slice(0, sent.indexOf(observed)).filter((each) => each.launch === launch));
  const sameSlot = (other: Item): boolean =>
    launch.slots === 1 || (answer.slot !== undefined && other.answer.slot === answer.slot);
  return answer.cachedTokens !== undefined && earlier.some(sameSlot);
}
